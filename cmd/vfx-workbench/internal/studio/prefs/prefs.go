// Package prefs is what the window remembers from one run to the next.
package prefs

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
)

// mostRecent is how many places are remembered.
const mostRecent = 10

// Prefs is the content of the file.
type Prefs struct {
	Recent []string `json:"recent,omitempty"` // absolute paths and addresses, the latest first
	// Root and Category are where art was last added.
	Root     string              `json:"root,omitempty"`
	Category string              `json:"category,omitempty"`
	AutoBake bool                `json:"autoBake,omitempty"`
	Shipping map[string]Shipping `json:"shipping,omitempty"` // by the place that was shipped
}

// Shipping is how an atlas is made ready to ship, as it was typed.
type Shipping struct {
	Folder  string              `json:"folder"`
	Codecs  []atlasformat.Codec `json:"codecs,omitempty"`
	Linear  bool                `json:"linear,omitempty"`
	Goal    string              `json:"goal,omitempty"` // "quality", "budget", or empty for full size
	Quality string              `json:"quality,omitempty"`
	Budget  string              `json:"budget,omitempty"`
	MaxSize int                 `json:"maxSize,omitempty"`
}

// UsualFile returns where this user's are kept, or "" if there is no such place.
func UsualFile() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "vfx-workbench", "window.json")
}

// Read returns as much as can be read of the file. All of it is a convenience, so
// one that is missing or damaged is no error.
func Read(file string) (p Prefs) {
	data, _ := guarded.Metadata.File(file)
	_ = json.Unmarshal(data, &p)
	return p
}

// Change edits the file as it is now, which keeps what other windows have put there.
func Change(file string, edit func(*Prefs)) error {
	p := Read(file)
	edit(&p)
	data, err := json.MarshalIndent(p, "", "  ")
	if err != nil {
		return err
	}
	return store.WriteFile(context.Background(), file, append(data, '\n'), store.Guard{})
}

// Opened puts a place first among the recent ones.
func (p *Prefs) Opened(place string) {
	others := slices.DeleteFunc(slices.Clone(p.Recent), func(other string) bool { return other == place })
	p.Recent = append([]string{place}, others[:min(len(others), mostRecent-1)]...)
}

// Shipped remembers how a place was shipped.
func (p *Prefs) Shipped(place string, how Shipping) {
	if p.Shipping == nil {
		p.Shipping = map[string]Shipping{}
	}
	p.Shipping[place] = how
}
