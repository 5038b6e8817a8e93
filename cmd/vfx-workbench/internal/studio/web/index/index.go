// Package index is what the server and the page agree on.
package index

import (
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
)

// File is the name of the index, and Folder is where the atlases' files are.
const (
	File   = "atlases.json"
	Folder = "atlas"
)

// Index tells the page what to load.
type Index struct {
	Title string `json:"title"`
	// Live says that the files may change, so the page should watch them.
	Live    bool     `json:"live"`
	Atlases []Entry  `json:"atlases"`
	Effects []string `json:"effects,omitempty"` // the files
	// Files lists what an export put in Folder, for the next export to tidy.
	Files []string `json:"files,omitempty"`
}

// Entry is one atlas within Folder.
type Entry struct {
	Name string    `json:"name"`
	Grid grid.Grid `json:"grid"`
	// Abridged says that the manifest lacks its clips' records, so it must not replace the original.
	Abridged bool `json:"abridged,omitempty"`
}
