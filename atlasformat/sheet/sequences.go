package sheet

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// declared says of each sprite whether one of the Animations plays it.
func (s *Sheet) declared() []bool {
	used := make([]bool, len(s.Sprites))
	for _, a := range s.Animations {
		for _, i := range a.Sprites {
			used[i] = true
		}
	}
	return used
}

// sequences makes an animation of each family that has several sprites in no declared one.
// It also names those that cannot play, since their pages differ in alpha mode.
func (s *Sheet) sequences() (found []Animation, split []string) {
	used, taken := s.declared(), map[string]bool{}
	hasFewLeft := func(part []int) bool {
		return len(slices.DeleteFunc(slices.Clone(part), func(i int) bool { return used[i] })) < 2
	}
	for _, sprite := range s.Sprites {
		taken[sprite.Name] = true
	}
	for _, f := range s.families(func(i int) bool { return !isRepeat(s.Sprites[i].Name, taken) }) {
		name, first := cmp.Or(strings.TrimRight(f.stem, " _-./"), s.title()), s.pageOf(f.sprites[0])
		switch {
		case hasFewLeft(f.sprites) || !s.isOneAnimation(f):
		case slices.ContainsFunc(f.sprites, func(i int) bool { return s.pageOf(i).Premultiplied != first.Premultiplied }):
			split = append(split, name)
		default:
			found = append(found, Animation{Name: name, Sprites: f.sprites})
		}
	}
	slices.SortStableFunc(found, func(a, b Animation) int { return a.Sprites[0] - b.Sprites[0] })
	for _, a := range found {
		s.sortByNumber(a.Sprites)
	}
	if s.Format == Aseprite && len(found)+len(s.Animations) == 0 && len(s.Sprites) > 1 {
		timeline := Animation{Name: s.title()} // an export's frames are one animation, whatever their names
		for i := range s.Sprites {
			timeline.Sprites = append(timeline.Sprites, i)
		}
		return []Animation{timeline}, nil
	}
	return found, split
}

func (s *Sheet) sortByNumber(sprites []int) {
	slices.SortStableFunc(sprites, func(i, j int) int { return compareNumbers(s.Sprites[i].Name, s.Sprites[j].Name) })
}

// isRepeat reports whether a name is one that [names.claim] makes of another.
func isRepeat(name string, taken map[string]bool) bool {
	n := splitNumber(name)
	first, marked := strings.CutSuffix(n.stem, repeatMark)
	return marked && taken[first] && !strings.HasPrefix(n.digits, "0")
}

func (r *reader) warnOfSplitSequences() {
	const most = 3
	_, split := r.sequences()
	if len(split) == 0 {
		return
	}
	list := strings.Join(split[:min(len(split), most)], ", ")
	if len(split) > most {
		list += briefly(" and %d more", len(split)-most)
	}
	hint := r.file + ": " + briefly("some numbered sprites make no clip (%s), because their pages differ in alpha mode; "+
		"if they are all frames of one animation, export them alike", list)
	r.Warnings, r.Hints = append(r.Warnings, hint), append(r.Hints, hint) // a hint, since unrelated sprites are often numbered too
}

func (s Sprite) size() image.Point { return image.Pt(s.Width, s.Height) }

// isOneAnimation tells frames from loose sprites that only share a name, such as
// tile_1 and tile_2. Where no two canvases are the same, that takes some sign of an animation.
func (s *Sheet) isOneAnimation(f family) bool {
	order := slices.Clone(f.sprites)
	s.sortByNumber(order)
	var (
		first, before              *Sprite
		least, most                image.Point
		sizes                      = map[image.Point]bool{}
		shown                      int
		gradual, grows, pivotMoves = true, true, false
	)
	for _, i := range order {
		sprite := &s.Sprites[i]
		if sprite.blank() { // it may have no canvas
			continue
		}
		size := sprite.size()
		if first == nil {
			first, before, least = sprite, sprite, size
		}
		least, most = image.Pt(min(least.X, size.X), min(least.Y, size.Y)), image.Pt(max(most.X, size.X), max(most.Y, size.Y))
		sizes[size], shown = true, shown+1
		grows = grows && size.X >= before.Width && size.Y >= before.Height
		gradual = gradual && withinDouble(size, before.size())
		pivotMoves = pivotMoves || sprite.relativePivot() != first.relativePivot()
		before = sprite
	}
	digits := splitNumber(s.Sprites[order[0]].Name).digits
	padded := len(digits) >= 3 && digits[0] == '0'
	switch {
	case len(sizes) < shown || most.X-least.X <= 1 && most.Y-least.Y <= 1: // an exporter may round
		return true
	case s.Format == Starling && f.extension == "" && len(digits) >= animateDigits:
		return true
	}
	return s.consecutive(order) && (gradual && (padded || pivotMoves) || grows && shown > 3)
}

func (s Sprite) relativePivot() atlasformat.Point {
	return *cmp.Or(s.Pivot, &atlasformat.Point{X: 0.5, Y: 0.5})
}

func withinDouble(a, b image.Point) bool {
	return a.X <= 2*b.X && b.X <= 2*a.X && a.Y <= 2*b.Y && b.Y <= 2*a.Y
}

// consecutive reports whether each sprite's number is one more than the last.
func (s *Sheet) consecutive(sprites []int) bool {
	first, ok := splitNumber(s.Sprites[sprites[0]].Name).value()
	for n, i := range sprites {
		number, _ := splitNumber(s.Sprites[i].Name).value()
		ok = ok && number == first+n
	}
	return ok
}
