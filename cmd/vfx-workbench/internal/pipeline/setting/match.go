package setting

import "strings"

// Matching returns the places of the names that somebody may mean by a text: the one that is spelt just
// so, or else those that are in another letter case, or else those whose last words it is.
func Matching(names []string, text string) (places []int) {
	for _, matches := range []func(name string) bool{
		func(name string) bool { return name == text },
		func(name string) bool { return strings.EqualFold(name, text) },
		func(name string) bool {
			before, ends := strings.CutSuffix(strings.ToLower(name), strings.ToLower(text))
			return ends && strings.TrimRight(before, "._- ") != before
		},
	} {
		for i, name := range names {
			if matches(name) {
				places = append(places, i)
			}
		}
		if places != nil {
			break
		}
	}
	return places
}
