// Package advice keeps the remedy in a message as data, so that each front end
// can name its own flag, control or field.
//
// A message is made as with package fmt. It reads plainly by itself, and it keeps
// its arguments, among which a front end finds the terms that it has words for.
package advice

import (
	"cmp"
	"errors"
	"fmt"
)

// Phrase is part of a remedy in the library's errors. Its value is its plain wording.
type Phrase string

// The phrases that some front end says differently.
const (
	Spacing              Phrase = "extrusion, padding and border"
	MaxPageSize          Phrase = "the maximum page size"
	AllowPages           Phrase = "allow more pages"
	StopRotating         Phrase = "turn rotation off"
	RaisePixels          Phrase = "raise the limit on pixels"
	ChangeFormat         Phrase = "choose another format"
	RenameSprite         Phrase = "rename it"
	RenameOrChangeFormat Phrase = "rename it or choose another format" // of a sprite
)

// Text is a message that remembers how it was made.
type Text struct {
	Format string
	Args   []any
	plain  string
}

// Textf is [fmt.Sprintf] for a message whose arguments may be terms.
func Textf(format string, args ...any) Text { return Text{format, args, fmt.Sprintf(format, args...)} }

func (t Text) String() string { return t.plain }

// Error is an error whose message is a [Text].
type Error struct {
	Text
	formatted error
}

// Errorf is [fmt.Errorf] for a message whose arguments may be terms, or errors that hold some.
func Errorf(format string, args ...any) error {
	formatted := fmt.Errorf(format, args...)
	return &Error{Text{format, args, formatted.Error()}, formatted}
}

func (e *Error) Error() string { return e.plain }

// Unwrap returns the error that was given for %w, or one that leads to several.
func (e *Error) Unwrap() error { return cmp.Or(errors.Unwrap(e.formatted), e.formatted) }
