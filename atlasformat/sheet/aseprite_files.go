package sheet

import (
	"cmp"
	"slices"
)

// ownersOf returns the file of each tag, or -1 where it is in doubt. The tags are
// listed file by file, and within a file by their first frame, the longest first.
func ownersOf(tags []tag, files [][]*run) []int {
	lasts := make([]int, len(files))
	for i, file := range files {
		lasts[i] = lastFrame(file)
	}
	outOfOrder := func(before, t tag) bool { return cmp.Or(t.from-before.from, before.to-t.to) < 0 }
	// Most likely every file has tags, and they start over with each.
	for _, reading := range []struct {
		startsOver func(before, t tag) bool
		fits       func(lastTagged, lastFrame int) bool
	}{
		{
			func(before, t tag) bool { return outOfOrder(before, t) || t.from == before.from && t.to == before.to },
			func(tagged, frame int) bool { return tagged <= frame },
		},
		{
			func(before, t tag) bool { return t.from <= before.from },
			func(tagged, frame int) bool { return tagged == frame },
		},
	} {
		owners, ends := make([]int, len(tags)), []int{tags[0].to}
		for i := 1; i < len(tags); i++ {
			if owners[i] = owners[i-1]; reading.startsOver(tags[i-1], tags[i]) {
				owners[i], ends = owners[i]+1, append(ends, 0)
			}
			ends[owners[i]] = max(ends[owners[i]], tags[i].to)
		}
		if slices.EqualFunc(ends, lasts, reading.fits) {
			return owners
		}
	}

	// Otherwise a tag is placed only if the earliest file that it can be in is also the latest.
	owners, file := make([]int, len(tags)), 0
	for i, t := range tags {
		if i > 0 && outOfOrder(tags[i-1], t) {
			file++
		}
		for file < len(files) && t.to > lasts[file] {
			file++
		}
		owners[i] = file
	}
	if file >= len(files) {
		return slices.Repeat([]int{-1}, len(tags))
	}
	file = len(files) - 1
	for i, t := range slices.Backward(tags) {
		if i+1 < len(tags) && outOfOrder(t, tags[i+1]) {
			file--
		}
		for t.to > lasts[file] {
			file--
		}
		if owners[i] != file {
			owners[i] = -1
		}
	}
	return owners
}
