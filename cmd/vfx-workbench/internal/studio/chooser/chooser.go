// Package chooser shows the system's own dialogs for files and folders.
package chooser

import "context"

// Kind is what a dialog asks for.
type Kind int

// The kinds.
const (
	File    Kind = iota // one that exists
	Folder              // which may be made on the way
	NewFile             // to write; the dialog asks before it names one that exists
)

// Request describes a dialog.
type Request struct {
	Kind  Kind
	Title string
	Dir   string // where it starts; an absolute path
	Name  string // what it proposes for a NewFile
}

// Func shows a dialog and waits for it, so call it in the background. The path is
// empty if the user cancelled.
type Func func(context.Context, Request) (path string, err error)
