package jsondoc

import (
	"slices"
	"strings"
)

// Style says how to lay out a container that has no entry to take after. The
// zero Style writes it on one line.
type Style struct {
	margin string // a line break and the indent of the container's own line
	indent string // what each level adds
}

// StyleOf returns the style of a whole document: its own line ends and indent,
// or two spaces for a new one.
func StyleOf(doc Value) Style {
	if !doc.IsObject() {
		return Style{"\n", "  "}
	}
	lead := string(doc[1 : len(doc)-len(strings.TrimLeft(string(doc[1:]), space))])
	indent := lead[strings.LastIndexAny(lead, "\r\n")+1:]
	switch {
	case strings.Contains(lead, "\r\n"):
		return Style{"\r\n", indent}
	case strings.Contains(lead, "\n"):
		return Style{"\n", indent}
	}
	return Style{}
}

// Inner returns the style one level further in.
func (s Style) Inner() Style { return Style{s.margin + s.indent, s.indent} }

// LineEnd returns what ends a line in a document of this style.
func (s Style) LineEnd() string {
	if strings.HasPrefix(s.margin, "\r") {
		return "\r\n"
	}
	return "\n"
}

// container is an object or array taken apart.
type container struct {
	entries []entry
	tail    string // the space before the closing bracket
	blank   string // the space inside one that was empty to begin with
	style   Style
}

func split(v Value, style Style) container {
	c := container{style: style, tail: style.margin}
	if v != "" {
		v.walk(func(e entry) bool {
			c.entries = append(c.entries, e)
			return true
		})
	}
	if n := len(c.entries); n > 0 {
		c.tail, c.entries[n-1].trail = c.entries[n-1].trail, ""
	} else if v != "" {
		c.blank = string(v[1 : len(v)-1])
	}
	return c
}

// add appends an entry, spaced like the last.
func (c *container) add(key, value Value) {
	e := entry{lead: c.style.Inner().margin, key: key, value: value}
	if key != "" {
		e.colon = ": "
	}
	if n := len(c.entries); n > 0 {
		e.lead, e.colon = c.entries[n-1].lead, c.entries[n-1].colon
		if e.lead == "" && n == 1 && e.colon != ":" {
			e.lead = " "
		}
	}
	c.entries = append(c.entries, e)
}

// remove drops entries. The first that stays takes the first one's spacing.
func (c *container) remove(unwanted func(entry) bool) {
	if len(c.entries) == 0 {
		return
	}
	lead := c.entries[0].lead
	c.entries = slices.DeleteFunc(c.entries, unwanted)
	if len(c.entries) > 0 {
		c.entries[0].lead = lead
	} else {
		c.tail = c.style.margin
	}
}

// replace gives an entry a value. An equal one keeps its spelling, such as 8.0.
func (e *entry) replace(value Value) {
	if !equal(e.value, value) {
		e.value = value
	}
}

func (c *container) join(open, closing string) Value {
	if len(c.entries) == 0 {
		return Value(open + c.blank + closing)
	}
	parts := make([]string, len(c.entries))
	for i, e := range c.entries {
		parts[i] = e.lead + string(e.key) + e.colon + string(e.value) + e.trail
	}
	return Value(open + strings.Join(parts, ",") + c.tail + closing)
}

// List returns an array of the items, spaced like old where that has any.
func List(old Value, style Style, items []Value) Value {
	if !old.IsArray() {
		old = ""
	}
	c := split(old, style)
	c.entries = c.entries[:min(len(c.entries), len(items))]
	for i, item := range items {
		if i < len(c.entries) {
			c.entries[i].replace(item)
		} else {
			c.add("", item)
		}
	}
	return c.join("[", "]")
}

// Member is a value with its name.
type Member struct {
	Name  string
	Value Value
}

// Named is [List] for an object whose names are data, and whose order counts.
func Named(old Value, style Style, members []Member) Value {
	c := Edit(old, style).container
	c.entries = c.entries[:min(len(c.entries), len(members))]
	for i, m := range members {
		if i == len(c.entries) {
			c.add(String(m.Name), m.Value)
		} else if c.entries[i].name() != m.Name {
			c.entries[i].key = String(m.Name)
		}
		c.entries[i].value = m.Value
	}
	return c.join("{", "}")
}

// Object is an object being edited. It finds members as [Value.Get] does.
type Object struct{ container }

// Edit starts from v, or from an empty object if v is not one.
func Edit(v Value, style Style) *Object {
	if !v.IsObject() {
		v = ""
	}
	return &Object{split(v, style)}
}

func (o *Object) index(name string) int {
	if i := slices.IndexFunc(o.entries, func(e entry) bool { return e.name() == name }); i >= 0 {
		return i
	}
	return slices.IndexFunc(o.entries, func(e entry) bool { return SameName(e.name(), name) })
}

// Get returns a member's value.
func (o *Object) Get(name string) Value {
	if i := o.index(name); i >= 0 {
		return o.entries[i].value
	}
	return ""
}

// Set replaces a member where it stands, under exactly this name, or appends
// it. A value that equals the old one keeps the old spelling, such as 8.0.
func (o *Object) Set(name string, value Value) {
	i := o.index(name)
	if i < 0 {
		o.add(String(name), value)
		return
	}
	e := &o.entries[i]
	if e.name() != name {
		e.key = String(name)
	}
	e.replace(value)
}

// SetExact is Set for a name that is data: it touches only members of exactly
// that name, and deletes them if value is absent.
func (o *Object) SetExact(name string, value Value) {
	named := func(e entry) bool { return e.name() == name }
	switch {
	case value == "":
		o.remove(named)
	case !slices.ContainsFunc(o.entries, named):
		o.add(String(name), value)
	default:
		for i, e := range o.entries {
			if named(e) {
				o.entries[i].value = value
			}
		}
	}
}

func equal(a, b Value) bool {
	textA, quotedA := a.Text()
	textB, quotedB := b.Text()
	if quotedA || quotedB {
		return quotedA && quotedB && textA == textB
	}
	numberA, okA := a.Number()
	numberB, okB := b.Number()
	return okA && okB && numberA == numberB
}

// SetOptional is Set, except that it does not add a member only to state its
// default.
func (o *Object) SetOptional(name string, value Value, isDefault bool) {
	if !isDefault || !o.Get(name).Missing() {
		o.Set(name, value)
	}
}

// SetOrDelete is Set for a member that is wanted, and otherwise Delete.
func (o *Object) SetOrDelete(name string, value Value, wanted bool) {
	if wanted {
		o.Set(name, value)
	} else {
		o.Delete(name)
	}
}

// Delete removes a member, under every spelling that Get would fall back on.
func (o *Object) Delete(name string) {
	o.remove(func(e entry) bool { return SameName(e.name(), name) })
}

// Rebuild keeps the members named, in their old order, adds the other names
// after them, and gives each the value that build makes of its old one. It is
// for objects whose names are data, so they must match exactly.
func (o *Object) Rebuild(names []string, build func(name string, old Value) Value) {
	pending := make(map[string]bool, len(names))
	for _, name := range names {
		pending[name] = true
	}
	o.remove(func(e entry) bool { return !pending[e.name()] })
	for i, e := range o.entries {
		o.entries[i].value = build(e.name(), e.value)
		delete(pending, e.name())
	}
	for _, name := range names {
		if pending[name] {
			o.add(String(name), build(name, ""))
		}
	}
}

// Value returns the edited object.
func (o *Object) Value() Value { return o.join("{", "}") }
