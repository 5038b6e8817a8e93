package sheet

import (
	"slices"
	"strings"
)

// family is the sprites whose names differ only in a trailing number, in the file's order.
type family struct {
	stem, extension string
	sprites         []int
}

func (s *Sheet) families(include func(sprite int) bool) (found []family) {
	var byStem []family
	positions := map[[2]string]int{}
	for i, sprite := range s.Sprites {
		name := splitNumber(sprite.Name)
		if name.digits == "" || !include(i) {
			continue
		}
		key := [2]string{name.stem, name.extension}
		if _, known := positions[key]; !known {
			positions[key], byStem = len(byStem), append(byStem, family{stem: name.stem, extension: name.extension})
		}
		byStem[positions[key]].sprites = append(byStem[positions[key]].sprites, i)
	}
	for _, f := range s.joinExtensions(byStem) {
		found = append(found, s.symbols(f)...)
	}
	return found
}

// imageExtensions are those by which a packer's source pictures may differ.
var imageExtensions = strings.Fields(".png .jpg .jpeg .webp .tga .bmp .gif .tif .tiff .psd .svg")

// joinExtensions gives b_2.PNG to the family of b_1.png and b_3.png, unless that has its number already.
func (s *Sheet) joinExtensions(families []family) []family {
	isImage := func(f family) bool {
		return f.extension == "" || slices.Contains(imageExtensions, strings.ToLower(f.extension))
	}
	number := func(sprite int) numbered {
		name := splitNumber(s.Sprites[sprite].Name)
		return numbered{stem: name.stem, digits: strings.TrimLeft(name.digits, "0")}
	}
	largest, taken := map[string]*family{}, map[numbered]bool{}
	for i, f := range families {
		if other := largest[f.stem]; isImage(f) && (other == nil || len(f.sprites) > len(other.sprites)) {
			largest[f.stem] = &families[i]
		}
	}
	for _, f := range largest {
		for _, sprite := range f.sprites {
			taken[number(sprite)] = true
		}
	}
	for i, f := range families {
		if !isImage(f) || slices.ContainsFunc(f.sprites, func(sprite int) bool { return taken[number(sprite)] }) {
			continue
		}
		for _, sprite := range f.sprites {
			taken[number(sprite)] = true
		}
		main := largest[f.stem]
		main.sprites, families[i].sprites = append(main.sprites, f.sprites...), nil
	}
	for _, f := range largest {
		slices.Sort(f.sprites)
	}
	return slices.DeleteFunc(families, func(f family) bool { return f.sprites == nil })
}

// animateDigits is how many digits Adobe Animate appends to a symbol's name.
const animateDigits = 4

// symbols takes apart what Animate made of symbols whose own names end in a
// number: "hit 10000" is the first frame of "hit 1".
func (s *Sheet) symbols(f family) (found []family) {
	positions, starts := map[string]int{}, false
	for _, i := range f.sprites {
		digits := splitNumber(s.Sprites[i].Name).digits
		cut := max(len(digits)-animateDigits, 0)
		own, frame := digits[:cut], digits[cut:]
		if frame == "9999" || len(own) > animateDigits { // the digits are one frame number, and no part of a symbol's name
			return []family{f}
		}
		if _, known := positions[own]; !known {
			positions[own], found = len(found), append(found, family{stem: f.stem + own, extension: f.extension})
		}
		found[positions[own]].sprites = append(found[positions[own]].sprites, i)
		starts = starts || own != "" && (frame == "0000" || frame == "0001")
	}
	if len(found) == 1 || !starts {
		return []family{f}
	}
	return found
}
