// Package web puts the workbench and the layout editor in a browser: as a small
// read-only server, or as a static site.
package web

import (
	"context"
	"embed"
	"errors"
	"io/fs"
)

//go:embed site
var site embed.FS

// Pages is every file of the site but the atlases, by its path.
type Pages map[string][]byte

// LoadPages returns the pages with their WebAssembly. Unless that was embedded,
// it is built with the user's Go and cached; building is called before a build
// that will take a while.
func LoadPages(ctx context.Context, building func()) (Pages, error) {
	programs, err := compiled(ctx, building)
	if err != nil {
		return nil, err
	}
	source, _ := fs.Sub(site, "site")
	pages := Pages{}
	return pages, errors.Join(pages.add(source), pages.add(programs))
}

func (p Pages) add(fsys fs.FS) error {
	return fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name()[0] != '.' {
			p[name], err = fs.ReadFile(fsys, name)
		}
		return err
	})
}
