package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
)

const pathHelp = `PATH is an atlas folder, a manifest, another tool's sheet metadata, an image with
--grid or --cell, a ZIP of an atlas, the http(s) address of such a file, a video,
or a folder of frames. Left out, it is the embedded samples.`

// pathFlags are the flags of every command that takes a PATH.
type pathFlags struct {
	grid  grid.Grid
	cut   grid.CutOptions
	given func(flag string) bool
	cmd   *cobra.Command
}

func (p *pathFlags) register(cmd *cobra.Command) {
	cmd.Args = cobra.MaximumNArgs(1)
	p.cmd, p.given = cmd, cmd.Flags().Changed
	cmd.Long += "\n\n" + pathHelp
	cmd.Flags().Var(&p.grid, "grid", "cut a bare image into this many columns and rows")
	cmd.Flags().IntVar(&p.grid.Frames, "frames", 0, "use only the first `N` cells of the grid")
	addCutFlags(&p.cut, cmd.Flags().Func)
}

// addCutFlags adds the flags that go with --grid.
func addCutFlags(o *grid.CutOptions, add func(name, usage string, set func(string) error)) {
	add("cell", "a cell's size as `WxH`, for a sheet that is padded out, or \"auto\"", givenFlag(&o.Size))
	add("spacing", "the pixels between cells, as `N` or X,Y", givenFlag(&o.Spacing))
	add("margin", "the pixels around all the cells, as `N` or X,Y", givenFlag(&o.Margin))
	add("order", "the `WAY` that frames run through the grid: rows or columns", givenFlag(&o.Order))
}

// givenFlag reads a value that stays nil while its flag is left out.
func givenFlag[T any, P interface {
	*T
	Set(string) error
}](value *P) func(string) error {
	return func(text string) error {
		*value = new(T)
		return (*value).Set(text)
	}
}

// cutting returns the first flag given that cuts an image, or "".
func (p *pathFlags) cutting() string {
	for _, flag := range []string{"grid", "cell", "spacing", "margin", "order"} {
		if p.given(flag) {
			return flag
		}
	}
	return ""
}

// settleGrid returns the grid that the flags state together.
func (p *pathFlags) settleGrid() (grid.Grid, error) {
	g := p.cut.Over(p.grid)
	switch cuts := g.Cols > 0 || g.Size != (grid.Size{}); {
	case !cuts && p.given("frames"):
		return g, usagef("--frames counts the cells of a grid; give --grid too, or --cell")
	case !cuts && g != (grid.Grid{}):
		return g, usagef("--spacing, --margin and --order describe a grid; give --grid too, or --cell")
	case p.given("frames") && g.Cols == 0 && g.Frames < 1:
		return g, usagef("--frames is %d; it must be 1 or more", g.Frames)
	case p.given("frames") && g.Cols > 0 && (g.Frames < 1 || (g.Frames-1)/g.Cols >= g.Rows):
		return g, usagef("--frames is %d; it must be from 1 to the number of cells in %s grid", g.Frames, wording.WithArticle(g.Cols, g.Rows))
	}
	return g, nil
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
	g, err := p.settleGrid()
	if err != nil {
		return nil, err
	}
	entries, err := catalog.Find(ctx, pathOf(args))
	if g != (grid.Grid{}) && len(entries) > 0 && entries[0].IsManifest() {
		return nil, usagef("%s says where its own frames are; leave out --%s, which is for a bare image", entries[0].Name, p.cutting())
	}
	for i := range entries {
		entries[i].Grid = g
		printNotices(p.cmd, "", entries[i].Misfits(ctx, p.cut))
	}
	return entries, err
}
