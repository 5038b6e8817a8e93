package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
)

const pathHelp = `PATH is an atlas folder, a manifest, another tool's sheet metadata, an image with
--grid, a ZIP of an atlas, the http(s) address of such a file, or a folder of
frames. Left out, it is the embedded samples.`

// pathFlags are the flags of every command that takes a PATH.
type pathFlags struct {
	grid  art.Grid
	given func(flag string) bool
}

func (p *pathFlags) register(cmd *cobra.Command) {
	cmd.Args = cobra.MaximumNArgs(1)
	p.given = cmd.Flags().Changed
	cmd.Long += "\n\n" + pathHelp
	cmd.Flags().Var(&p.grid, "grid", "cut a bare image into this many columns and rows")
	cmd.Flags().IntVar(&p.grid.Frames, "frames", 0, "use only the first `N` cells of the grid")
}

func pathOf(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}

func (p *pathFlags) find(ctx context.Context, args []string) ([]catalog.Entry, error) {
	if len(args) == 1 && args[0] == "" {
		return nil, usagef("PATH is empty; give one, or leave it out for the samples")
	}
	if p.given("frames") {
		switch g := p.grid; {
		case !p.given("grid"):
			return nil, usagef("--frames counts the cells of a grid; give --grid too")
		case g.Frames < 1 || (g.Frames-1)/g.Cols >= g.Rows:
			return nil, usagef("--frames is %d; it must be from 1 to the number of cells in %s grid", g.Frames, wording.WithArticle(g.Cols, g.Rows))
		}
	}
	entries, err := catalog.Find(ctx, pathOf(args))
	if p.given("grid") && len(entries) > 0 && entries[0].IsManifest() {
		return nil, usagef("%s says where its own frames are; leave out --grid, which is for a bare image", entries[0].Name)
	}
	for i := range entries {
		entries[i].Grid = p.grid
	}
	return entries, err
}
