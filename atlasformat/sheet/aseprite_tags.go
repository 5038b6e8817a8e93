package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// export finds the frames of Aseprite's tags. A tag counts frames on the timeline
// of its own file, and the JSON lists every tag of every file, whatever part of
// them was exported. So only the frames' names can say where a tag belongs. A
// tag that they do not place is left out, with a warning.
//
// The names are read as follows.
//
//   - With several files, each file's tags count from its first frame. With split tags, a tag plays the
//     frames that carry its name.
//   - "slash (red)" and "slash (blue)", with no list of layers, are files if the tags start over, and
//     otherwise layers.
//   - "fire1" and "fire2" are files of one frame if all tags lie on frame 0, or if other frames have the
//     default name.
//   - Default names that start above 0 have blanks before them. If they start at 1, the names may count from
//     1: a blank comes first only if other frames are missing too, another file starts at 0, or a tag reaches
//     the highest number.
//   - Keys that another tool has sorted go by their numbers. Names without numbers go by their order, if the
//     last tag ends on the last frame.
//   - A lone tag that starts at 0 and reaches past the export is cut short.
//   - Empty frames at the very end are put back only if other frames are missing too, every tag starts among
//     the exported frames, and no later tag is long enough to be the whole export.
type export struct {
	*reader
	tags   []tag
	runs   []*run
	count  int // of exported frames
	shifts certainty
	titled bool // whether some names end in a number that counts no frames

	hasFrameZero bool // whether any name counts from 0, in which case all do: the files share one pattern
}

type certainty int

const (
	no certainty = iota
	yes
	perhaps
)

func newExport(r *reader, meta record, tags []tag, shifts certainty) *export {
	layerNames, tagNames := map[string]bool{}, map[string]bool{}
	for layer := range meta.get("layers").Items() {
		if name, ok := r.object("", layer).get("name").Text(); ok {
			layerNames[name] = true
		}
	}
	for _, t := range tags {
		tagNames[t.name] = true
	}
	runs := runsOf(r.Sprites, layerNames, tagNames, nil)
	titles := numberedTitles(runs, tags)
	if len(titles) > 0 {
		runs = runsOf(r.Sprites, layerNames, tagNames, titles)
	}
	hasFrameZero := slices.ContainsFunc(runs, func(r *run) bool { return r.digits != "" && r.first() == 0 })
	return &export{r, tags, runs, len(r.Sprites), shifts, len(titles) > 0, hasFrameZero}
}

// shiftsTags says whether a version moved its tags to make up for the empty
// frames that it left out. That began after 1.2.13, and ended in March 2022.
func shiftsTags(version string) certainty {
	var patch, beta int
	_, releaseErr := fmt.Sscanf(version, "1.2.%d", &patch)
	_, betaErr := fmt.Sscanf(version, "1.3-beta%d", &beta)
	switch {
	case patch > 13 && patch < 35, betaErr == nil && beta < 15:
		return yes
	case releaseErr != nil && betaErr != nil && strings.Contains(version, "dev"):
		return perhaps
	}
	return no
}

const (
	mostTagsOfOneName = 32 // bounds a search

	partial    = "some tags reach past the exported frames, so the export may be any part of the timeline"
	unnumbered = "the frames' names do not say which are its frames"
)

func (e *export) leaveOut(why string, tags ...tag) {
	for _, t := range tags {
		e.warn("tag %q is left out: %s; export all the frames of one file, "+
			"with the default item filename and without Ignore Empty", t.name, why)
	}
}

func lastTagged(tags []tag) (last int) {
	for _, t := range tags {
		last = max(last, t.to)
	}
	return last
}

func (e *export) placeTags() {
	e.tags = slices.DeleteFunc(e.tags, func(t tag) bool {
		if t.from < 0 || t.length() < 1 {
			e.leaveOut(fmt.Sprintf("it runs from frame %d to %d", t.from, t.to), t)
		}
		return t.from < 0 || t.length() < 1
	})
	switch {
	case len(e.tags) == 0:
	case !e.titled && e.namesCountFrom(0) && lastTagged(e.tags) < e.count:
		e.placeInOrder()
	case slices.ContainsFunc(e.runs, func(r *run) bool { return r.tag != "" }) && (len(e.runs) > 1 || e.isOneTag()):
		e.placeByName()
	case e.isRenamedTimeline():
		e.placeInOrder()
	case slices.ContainsFunc(e.runs, func(r *run) bool { return r.digits == "" && !r.usualName }):
		e.leaveOut(unnumbered, e.tags...)
	default:
		e.placeInTitles()
	}
	e.fillGaps()
}

