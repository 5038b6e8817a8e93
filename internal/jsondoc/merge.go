package jsondoc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Same reports whether two values differ at most in their spacing.
func Same(a, b Value) bool {
	var tightA, tightB bytes.Buffer
	return a == b || json.Compact(&tightA, []byte(a)) == nil && json.Compact(&tightB, []byte(b)) == nil && bytes.Equal(tightA.Bytes(), tightB.Bytes())
}

// Clash is a value that both sides of a merge changed, in different ways. An absent one was removed.
type Clash struct {
	Path         string
	Mine, Theirs Value
}

// Merge makes the changes from base to mine in theirs. Where they clash, mine stands. The objects of a list are
// followed by their [Origins].
func Merge(base, mine, theirs Value, idFields ...string) (Value, []Clash) {
	m := merger{idFields: idFields}
	return m.merge(base, mine, theirs, nil, StyleOf(theirs)), m.clashes
}

type merger struct {
	idFields []string
	clashes  []Clash
}

func (m *merger) merge(base, mine, theirs Value, path []string, style Style) Value {
	switch {
	case Same(base, mine) || Same(mine, theirs):
		return theirs
	case Same(base, theirs):
		return mine
	}
	was, wasKeyed := m.members(base, nil)
	ours, oursKeyed := m.members(mine, was)
	others, othersKeyed := m.members(theirs, was)
	if !oursKeyed || !othersKeyed || !wasKeyed && base != "" || mine.IsArray() != theirs.IsArray() {
		m.clashes = append(m.clashes, Clash{strings.Join(path, ": "), mine, theirs})
		return mine
	}
	var merged []Member
	var items []Value
	for _, name := range mergedOrder(names(was), names(ours), names(others)) {
		if v := m.merge(named(was, name), named(ours, name), named(others, name), append(path, name), style.Inner()); v != "" {
			merged, items = append(merged, Member{name, v}), append(items, v)
		}
	}
	if theirs.IsArray() {
		return List(theirs, style, items)
	}
	return Named(theirs, style, merged)
}

// members returns those of an object, or of a list of objects. An item has the name of the one in base that it comes from.
func (m *merger) members(v Value, base []Member) (all []Member, ok bool) {
	for name, value := range v.Members() {
		all = append(all, Member{name, value})
	}
	items := slices.Collect(v.Items())
	if slices.ContainsFunc(items, func(item Value) bool { return !item.IsObject() }) {
		return nil, false
	}
	var was []Value
	taken := map[string]bool{}
	for _, member := range base {
		was, taken[member.Name] = append(was, member.Value), true
	}
	for i, from := range Origins(was, items, m.idFields...) {
		if from >= 0 {
			all = append(all, Member{base[from].Name, items[i]})
			continue
		}
		id := idOf(items[i], m.idFields)
		name := id
		for n := 2; taken[name]; n++ {
			name = fmt.Sprintf("%s (%d)", id, n)
		}
		all, taken[name] = append(all, Member{name, items[i]}), true
	}
	return all, v.IsObject() || v.IsArray()
}

func names(members []Member) (all []string) {
	for _, m := range members {
		all = append(all, m.Name)
	}
	return all
}

func named(members []Member, name string) Value {
	if i := slices.IndexFunc(members, func(m Member) bool { return m.Name == name }); i >= 0 {
		return members[i].Value
	}
	return ""
}

// mergedOrder is theirs, unless mine has moved some. What only the other side has goes in after what it follows there.
func mergedOrder(base, mine, theirs []string) []string {
	within := func(all, kept []string) []string {
		return slices.DeleteFunc(slices.Clone(all), func(name string) bool { return !slices.Contains(kept, name) })
	}
	order, other := theirs, mine
	if !slices.Equal(within(base, mine), within(mine, base)) {
		order, other = mine, theirs
	}
	next := 0
	for _, name := range other {
		if !slices.Contains(order, name) {
			order = slices.Insert(order, next, name)
		}
		next = slices.Index(order, name) + 1
	}
	return order
}
