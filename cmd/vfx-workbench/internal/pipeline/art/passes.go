package art

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/exr"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// numbered is files of one folder whose names differ only in their frame number.
type numbered struct {
	frameName // of the first
	numbers   map[float64]bool
	files     []string
}

func (n *numbered) pattern() string { return n.before + "*" + n.after }

// name is what people choose the sequence by: boom_color for boom_color.0001.exr.
func (n *numbered) name() string {
	const separators = "._- "
	before, after := strings.TrimRight(n.before, separators), strings.TrimLeft(stem(n.after), separators)
	return cmp.Or(strings.Trim(before+"."+after, "."), n.pattern())
}

// passNames falls back on the patterns where two sequences would have one name.
func passNames(passes []*numbered) (names []string) {
	for _, pass := range passes {
		name := pass.name()
		if slices.ContainsFunc(passes, func(other *numbered) bool { return other != pass && other.name() == name }) {
			name = pass.pattern()
		}
		names = append(names, name)
	}
	return names
}

// rowInName matches the 2 of tile_2_, where the last number is a column and not a frame.
var rowInName = regexp.MustCompile(`(^|[^\pL\d])\d+`)

// passesAmong returns the sequences that share frame numbers, as a render's passes do. Files that were
// given by name may be joined on purpose, so they count only if the sequences have just the same numbers.
func passesAmong(files []string, named bool) (passes []*numbered) {
	sequences, clashing := numberedAmong(files), map[*numbered]bool{}
	byNumber := map[string]*numbered{} // the first sequence of each folder to have a number
	for _, sequence := range sequences {
		for number := range sequence.numbers {
			key := fmt.Sprint(sequence.dir, "/", number)
			other := byNumber[key]
			if other == nil || len(other.numbers) == 1 && len(sequence.numbers) > 1 {
				byNumber[key] = sequence
			} else if sequence.clashes(other, named) {
				clashing[other], clashing[sequence] = true, true
				break
			}
		}
	}
	return slices.DeleteFunc(sequences, func(n *numbered) bool { return !clashing[n] })
}

// RefusePasses returns an error that names the passes, if the files that [List] gave for sources hold several.
func RefusePasses(sources, files []string) error {
	names := passNames(passesAmong(files, len(sources) > 1))
	if len(names) == 0 {
		return nil
	}
	return advice.Errorf("the sequences %s share frame numbers, as the passes of a render do; choose one to bake, such as %s %s",
		wording.FirstFew(names), setting.Layer, wording.Printable(names[0]))
}

// Choose takes the name of a layer. If it is that of one sequence among the files, the result is its files.
// Any other is left for an EXR, as is what follows a slash.
func Choose(files []string, layer string) (chosen []string, inFile string, err error) {
	if layer == "" {
		return files, "", nil
	}
	sequences := numberedAmong(files)
	name, rest, _ := strings.Cut(layer, "/")
	matches := setting.Matching(passNames(sequences), name)
	if i := slices.IndexFunc(sequences, func(n *numbered) bool { return n.pattern() == name }); i >= 0 {
		matches = []int{i}
	}
	isEXR := strings.EqualFold(filepath.Ext(files[0]), ".exr")
	switch passes := passesAmong(files, false); {
	case len(matches) == 1 && (len(sequences) > 1 || rest != "" || len(layersIn(files[0])) < 2): // the other passes may have gone
		return sequences[matches[0]].files, rest, nil
	case len(passes) > 0:
		return nil, "", advice.Errorf("%.40q is not one of the sequences %s; give one of those as %s", layer, wording.FirstFew(passNames(passes)), setting.Layer)
	case !isEXR:
		return nil, "", advice.Errorf("%s has no layers or passes, so none is %.40q; give %s auto", files[0], layer, setting.Layer)
	}
	return files, layer, nil
}

// Layers returns what there is to [Choose] from in some art, or nil if there is no choice.
func Layers(sources []string) (layers []string) {
	files, err := List(sources)
	if err != nil {
		return nil
	}
	passes := passesAmong(files, len(sources) > 1)
	if len(passes) == 0 {
		if layers = layersIn(files[0]); len(layers) < 2 {
			return nil
		}
	}
	for i, name := range passNames(passes) {
		inner := layersIn(passes[i].files[0])
		if len(inner) < 2 {
			layers, inner = append(layers, name), nil
		}
		for _, layer := range inner {
			layers = append(layers, name+"/"+layer)
		}
	}
	return layers
}

func layersIn(file string) []string {
	if !strings.EqualFold(filepath.Ext(file), ".exr") {
		return nil
	}
	data, _ := readFile(file) // whatever is wrong with it shows when it is opened
	return exr.Layers(data)
}

// clashes is asked of two sequences that have a number in common.
func (n *numbered) clashes(other *numbered, named bool) bool {
	if rowInName.ReplaceAllString(n.pattern(), "$1") == rowInName.ReplaceAllString(other.pattern(), "$1") {
		return false
	}
	several := min(len(n.numbers), len(other.numbers)) > 1 // a stray thumb_1.png is no pass
	if named {
		return several && maps.Equal(n.numbers, other.numbers)
	}
	// The number in a lone file's name is more often its grid or its size, as in fire_8x8.png.
	looksLikeAFrame := len(n.digits) >= 3 && (n.digits[0] == '0' || strings.HasSuffix(n.before, "."))
	return several || len(n.numbers) == len(other.numbers) && looksLikeAFrame
}

func numberedAmong(files []string) (sequences []*numbered) {
	byName := map[string]*numbered{}
	for _, name := range namesOf(files) {
		sequence := byName[name.sequence()]
		if sequence == nil {
			sequence = &numbered{frameName: name, numbers: map[float64]bool{}}
			byName[name.sequence()], sequences = sequence, append(sequences, sequence)
		}
		sequence.numbers[name.number], sequence.files = true, append(sequence.files, name.file)
	}
	return sequences
}
