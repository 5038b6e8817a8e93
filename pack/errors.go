package pack

import (
	"fmt"

	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// A Code is a kind of failure. Test for one with errors.Is.
type Code string

// The codes of an [Error].
const (
	ErrInvalidInput   Code = "invalid-input"   // a bad name or image, no sprites, or too many
	ErrInvalidOptions Code = "invalid-options" // an option is out of range, or contradicts another
	ErrInvalidPNG     Code = "invalid-png"     // for callers that decode, such as pngpack
	ErrOverflow       Code = "atlas-overflow"  // the sprites do not fit within the limits on pages
	ErrRefused        Code = "edit-refused"    // a [Layout] edit that would break the layout
)

// Error returns the code's text, so that a Code can be the target of errors.Is.
func (c Code) Error() string { return string(c) }

// An Error says what failed and why. It never comes with a partial result.
type Error struct {
	Code Code // the kind of failure
	// Sprite or Option names what is at fault, where one thing is.
	Sprite, Option string
	// Err is the reason, in words fit to show.
	Err error
}

// Error returns the code, the sprite or option at fault, and the reason.
func (e *Error) Error() string {
	switch {
	case e.Sprite != "":
		return fmt.Sprintf("%s: sprite %q: %v", e.Code, e.Sprite, e.Err)
	case e.Option != "":
		return fmt.Sprintf("%s: option %s: %v", e.Code, e.Option, e.Err)
	}
	return fmt.Sprintf("%s: %v", e.Code, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Is reports whether target is the error's [Code].
func (e *Error) Is(target error) bool { return target == e.Code }

func fail(code Code, sprite, format string, args ...any) error {
	return &Error{Code: code, Sprite: sprite, Err: advice.Errorf(format, args...)}
}

func failOption(code Code, option, format string, args ...any) error {
	return &Error{Code: code, Option: option, Err: advice.Errorf(format, args...)}
}
