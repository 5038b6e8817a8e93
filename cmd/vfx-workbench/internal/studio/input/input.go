// Package input is what passes between a window and the program in it, in terms
// that fit a desktop and a browser alike.
package input

import (
	"cmp"
	"strings"
	"time"
)

// Kind is what happened.
type Kind uint8

// The kinds of event.
const (
	None    Kind = iota
	Move         // the pointer moved to X, Y
	Leave        // the pointer left the window
	Press        // Button went down
	Release      // Button came up
	Scroll       // by X, Y notches; Y is positive away from the user
	Key          // a key that types nothing, or any key with Ctrl, was pressed or repeated
	Text         // Name was typed
	Drop         // Paths were dropped on the window
	Close        // the user asked to close the window
	Abort        // the press is over, and must have no effect
	Pinch        // fingers moved their middle to X, Y, and spread by the factor Zoom
	Rewrite      // the field that is being typed in now holds Name, the caret, and After
)

// Button is a button of the pointer.
type Button uint8

// The buttons.
const (
	Left Button = iota
	Right
	Middle
)

// Event is one thing that the user did. Places are in framebuffer pixels from
// the top left.
type Event struct {
	Kind   Kind
	X, Y   float32
	Button Button
	Finger bool // the pointer is one
	Zoom   float32
	// Name is the typed text, or a key with its modifiers: "Left", "Shift+Tab",
	// "Ctrl+Shift+Z". Cmd on a Mac is called Ctrl.
	Name  string
	After string
	Shift bool // was held while the text was typed
	// USKey is what the key types on a US keyboard, where the user's own layout has
	// no Latin letters. Shortcuts go by it, and typing does not.
	USKey string
	Paths []string
}

// Chord returns the event for a key that is pressed with modifiers.
func Chord(key string, ctrl, shift bool) Event {
	if shift {
		key = "Shift+" + key
	}
	if ctrl {
		key = "Ctrl+" + key
	}
	return Event{Kind: Key, Name: key}
}

// Shortcut returns Name with a letter's case set by Shift alone, so that Caps
// Lock does not turn one shortcut into another.
func (e Event) Shortcut() string {
	switch {
	case e.Kind != Text:
		return e.Name
	case e.Shift:
		return strings.ToUpper(cmp.Or(e.USKey, e.Name))
	}
	return strings.ToLower(cmp.Or(e.USKey, e.Name))
}

// Frame is the window at the moment of drawing.
type Frame struct {
	Now           time.Duration // since the window opened
	Width, Height int           // of the framebuffer
	Scale         float32       // framebuffer pixels for each pixel of the layout
	Events        []Event       // since the last frame
}

// Reply is what the program wants of the window after a frame.
type Reply struct {
	Title string
	// Wait is the longest that the next frame may be put off if nothing happens.
	Wait time.Duration
	Quit bool
	// Unsaved says that closing would lose work, for a page to ask about.
	Unsaved bool
	// Typing is the text field that has the keyboard, if any.
	Typing *Typing
}

// Typing is a text field, for a window that must show an on-screen keyboard.
type Typing struct {
	X, Y, W, H    float32 // in pixels of the layout
	Before, After string  // its text, on each side of the caret
	Selected      bool    // all of it
}

// Program is what a window runs, on its GL thread.
type Program interface {
	// Frame handles the events and draws into the window's framebuffer.
	Frame(Frame) (Reply, error)
	// Attach makes its GL objects again, after the context was lost.
	Attach() error
	Release()
}

// Window is what a program may ask of its window between frames.
type Window interface {
	// Wake asks for a frame soon. Any goroutine may call it.
	Wake()
	// Clipboard returns the text that the user last copied.
	Clipboard() string
}
