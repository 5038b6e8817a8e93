package main

import (
	"errors"
	"image"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/chooser"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/host"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/views"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
)

func windowCommand() *cobra.Command {
	var path pathFlags
	cmd := &cobra.Command{
		Use:   "vfx-workbench [PATH]",
		Short: "Preview, bake, check and pack VFX flipbooks",
		Long:  "With no command, opens the workbench on PATH, and reloads whenever its files are\nsaved. Press ? in the window for the keys.",
		Example: `  vfx-workbench
  vfx-workbench assets/vfx
  vfx-workbench explosion.png --grid 6x5`,
		SuggestionsMinimumDistance: 2,
	}
	path.register(cmd)
	size := image.Pt(1280, 720)
	addFlag(cmd, "window", &size, setting.Size, "the window's size, as `WxH`")
	scale := cmd.Flags().Float32("ui-scale", 0, "the size of text and controls, such as 2 (default: the monitor's)")
	picture := cmd.Flags().String("picture", "", "an image `file` to show behind the effects")
	controls := cmd.Flags().String("list-controls", "", "keep each control's name and place in this JSON `file`, for tests")
	cmd.Flags().Lookup("list-controls").Hidden = true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if min(size.X, size.Y) < 200 || max(size.X, size.Y) > 16384 {
			return usagef("--window is %dx%d; give a width and a height from 200 to 16384, such as 1280x720", size.X, size.Y)
		}
		if *scale != 0 && !(*scale >= 0.5 && *scale <= 4) {
			return usagef("--ui-scale is %g; it must be from 0.5 to 4", *scale)
		}
		var entries []catalog.Entry
		var err error
		later := catalog.Downloads(pathOf(args)) && len(path.given) == 0 // the window shows the wait
		if !later {
			entries, err = path.find(cmd.Context(), args)
		}
		near := cmd.SuggestionsFor(pathOf(args))
		if pathOf(args) == "version" {
			near = []string{"--version"}
		}
		if errors.Is(err, fs.ErrNotExist) && len(near) > 0 {
			return usagef("%q is no command and no file; did you mean %s?", args[0], near[0])
		}
		if err != nil {
			return err
		}
		options := host.Options{Width: size.X, Height: size.Y, Scale: *scale}
		return host.Run(cmd.Context(), options, func(window input.Window) (input.Program, error) {
			w := workbench.New(window.Wake)
			w.Chooser = chooser.System()
			w.Remember(prefs.UsualFile())
			if len(args) == 0 {
				w.Resume()
			} else {
				w.Show(args[0], entries)
			}
			if later {
				w.Open(pathOf(args))
			}
			if *picture != "" {
				w.LoadPicture(*picture)
			}
			app, err := views.New(w, window.Clipboard)
			app.ControlsFile = *controls
			return app, err
		})
	}
	return cmd
}
