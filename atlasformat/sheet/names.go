package sheet

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"unicode"
)

// ImageName returns the path, with forward slashes, under which a sprite is
// saved as a PNG within some folder. A name that ends in .png gets no second
// one. A name that would lead out of the folder on any system is an error.
func ImageName(sprite string) (string, error) {
	file := strings.TrimPrefix(strings.ReplaceAll(sprite, `\`, "/"), "./")
	if !strings.EqualFold(path.Ext(file), ".png") {
		file += ".png"
	}
	if sprite == "" || !within(file) {
		return "", fmt.Errorf("sprite %.80q cannot name a file within the folder; rename it, without \"..\", a leading slash, a drive or control characters", sprite)
	}
	return file, nil
}

// within reports whether a path stays below its root on every system.
func within(file string) bool {
	return fs.ValidPath(file) && file != "." && !rooted(file) && !strings.ContainsFunc(file, unicode.IsControl)
}

// rooted spots an absolute path, a Windows drive and a URL.
func rooted(file string) bool {
	return strings.HasPrefix(file, "/") || strings.Index(file, ":") == 1 || strings.Contains(file, "://") || strings.HasPrefix(file, "data:")
}

func baseName(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// numbered is a name taken apart at its trailing number, as "walk_", "07" and
// ".png". A name without such a number has no digits.
type numbered struct{ stem, digits, extension string }

func splitNumber(name string) numbered {
	extension := path.Ext(name)
	if strings.ContainsFunc(strings.TrimPrefix(extension, "."), func(r rune) bool { return !unicode.IsLetter(r) }) {
		extension = ""
	}
	name = strings.TrimSuffix(name, extension)
	stem := strings.TrimRight(name, "0123456789")
	return numbered{stem, name[len(stem):], extension}
}

// value returns the number, unless there is none or it is too large to count frames.
func (n numbered) value() (int, bool) {
	value, err := strconv.Atoi(n.digits)
	return value, err == nil && value <= largest
}

// compareNumbers orders names by their trailing numbers, however long.
func compareNumbers(a, b string) int {
	x, y := strings.TrimLeft(splitNumber(a).digits, "0"), strings.TrimLeft(splitNumber(b).digits, "0")
	return cmp.Or(len(x)-len(y), strings.Compare(x, y), strings.Compare(a, b))
}

// repeatMark comes between a name that was taken and the number that frees it.
const repeatMark = "#"

// names holds each name that is taken, with the last number tried after it.
type names map[string]int

// claim takes name, or else the first that is free of name#2, name#3 and so on.
func (taken names) claim(name string) string {
	free := name
	for taken[free] > 0 {
		taken[name]++
		free = name + repeatMark + strconv.Itoa(taken[name])
	}
	taken[free] = 1
	return free
}

// claimAll makes the names distinct. Those that are free keep their spelling,
// whatever comes before them.
func (taken names) claimAll(list []*string) {
	var repeats []*string
	for _, name := range list {
		if taken[*name] > 0 {
			repeats = append(repeats, name)
		} else {
			taken[*name] = 1
		}
	}
	for _, name := range repeats {
		*name = taken.claim(*name)
	}
}
