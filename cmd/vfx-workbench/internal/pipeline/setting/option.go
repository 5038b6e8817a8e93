package setting

import (
	"fmt"
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Option is one row of a table of options, whose values are kept in a T. A flag and a
// control of the window are both made from it, so the same text means the same in each.
type Option[T any] struct {
	Name  Name
	Usage string // of the flag; a word in backquotes stands for its value
	Label string // of the control; empty if the window has none
	Tip   string // of the control
	Group Group
	Field func(*T) Value
}

// Group is the heading that a control lies under.
type Group string

// Set gives the option the value that text stands for. Empty text turns it off.
func (o *Option[T]) Set(values *T, text string) error {
	return o.Field(values).set(strings.TrimSpace(text))
}

// Text returns what Set would take to give the option this value. It is empty if the option is off.
func (o *Option[T]) Text(values T) string { return o.Field(&values).text() }

// Check reports what is wrong with text as a value of the option.
func (o *Option[T]) Check(text string) error { return o.Set(new(T), text) }

// Kind says what text the option takes.
func (o *Option[T]) Kind() Kind { return o.Field(new(T)).Kind }

// Edits gives options new values, as text. An option that it does not name stays as it was.
type Edits map[Name]string

// Has reports whether the option is given, even if only to turn it off.
func (e Edits) Has(name Name) bool {
	_, given := e[name]
	return given
}

// Table lists options in the order in which people see them.
type Table[T any] []*Option[T]

// Find returns the option of that name, or nil.
func (t Table[T]) Find(name Name) *Option[T] {
	for _, o := range t {
		if o.Name == name {
			return o
		}
	}
	return nil
}

// In returns the options of one group.
func (t Table[T]) In(group Group) (members Table[T]) {
	for _, o := range t {
		if o.Group == group {
			members = append(members, o)
		}
	}
	return members
}

// Apply returns values with the edits made.
func (t Table[T]) Apply(values T, edits Edits) (T, error) {
	for name := range edits {
		if t.Find(name) == nil {
			return values, fmt.Errorf("there is no option %q", name)
		}
	}
	for _, o := range t {
		if text, given := edits[o.Name]; given {
			if err := o.Set(&values, text); err != nil {
				return values, advice.Errorf("%s: %w", o.Name, err)
			}
		}
	}
	return values, nil
}

// Edits returns those that give every option the value that it has in values.
func (t Table[T]) Edits(values T) Edits {
	edits := Edits{}
	for _, o := range t {
		edits[o.Name] = o.Text(values)
	}
	return edits
}
