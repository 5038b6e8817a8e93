package exr

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
)

// channel is an entry of a part's list. "ViewLayer.Combined.R" has that layer and the role "R".
type channel struct {
	layer, role string
	details     []byte // its type and its sampling
}

const mostChannels = 1024

// Types of sample.
const (
	wholeSample = 0
	halfSample  = 1
)

func readChannels(list []byte) (channels []channel, err error) {
	const details = 16
	for len(channels) < mostChannels {
		name, rest, _ := bytes.Cut(list, []byte{0})
		if len(name) == 0 {
			return channels, nil
		}
		if len(rest) < details {
			return nil, damaged("its list of channels is cut short")
		}
		dot := bytes.LastIndexByte(name, '.')
		role := strings.ToUpper(string(name[dot+1:]))
		if slices.Contains([]string{"RED", "GREEN", "BLUE", "ALPHA"}, role) {
			role = role[:1]
		}
		channels, list = append(channels, channel{string(name[:max(dot, 0)]), role, rest[:details]}), rest[details:]
	}
	return nil, fmt.Errorf("the EXR has over %d channels; export only its colour", mostChannels)
}

// layer is channels that make a picture.
type layer struct {
	part     int
	name     string
	roles    []string
	channels []channel // of the whole part
}

// colorNames are what renderers call the finished picture, the likeliest first.
var colorNames = []string{"", "combined", "rgba", "beauty", "c", "color", "rgb"}

func (l layer) rank() int {
	rank := slices.Index(colorNames, strings.ToLower(l.name[strings.LastIndexByte(l.name, '.')+1:]))
	if rank < 0 {
		rank = len(colorNames)
	}
	if l.roles[0] == "Y" {
		rank += len(colorNames) + 1
	}
	return rank
}

func layersOf(parts []header) (layers []layer, err error) {
	for i, h := range parts[:min(len(parts), mostChannels)] {
		channels, err := readChannels(h["channels"])
		if err != nil {
			return nil, err
		}
		roles := map[[2]string]bool{}
		for _, c := range channels {
			roles[[2]string{c.layer, c.role}] = true
		}
		for _, c := range channels {
			switch has := func(role string) bool { return roles[[2]string{c.layer, role}] }; {
			case c.role == "R" && has("G") && has("B"):
				layers = append(layers, layer{i, c.layer, []string{"R", "G", "B", "A"}, channels})
			case c.role == "Y" && c.layer == "" && !has("X") && !has("RY"): // grey, and neither a vector nor luma with chroma
				layers = append(layers, layer{i, c.layer, []string{"Y", "A"}, channels})
			}
		}
	}
	return layers, nil
}

// isPlainHalf reports whether the layer is RGB or RGBA in half floats, with its part to itself.
func (l layer) isPlainHalf() bool {
	return l.roles[0] == "R" && !slices.ContainsFunc(l.channels, func(c channel) bool {
		return c.layer != l.name || !slices.Contains(l.roles, c.role) || le.Uint32(c.details) != halfSample
	})
}

// chooseColor finds the finished picture among a file's passes, and the part that holds it.
func chooseColor(parts []header) (f *File, part int, err error) {
	layers, err := layersOf(parts)
	if err != nil {
		return nil, 0, err
	}
	if len(layers) == 0 {
		return nil, 0, errors.New("the EXR has no R, G and B channels; export it as RGB or RGBA")
	}
	best := slices.MinFunc(layers, func(a, b layer) int { return a.rank() - b.rank() })
	var rivals []string
	for _, l := range layers {
		if l.rank() == best.rank() && l.name != "" {
			rivals = append(rivals, fmt.Sprintf("%.40q", l.name))
		}
	}
	if len(rivals) > 1 {
		return nil, 0, fmt.Errorf("the EXR has several layers of colour, %s; export the one that you want by itself", wording.FirstFew(rivals))
	}
	f = &File{header: parts[best.part]}
	if isDWA(f.header) && !best.isPlainHalf() {
		return nil, 0, errors.New("the EXR has DWA compression, which ffmpeg misreads in any but a half RGB or RGBA file; " +
			"export it as one, or with ZIP or PIZ")
	}
	var list strings.Builder
	for i, c := range best.channels {
		name := fmt.Sprint("other", i)
		if c.layer == best.name && slices.Contains(best.roles, c.role) {
			if le.Uint32(c.details) == wholeSample {
				return nil, 0, errors.New("the EXR holds its colour as whole numbers; export it as half or float")
			}
			name, f.HasAlpha = c.role, f.HasAlpha || c.role == "A"
		}
		fmt.Fprintf(&list, "%s\x00%s", name, c.details)
	}
	f.Channels = list.String() + "\x00"
	return f, best.part, nil
}
