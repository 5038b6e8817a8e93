package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
)

const pathHelp = `PATH is an atlas folder, a manifest, an effects file, another tool's sheet metadata,
an image with --grid or --cell, a ZIP of an atlas, the http(s) address of such a
file, a video, or a folder of frames. Left out, it is the embedded samples.`

// pathFlags are the flags of every command that takes a PATH.
type pathFlags struct {
	cut   recipe.Recipe
	given setting.Edits
	cmd   *cobra.Command
}

func (p *pathFlags) register(cmd *cobra.Command) {
	cmd.Args = cobra.MaximumNArgs(1)
	p.cmd = cmd
	cmd.Long += "\n\n" + pathHelp
	p.given = addOptions(cmd, recipe.Options.In(recipe.Cutting), &p.cut)
}

// settleGrid returns the grid that the flags state together.
func (p *pathFlags) settleGrid() (grid.Grid, error) {
	g := p.cut.Cut()
	switch cuts := g.Cols > 0 || g.Size != (grid.Size{}); {
	case !cuts && g.Frames > 0:
		return g, usagef("--frames counts the cells of a grid; give --grid too, or --cell")
	case !cuts && g != (grid.Grid{}):
		return g, usagef("--spacing, --margin and --order describe a grid; give --grid too, or --cell")
	case g.Cols > 0 && g.Frames > 0 && (g.Frames-1)/g.Cols >= g.Rows:
		return g, usagef("--frames is %d; it must be from 1 to the number of cells in %s grid", g.Frames, wording.WithArticle(g.Cols, g.Rows))
	}
	return g, nil
}

// pathOf returns "" if the PATH was left out.
func pathOf(args []string) string { return cmp.Or(args...) }

func (p *pathFlags) find(ctx context.Context, args []string) ([]catalog.Entry, error) {
	if len(args) == 1 && args[0] == "" {
		return nil, usagef("PATH is empty; give one, or leave it out for the samples")
	}
	g, err := p.settleGrid()
	if err != nil {
		return nil, err
	}
	entries, err := catalog.Find(ctx, pathOf(args))
	if g != (grid.Grid{}) && len(entries) > 0 && entries[0].IsManifest() {
		return nil, usagef("%s says where its own frames are; leave out %s, which is for a bare image", entries[0].Name, firstGiven(p.given))
	}
	for i := range entries {
		entries[i].Grid = g
		if !recipe.Known(g, p.given).MeansEven() {
			printNotices(p.cmd, "", entries[i].Misfits(ctx))
		}
	}
	return entries, err
}
