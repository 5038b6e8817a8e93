package main

import (
	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/packing"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
)

func unpackCommand() *cobra.Command {
	var path pathFlags
	cmd := &cobra.Command{
		Use:   "unpack [PATH] -o DIR",
		Short: "Write each sprite of an atlas as its own PNG",
		Long: `Writes each sprite as <name>.png, upright and on its original canvas. The frames
of a flipbook are <id>_00.png and so on. Several atlases get a folder each.
A file in DIR that has other pixels is replaced only with --force.`,
		Example: `  vfx-workbench unpack assets/ui/atlas.json -o art/ui
  vfx-workbench unpack fire.png --grid 8x8 -o art/fire`,
	}
	path.register(cmd)
	dir := cmd.Flags().StringP("output", "o", "", "the `DIR` to write to")
	force := cmd.Flags().Bool("force", false, "replace files that differ, but never source art")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *dir == "" {
			return usagef("--output is needed; give the folder to write to")
		}
		entries, err := path.find(cmd.Context(), args)
		if err != nil {
			return err
		}
		progress, wipe := showProgress(cmd.ErrOrStderr(), "unpacking")
		report, err := packing.Unpack(cmd.Context(), entries, *dir, *force, progress)
		wipe()
		if err != nil {
			return err
		}
		return printPacking(cmd, report.Notices, *dir+": "+wording.Count(report.Sprites, "sprite"))
	}
	return cmd
}
