package art

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
)

// numbered is files of one folder whose names differ only in their last number.
type numbered struct {
	dir, before, after string
	numbers            map[int]bool
	files              []string
}

func (n *numbered) pattern() string { return n.before + "*" + n.after }

// glob returns a pattern for a shell that takes this sequence, and none of the others.
func (n *numbered) glob(others []*numbered) string {
	for _, number := range []string{"*", "*[0-9]", "[0-9]*[0-9]"} {
		pattern := n.before + number + n.after
		takes := func(file string) bool { matched, _ := filepath.Match(pattern, filepath.Base(file)); return matched }
		if !slices.ContainsFunc(others, func(o *numbered) bool { return o != n && o.dir == n.dir && slices.ContainsFunc(o.files, takes) }) {
			return filepath.Join(n.dir, pattern)
		}
	}
	return n.files[0] + " and those after it"
}

// rowInName matches the 2 of tile_2_, where the last number is a column and not a frame.
var rowInName = regexp.MustCompile(`(^|[^\pL\d])\d+`)

// RefusePasses returns an error that names the sequences, if the files that [List] gave for
// sources hold several that share frame numbers, as a render's passes do.
//
// Files that were given by name may be joined on purpose, so they are refused only if
// the sequences have just the same numbers.
func RefusePasses(sources, files []string) error {
	named := len(sources) > 1
	var passes []*numbered
	byNumber := map[string]*numbered{} // the first sequence of each folder to have a number
	for _, sequence := range numberedAmong(files) {
		for number := range sequence.numbers {
			key := fmt.Sprint(sequence.dir, "/", number)
			other := byNumber[key]
			if other == nil || len(other.numbers) == 1 && len(sequence.numbers) > 1 {
				byNumber[key] = sequence
			} else if sequence.clashes(other, named) {
				passes = append(passes, other, sequence)
				break
			}
		}
	}
	if passes == nil {
		return nil
	}
	var patterns []string
	for _, pass := range passes {
		patterns = append(patterns, pass.pattern())
	}
	slices.SortFunc(patterns, Compare)
	return fmt.Errorf("the sequences %s share frame numbers, as the passes of a render do; "+
		"give the files of the one that you want, such as %s, or put it in a folder of its own",
		wording.FirstFew(slices.Compact(patterns)), passes[0].glob(passes))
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
	return several || len(n.numbers) == len(other.numbers)
}

func numberedAmong(files []string) (sequences []*numbered) {
	byName := map[string]*numbered{}
	for _, file := range files {
		dir, name := filepath.Split(file)
		parts := lastNumber.FindStringSubmatch(stem(name))
		if parts == nil {
			continue
		}
		sequence := &numbered{dir, parts[1], parts[3] + filepath.Ext(name), map[int]bool{}, nil}
		key := dir + strings.ToLower(sequence.pattern())
		if byName[key] == nil {
			byName[key], sequences = sequence, append(sequences, sequence)
		}
		number, _ := strconv.Atoi(parts[2]) // one that is too long counts as the largest
		byName[key].numbers[number], byName[key].files = true, append(byName[key].files, file)
	}
	return sequences
}
