package exr

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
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
	partName string // empty in a file of one part
	prefix   string // of its channels' names
	roles    []string
	channels []channel // of the whole part
}

// name is what people choose it by.
func (l layer) name() string {
	if l.partName == "" || l.prefix == l.partName || strings.HasPrefix(l.prefix, l.partName+".") {
		return cmp.Or(l.prefix, l.partName, "rgba")
	}
	return strings.TrimSuffix(l.partName+"."+l.prefix, ".")
}

// colorNames are what renderers call the finished picture, the likeliest first.
var colorNames = []string{"", "combined", "rgba", "beauty", "c", "color", "rgb"}

func (l layer) rank() int {
	rank := slices.Index(colorNames, strings.ToLower(l.prefix[strings.LastIndexByte(l.prefix, '.')+1:]))
	if l.prefix == "" && l.partName != "" { // Nuke adds a view to its name, as in "rgba.main"
		words := strings.FieldsFunc(strings.ToLower(l.partName), func(c rune) bool { return c == '.' })
		words = append(words, strings.TrimSuffix(strings.ToLower(l.partName), "_main"))
		rank = slices.IndexFunc(colorNames, func(name string) bool { return slices.Contains(words, name) })
	}
	if rank < 0 {
		rank = len(colorNames)
	}
	if l.roles[0] == "Y" {
		rank += len(colorNames) + 1
	}
	return rank
}

// isFinished reports whether it has one of the colorNames, in colour or in grey.
func (l layer) isFinished() bool { return l.rank()%(len(colorNames)+1) < len(colorNames) }

func (s structure) layers() (layers []layer) {
	for i, channels := range s.channels {
		roles, partName := map[[2]string]bool{}, ""
		for _, c := range channels {
			roles[[2]string{c.layer, c.role}] = true
		}
		if len(s.parts) > 1 {
			partName = string(s.parts[i]["name"])
		}
		for _, c := range channels {
			switch has := func(role string) bool { return roles[[2]string{c.layer, role}] }; {
			case c.role == "R" && has("G") && has("B"):
				layers = append(layers, layer{i, partName, c.layer, []string{"R", "G", "B"}, channels})
			case c.role == "Y" && !has("X") && !has("RY") && !has("R"): // grey, and neither a vector nor luma with chroma
				layers = append(layers, layer{i, partName, c.layer, []string{"Y"}, channels})
			}
		}
	}
	return layers
}

func namesOf(layers []layer) (names []string) {
	for _, l := range layers {
		names = append(names, l.name())
	}
	return names
}

// choose finds the layer with that name, or for none the finished picture.
func choose(layers []layer, name string) (layer, error) {
	if len(layers) == 0 {
		return layer{}, errors.New("the EXR has no R, G and B channels; export it as RGB or RGBA")
	}
	rivals := layers
	if name != "" {
		rivals = nil
		for _, i := range setting.Matching(namesOf(layers), name) {
			rivals = append(rivals, layers[i])
		}
		if rivals == nil { // it may be a part that has layers of its own
			rivals = slices.DeleteFunc(slices.Clone(layers), func(l layer) bool { return !strings.EqualFold(l.partName, name) })
		}
	}
	if len(rivals) == 0 {
		return layer{}, advice.Errorf("the EXR has no layer %.40q, but has %s; give one of those as %s, or %[3]s auto", name, quoted(layers), setting.Layer)
	}
	best := slices.MinFunc(rivals, func(a, b layer) int { return a.rank() - b.rank() })
	rivals = slices.DeleteFunc(slices.Clone(rivals), func(l layer) bool { return l.rank() != best.rank() })
	if len(rivals) > 1 {
		return layer{}, advice.Errorf("the EXR has several layers of colour, %s; choose one to bake, such as %s %s", quoted(rivals), setting.Layer, wording.Printable(best.name()))
	}
	return best, nil
}

func quoted(layers []layer) string {
	const most = 24
	var names []string
	for _, name := range namesOf(layers[:min(len(layers), most)]) {
		names = append(names, fmt.Sprintf("%.80q", name))
	}
	if len(layers) > most {
		names = append(names, fmt.Sprint("and ", len(layers)-most, " more"))
	}
	return strings.Join(names, ", ")
}

// alphaOf finds a layer's own alpha, or else one that lies beside it and belongs to no other colour.
func alphaOf(l layer, lists [][]channel) (part, index int, found bool) {
	parent := l.prefix[:max(strings.LastIndexByte(l.prefix, '.'), 0)]
	for _, prefix := range []string{l.prefix, parent, ""} {
		if index := slices.IndexFunc(l.channels, func(c channel) bool { return c.role == "A" && c.layer == prefix }); index >= 0 {
			return l.part, index, true
		}
	}
	for part, channels := range lists {
		if len(channels) == 1 && channels[0].role == "A" {
			return part, 0, true
		}
	}
	return 0, 0, false
}

// plainList renames a part's channels. Those at the places in roles get them, and ffmpeg passes over the rest.
func plainList(h header, channels []channel, roles map[int]string) (string, error) {
	var list strings.Builder
	var depths []uint32
	for i, c := range channels {
		name, used := roles[i]
		if used {
			depths = append(depths, le.Uint32(c.details))
		} else {
			name = fmt.Sprint("other", i)
		}
		fmt.Fprintf(&list, "%s\x00%s", name, c.details)
	}
	switch {
	case slices.Contains(depths, wholeSample):
		return "", errors.New("the EXR holds its colour as whole numbers; export it as half or float")
	case slices.Min(depths) != slices.Max(depths):
		return "", errors.New("the EXR has half floats in some of R, G and B and full floats in others; export all its channels at one depth")
	case isDWA(h) && (len(roles) != len(channels) || len(roles) < 3 || depths[0] != halfSample):
		return "", errors.New("the EXR has DWA compression, which ffmpeg misreads in any but a half RGB or RGBA file; " +
			"export it as one, or with ZIP or PIZ")
	}
	return list.String() + "\x00", nil
}

// places returns those of the layer's colours among its part's channels.
func (l layer) places() map[int]string {
	places := map[int]string{}
	for i, c := range l.channels {
		if c.layer == l.prefix && slices.Contains(l.roles, c.role) {
			places[i] = c.role
		}
	}
	return places
}
