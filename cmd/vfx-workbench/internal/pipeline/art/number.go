package art

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// frameName is a file's name, taken apart at its frame number.
type frameName struct {
	file               string
	dir, before, after string // after has the extension
	digits             string // of the whole part
	number             float64
}

// sequence is the same for the files that differ only in their number.
func (n frameName) sequence() string { return n.dir + strings.ToLower(n.before+"*"+n.after) }

var (
	lastNumber = regexp.MustCompile(`^(.*?)(\d+)(\D*)$`)
	wholePart  = regexp.MustCompile(`^(.*?)(\d+)\.$`)
)

// namesOf takes apart those of the files that have a number. Whether a dash is a minus, and a dot a
// decimal point, shows only among the other files.
func namesOf(files []string) (names []frameName) {
	for _, file := range files {
		dir, name := filepath.Split(file)
		if parts := lastNumber.FindStringSubmatch(stem(name)); parts != nil {
			number, _ := strconv.ParseFloat(parts[2], 64)
			names = append(names, frameName{file, dir, parts[1], parts[3] + filepath.Ext(name), parts[2], number})
		}
	}
	readFractions(names)
	unsigned := map[string]bool{}
	for _, n := range names {
		unsigned[n.sequence()] = unsigned[n.sequence()] || n.number == 0
	}
	for i, n := range names {
		before, dashed := strings.CutSuffix(n.before, "-")
		n.before, n.number = before, -n.number
		if dashed && (unsigned[n.sequence()] || strings.HasSuffix(before, ".") || strings.HasSuffix(before, "_")) {
			names[i] = n
		}
	}
	return names
}

// readFractions finds the sub-frames, such as smoke.1.25. They look just like a version and a frame, as in smoke.v1.25.
func readFractions(names []frameName) {
	fractional, tails, bare := map[int]frameName{}, map[string][]int{}, map[string]bool{}
	for i, n := range names {
		bare[n.sequence()] = true
		if parts := wholePart.FindStringSubmatch(n.before); parts != nil {
			tail := int(n.number)
			n.number, _ = strconv.ParseFloat(parts[2]+"."+n.digits, 64)
			n.before, n.digits = parts[1], parts[2]
			fractional[i], tails[n.sequence()] = n, append(tails[n.sequence()], tail)
		}
	}
	are := map[string]bool{}
	for sequence, all := range tails {
		slices.Sort(all)
		all = slices.Compact(all)
		var gaps []int
		for i := 1; i < len(all); i++ {
			gaps = append(gaps, all[i]-all[i-1])
		}
		counts := len(gaps) > 1 && slices.Min(gaps) == slices.Max(gaps) || len(gaps) > 0 && slices.Max(gaps) < 10
		endsInZero := slices.ContainsFunc(all, func(tail int) bool { return tail > 0 && tail%10 == 0 })
		quarters := len(all) > 1 && !slices.ContainsFunc(all, func(tail int) bool { return tail%25 != 0 || tail > 75 })
		are[sequence] = quarters || len(gaps) > 0 && !counts && !endsInZero || bare[sequence] && len(all) < 10 && !endsInZero
	}
	for i, n := range fractional {
		if are[n.sequence()] {
			names[i] = n
		}
	}
}

// sortFrames orders files as [Compare] does, and each sequence among them by its numbers.
func sortFrames(files []string) {
	slices.SortFunc(files, Compare)
	place, sequences := map[string]int{}, map[string][]frameName{}
	for i, file := range files {
		place[file] = i
	}
	for _, n := range namesOf(files) {
		sequences[n.sequence()] = append(sequences[n.sequence()], n)
	}
	for _, names := range sequences {
		byNumber := slices.SortedStableFunc(slices.Values(names), func(a, b frameName) int { return cmp.Compare(a.number, b.number) })
		if slices.Equal(names, byNumber) {
			continue
		}
		for i, n := range names {
			files[place[n.file]] = byNumber[i].file
		}
	}
}