// namesCountFrom reports whether every name holds its frame's place in the file.
func (e *export) namesCountFrom(first int) bool {
	for i, sprite := range e.Sprites[:e.count] {
		numbers := strings.FieldsFunc(sprite.Name, func(r rune) bool { return r < '0' || r > '9' })
		if len(e.runs) == 1 { // the others are part of its title
			numbers = numbers[max(len(numbers)-1, 0):]
		}
		if !slices.ContainsFunc(numbers, func(digits string) bool { n, _ := strconv.Atoi(digits); return n == first+i }) {
			return false
		}
	}
	return true
}

// isOneTag tells the export of one tag from that of a file that is called as a tag is.
func (e *export) isOneTag() bool {
	r := e.runs[0]
	return r.usualName || slices.ContainsFunc(e.tags, func(t tag) bool { return t.name == r.tag && t.length() == e.count })
}

// isRenamedTimeline reports whether frames with names of the user's own are one
// whole timeline in its order: they count up, or the tags end just where they do.
func (e *export) isRenamedTimeline() bool {
	last := lastTagged(e.tags)
	if len(e.runs) == 1 && e.runs[0].digits != "" || last >= e.count ||
		slices.ContainsFunc(e.runs, func(r *run) bool { return r.shuffled || r.usualName || r.layer != "" && len(r.numbers) > 1 }) {
		return false
	}
	return last == e.count-1 || e.namesCountFrom(1)
}

// placeInOrder counts frames in the file's order.
func (e *export) placeInOrder() {
	for _, t := range e.tags {
		e.addTag(t, t.name, t.length(), func(n int) int { return t.from + n })
	}
}

// placeOn plays frames first to last of each run. Several runs are layers, and each gets a clip.
func (e *export) placeOn(runs []*run, t tag, first, last int) {
	for _, r := range runs {
		if e.halted {
			return
		}
		name := t.name
		if len(runs) > 1 {
			if at, _ := slices.BinarySearch(r.numbers, first); at == len(r.numbers) || r.numbers[at] > last {
				e.play(1) // so that the limit bounds this loop too
				continue  // the layer is empty here
			}
			name += " (" + cmp.Or(r.layer, r.title) + ")"
		}
		e.addTag(t, name, last-first+1, func(n int) int { return e.frameOf(r, first+n) })
	}
}

// placeByName is for frames that are called after their tags.
func (e *export) placeByName() {
	named, listed := map[string][]*run{}, map[string][]tag{}
	for _, r := range e.runs {
		named[r.tag] = append(named[r.tag], r)
	}
	for _, t := range e.tags {
		listed[t.name] = append(listed[t.name], t)
	}
	if e.isTimelineNamedByTags(named, listed) {
		e.placeInOrder()
		return
	}
	files := map[string][][]*run{}
	for name, runs := range named {
		files[name] = byTitle(runs)
		if len(listed[name]) == 1 {
			files[name] = [][]*run{runs}
		} else if len(files[name]) != len(listed[name]) {
			delete(files, name)
		}
	}
	for _, t := range e.tags {
		if len(files[t.name]) == 0 {
			e.leaveOut("no exported frames can be told to be its own", t)
			continue
		}
		runs := files[t.name][0]
		files[t.name] = files[t.name][1:]
		switch r := runs[0]; {
		case r.usualName && e.shifts == yes: // the tag's length is no guide
			e.placeOn(runs, t, 0, lastFrame(runs))
		case r.usualName && lastFrame(runs) < t.length():
			e.placeOn(runs, t, 0, t.length()-1)
		case len(r.numbers) == t.length() && !r.hasGaps() && lastFrame(runs) == r.last():
			e.placeOn(runs, t, r.first(), r.last())
		default:
			e.leaveOut(unnumbered, t)
		}
	}
}

