package sheet

import (
	"slices"
	"strings"
)

// run is the frames that Aseprite exported for one file, layer or tag. By default
// it calls them "{title} ({layer}) #{tag} {frame}.{extension}", without the parts
// that do not apply, and counts {frame} from 0 in each run. The count includes
// the empty frames that it was told to leave out.
type run struct {
	numbered                 // the name of its first frame
	title, layer, tag string // as far as the names say
	usualName         bool   // whether they look like the default
	guessedLayer      bool   // whether only brackets say that it is a layer
	shuffled          bool   // whether the file has them out of order

	numbers []int       // of the exported frames, ascending; a lone frame without one has 0
	sprites map[int]int // by number; blank frames join these
}

func (r *run) first() int { return r.numbers[0] }

func (r *run) last() int { return r.numbers[len(r.numbers)-1] }

func (r *run) hasGaps() bool { return r.last()-r.first() >= len(r.numbers) }

// countsFromZero reports whether its numbers look like those of the default name, which are not padded.
func (r *run) countsFromZero() bool {
	return r.usualName && (len(r.digits) < 2 || r.digits[0] != '0')
}

func (n numbered) isAsepriteFile() bool { return n.extension == ".aseprite" || n.extension == ".ase" }

// withoutDigits is what the frames of a run have in common.
func (n numbered) withoutDigits() numbered { return numbered{stem: n.stem, extension: n.extension} }

// runsOf groups frames by name. The sets hold the names of the layers and tags,
// and the names whose number is part of a title and counts no frames.
func runsOf(sprites []Sprite, layers, tags map[string]bool, titles map[numbered]bool) (runs []*run) {
	open := map[numbered]*run{}
	for i, sprite := range sprites {
		name := splitNumber(sprite.Name)
		isTitle := titles[name.withoutDigits()]
		usual := name.isAsepriteFile() || isTitle
		number, ok := name.value()
		if !ok || isTitle {
			number, name = 0, numbered{stem: name.stem + name.digits, extension: name.extension}
		}
		key := name.withoutDigits()
		r := open[key]
		if r != nil {
			if _, repeated := r.sprites[number]; repeated {
				r = nil
			}
		}
		if r == nil {
			r = &run{numbered: name, sprites: map[int]int{}}
			r.usualName = usual && (name.digits == "" || strings.HasSuffix(name.stem, " "))
			r.readStem(layers, tags)
			open[key], runs = r, append(runs, r)
		}
		r.numbers, r.sprites[number] = append(r.numbers, number), i
	}
	for _, r := range runs {
		r.shuffled = !slices.IsSorted(r.numbers)
		slices.Sort(r.numbers)
	}
	return runs
}

const separators = " _-./:#"

// readStem finds the tag and the layer at the end of the run's name.
func (r *run) readStem(layers, tags map[string]bool) {
	r.title = strings.TrimRight(r.stem, separators)
	if before, name := cutKnown(r.title, tags); name != "" && (!r.usualName || strings.HasSuffix(before, " #")) {
		r.title, r.tag = strings.TrimRight(before, separators), name
	}
	inner, bracketed := strings.CutSuffix(r.title, ")")
	if before, name := cutKnown(inner, layers); name != "" && (!r.usualName && !bracketed || strings.HasSuffix(before, "(")) {
		r.title, r.layer = strings.TrimRight(before, separators+"("), name
	} else if title, layer, ok := strings.Cut(inner, " ("); ok && bracketed && len(layers) == 0 {
		r.title, r.layer, r.guessedLayer = title, layer, true
	}
}

// cutKnown splits off the longest of the known names that ends text as whole words.
func cutKnown(text string, known map[string]bool) (before, name string) {
	const longestName = 256
	for at := max(len(text)-longestName, 0); at < len(text); at++ {
		startsWord := at == 0 || strings.IndexByte(separators+"(", text[at-1]) >= 0
		if startsWord && known[text[at:]] {
			return text[:at], text[at:]
		}
	}
	return text, ""
}

// byTitle groups neighbouring runs into the files that they are the layers of.
func byTitle(runs []*run) (files [][]*run) {
	for i, r := range runs {
		if i == 0 || r.layer == "" || runs[i-1].layer == "" || r.title != runs[i-1].title {
			files = append(files, nil)
		}
		files[len(files)-1] = append(files[len(files)-1], r)
	}
	return files
}

// lastFrame returns the highest number among a file's layers.
func lastFrame(file []*run) (last int) {
	for _, r := range file {
		last = max(last, r.last())
	}
	return last
}
