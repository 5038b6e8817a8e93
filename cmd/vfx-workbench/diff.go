package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/diff"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Compare two atlases clip by clip",
		Long: `Says of each clip whether it is the same, changed, added or removed, and how close
a changed one draws to the first, in decibels. A and B may be in any two forms,
such as an atlas and what compact made of it. Each is a PATH.

With --min-quality the command fails if a clip of A is worse in B, is missing
there, or has another canvas or number of frames.`,
		Example: `  vfx-workbench diff assets/vfx build/vfx
  vfx-workbench diff assets/vfx build/vfx --codec bc7 --min-quality 35`,
	}
	var path pathFlags
	var options diff.Options
	var least quality.DB
	path.register(cmd)
	cmd.Args = cobra.ExactArgs(2)
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.Flags().Func("min-quality", "fail below `DB` decibels", func(text string) (err error) {
		least, err = quality.Parse(text)
		return err
	})
	addFlag(cmd, setting.Codec, &options.Codec, codecChoice, "compare B's pages in codec `C`, and A's if it has them (default PNG)")
	cmd.Flags().BoolVar(&options.Linear, "linear", false, "draw both as a renderer that lights in linear space does; blocks made for one imply it")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		sides, err := findSides(cmd.Context(), &path, args)
		if err != nil {
			return err
		}
		progress, wipe := showProgress(cmd.ErrOrStderr(), "comparing")
		report, err := diff.Run(cmd.Context(), sides[0], sides[1], options, progress)
		wipe()
		if err != nil {
			return err
		}
		printNotices(cmd, "", report.Notices)
		err = printReport(cmd, report, *asJSON)
		if err == nil && least > 0 {
			err = report.Below(least)
		}
		return err
	}
	return cmd
}

// findSides gives the grid to whichever side is an image.
func findSides(ctx context.Context, path *pathFlags, args []string) (sides [2][]catalog.Entry, err error) {
	for i, arg := range args {
		if imagefile.IsStill(arg) || !slices.ContainsFunc(args, imagefile.IsStill) || arg == "" {
			sides[i], err = path.find(ctx, args[i:i+1])
		} else {
			sides[i], err = catalog.Find(ctx, arg)
		}
		if err != nil {
			return sides, err
		}
	}
	return sides, nil
}