// isTimelineNamedByTags spots a whole timeline whose frames have their innermost
// tag's name: each such frame lies within that tag's range.
func (e *export) isTimelineNamedByTags(named map[string][]*run, listed map[string][]tag) bool {
	if lastTagged(e.tags) >= e.count || slices.ContainsFunc(e.runs, func(r *run) bool { return r.shuffled }) {
		return false
	}
	for name, tags := range listed {
		if len(tags) > mostTagsOfOneName {
			return false
		}
		for _, r := range named[name] {
			for _, at := range r.sprites {
				if !slices.ContainsFunc(tags, func(t tag) bool { return t.from <= at && at <= t.to }) {
					return false
				}
			}
		}
	}
	return true
}

// placeInFiles gives each tag to its file, and then to the frames there.
func (e *export) placeInFiles(files [][]*run) {
	owners := make([]int, len(e.tags))
	if len(files) > 1 {
		if slices.ContainsFunc(e.runs, func(r *run) bool { return r.shuffled }) {
			e.leaveOut("a tool has sorted the frames' keys, so the order of their files is lost", e.tags...)
			return
		}
		owners = ownersOf(e.tags, files)
	}
	own, seen := make([][]tag, len(files)), make([]map[tag]bool, len(files))
	for i, t := range e.tags {
		switch file := owners[i]; {
		case file < 0:
			e.leaveOut("it could belong to more than one of the exported files", t)
		case seen[file] == nil:
			seen[file], own[file] = map[tag]bool{t: true}, []tag{t}
		case !seen[file][t]: // early versions list the tags again for each layer
			seen[file][t], own[file] = true, append(own[file], t)
		}
	}
	for i, file := range files {
		if len(own[i]) > 0 {
			e.placeInFile(file, own[i])
		}
	}
}

// placeInFile goes by the numbers in the names of one file's frames.
func (e *export) placeInFile(layers []*run, tags []tag) {
	r, end, last := layers[0], lastTagged(tags), lastFrame(layers)
	gaps := slices.ContainsFunc(layers, func(l *run) bool { return l.hasGaps() || l.first() != r.first() || l.last() != last })
	skipsEmpty := gaps || r.countsFromZero() && r.first() > 0
	mayBeShifted := skipsEmpty && e.shifts != no && (len(layers) > 1 || end < len(r.numbers))
	first := slices.MinFunc(layers, func(a, b *run) int { return a.first() - b.first() }).first()

	start := 0 // the number of the timeline's first frame, which {frame1} makes 1
	switch {
	case mayBeShifted && (len(layers) > 1 || e.shifts == perhaps):
		e.leaveOut("this version may have moved it to make up for empty frames", tags...)
		return
	case mayBeShifted:
		for _, t := range tags {
			e.placeOn(layers, t, r.numbers[t.from], r.numbers[t.to])
		}
		return
	case first == 0 || end == last: // the numbers are the tags' own
	case r.countsFromZero() && (first > 1 || end > last || e.hasFrameZero):
	case r.countsFromZero() && gaps:
		e.hint("the frames of %q start at 1, so its tags count an empty frame 0; "+
			"if the names count from 1, export with the default item filename", r.title)
	case r.countsFromZero():
		e.leaveOut("the frames' names start at 1, so either frame 0 is empty or they count from 1", tags...)
		return
	case !gaps && end <= last-first, first == 1 && end == last-1:
		start = first
	default:
		e.leaveOut(unnumbered, tags...)
		return
	}
	// Empty frames at the very end leave no gap, and look just like an export of one tag or range.
	suggestsPart := func(t tag) bool { return start+t.from > last || t.from > 0 && start+t.length() > last }
	switch t := tags[0]; {
	case start+end <= last:
	case skipsEmpty && r.usualName && !slices.ContainsFunc(tags, suggestsPart):
		e.hint("the tags of %q reach past its last exported frame, so the rest are taken to be empty; "+
			"if only a range was exported, export all the frames", r.title)
	case len(e.tags) == 1 && t.from == 0:
		e.warn("tag %q is cut short: its frames 0 to %d are not all among the %d exported; export all the frames",
			t.name, t.to, len(r.numbers))
		e.placeOn(layers, t, start, last)
		return
	default:
		e.leaveOut(partial, tags...)
		return
	}
	for _, t := range tags {
		e.placeOn(layers, t, start+t.from, start+t.to)
	}
}
