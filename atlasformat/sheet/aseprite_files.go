package sheet

import (
	"cmp"
	"slices"
	"strings"
)

// outOfOrder reports whether a tag cannot follow another within a file. The tags are
// listed file by file, and within a file by their first frame, the longest first.
func outOfOrder(before, t tag) bool { return cmp.Or(t.from-before.from, before.to-t.to) < 0 }

func mayStartOver(before, t tag) bool {
	return outOfOrder(before, t) || t.from == before.from && t.to == before.to
}

// countFiles returns how many files the tags are of, if they start over where
// startsOver says. Early versions list a file's tags again for each layer.
func countFiles(tags []tag, startsOver func(before, t tag) bool) (files int) {
	var before []tag
	for start, i := 0, 1; i <= len(tags); i++ {
		if i == len(tags) || startsOver(tags[i-1], tags[i]) {
			if !slices.Equal(before, tags[start:i]) {
				files++
			}
			before, start = tags[start:i], i
		}
	}
	return files
}

// numberedTitles finds the files of one frame that pass for frames of one file, as
// fire1.aseprite and fire2.aseprite do. Aseprite gives a lone frame no number.
func numberedTitles(runs []*run, tags []tag) map[numbered]bool {
	titles, onlyFirstFrames := map[numbered]bool{}, len(tags) > 0 && lastTagged(tags) == 0
	anyUsual := slices.ContainsFunc(runs, func(r *run) bool { return r.usualName })
	for _, r := range runs {
		switch {
		case r.digits == "" || r.tag != "" || r.layer != "" || r.usualName && r.first() == 0:
		case r.isAsepriteFile() && (onlyFirstFrames || anyUsual && !r.usualName && len(tags) > 0),
			onlyFirstFrames && len(tags) > 1 && len(r.numbers) > 1:
			titles[r.withoutDigits()] = true
		}
	}
	return titles
}

// placeInTitles tells the layers of a file from files such as "slash (red).aseprite"
// and "slash (blue).aseprite". Without a list of layers, only the tags can.
func (e *export) placeInTitles() {
	files := byTitle(e.runs)
	guess := slices.IndexFunc(files, func(file []*run) bool { return len(file) > 1 && file[0].guessedLayer })
	areCopies := !slices.ContainsFunc(e.runs, func(r *run) bool { return strings.Trim(r.layer, "0123456789") != "" })
	switch {
	case guess < 0:
	case countFiles(e.tags, mayStartOver) <= len(files):
		e.hint("%q and %q are taken for layers of one file, and share its tags; export with the layers listed, or each file alone",
			files[guess][0].layer, files[guess][1].layer)
	case areCopies || countFiles(e.tags, outOfOrder) > len(files):
		files = slices.Collect(slices.Chunk(e.runs, 1))
	default:
		for _, t := range e.tags {
			e.warn("tag %q is left out: %q and %q may be layers or files; export with the layers listed, or each file alone",
				t.name, files[guess][0].layer, files[guess][1].layer)
		}
		return
	}
	e.placeInFiles(files)
}

// ownersOf returns the file of each tag, or -1 where it is in doubt.
func ownersOf(tags []tag, files [][]*run) []int {
	lasts := make([]int, len(files))
	for i, file := range files {
		lasts[i] = lastFrame(file)
	}
	// Most likely every file has tags, and they start over with each.
	for _, reading := range []struct {
		startsOver func(before, t tag) bool
		fits       func(lastTagged, lastFrame int) bool
	}{
		{mayStartOver, func(tagged, frame int) bool { return tagged <= frame }},
		{
			func(before, t tag) bool { return t.from <= before.from },
			func(tagged, frame int) bool { return tagged == frame },
		},
	} {
		owners, ends := make([]int, len(tags)), []int{tags[0].to}
		for i := 1; i < len(tags); i++ {
			owners[i] = owners[i-1]
			if reading.startsOver(tags[i-1], tags[i]) {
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
