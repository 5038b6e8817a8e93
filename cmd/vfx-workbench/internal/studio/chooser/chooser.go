// Package chooser shows the system's own dialogs for files and folders.
package chooser

import "context"

// Kind is what a dialog asks for.
type Kind int

// The kinds.
const (
	File      Kind = iota // one that exists
	Folder                // one that exists
	NewFolder             // to write to, which may be made on the way
	NewFile               // to write; the dialog asks before it names one that exists
)

// Request describes a dialog.
type Request struct {
	Kind  Kind
	Title string
	Dir   string // where it starts; an absolute path
	Name  string // what it proposes for something new
}

// Func shows a dialog and waits for it, so call it in the background. The path is
// empty if the user cancelled.
type Func func(context.Context, Request) (path string, err error)
