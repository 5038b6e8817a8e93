package jsondoc

import (
	"cmp"
	"maps"
	"slices"
)

// Origins returns, for each object of a list, the place in base of the one that it comes from, or -1. Objects go by
// the first of the fields named that they have, and those that share that by how alike they are. If the lists are
// as long, one that is left over in the same place has been renamed.
func Origins(base, list []Value, idFields ...string) []int {
	type pair struct{ from, to, unlike int }
	var pairs []pair
	places := map[string][]int{}
	for from, v := range base {
		id := idOf(v, idFields)
		places[id] = append(places[id], from)
	}
	for to, v := range list {
		for _, from := range places[idOf(v, idFields)] {
			pairs = append(pairs, pair{from, to, differences(base[from], v)})
		}
	}
	moved := func(p pair) int { return max(p.from-p.to, p.to-p.from) }
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Or(a.unlike-b.unlike, moved(a)-moved(b)) })
	for i := 0; len(base) == len(list) && i < len(list); i++ {
		pairs = append(pairs, pair{from: i, to: i})
	}
	origins, used := slices.Repeat([]int{-1}, len(list)), make([]bool, len(base))
	for _, p := range pairs {
		if origins[p.to] < 0 && !used[p.from] {
			origins[p.to], used[p.from] = p.from, true
		}
	}
	return origins
}

func idOf(object Value, fields []string) (id string) {
	for _, field := range fields {
		text, _ := object.Get(field).Text()
		id = cmp.Or(id, text)
	}
	return id
}

// differences counts the fields that only one of two objects has, or that they have other values for.
func differences(a, b Value) (count int) {
	left := maps.Collect(a.Members())
	for name, value := range b.Members() {
		if !Same(left[name], value) {
			count++
		}
		delete(left, name)
	}
	return count + len(left)
}
