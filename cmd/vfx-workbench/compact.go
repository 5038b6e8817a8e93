package main

import (
	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/compact"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

func compactCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compact [PATH] -o ROOT",
		Short: "Trim, dedupe and pack an atlas for shipping",
		Long: `Trims every frame, stores equal frames once, and packs them into the pages that
take the least texture memory. The result loads and draws as the original does.
Keep the original: it is the one to bake into.

For a fraction of that again, --codec also writes each page block-compressed, and
--scale, --quality or --budget stores clips at a lower resolution. They are still
drawn at their own size. A quality of 40 dB is hard to tell from the source, and
35 suits most effects in motion.`,
		Example: `  vfx-workbench compact assets/vfx -o build/vfx
  vfx-workbench compact assets/vfx --codec bc7,bc3,astc --quality 35 -o build/vfx
  vfx-workbench compact assets/vfx/impact.manifest.json --max-size 1024 -o build/vfx`,
	}
	options := compact.Defaults()
	flags := cmd.Flags()
	flags.SortFlags = false
	root := flags.StringP("output", "o", "", "the `ROOT` folder to write to")
	addOptions(cmd, compact.Table, &options)
	cmd.MarkFlagsMutuallyExclusive(string(setting.Scale), string(setting.Quality), string(setting.Budget))
	flags.BoolVar(&options.Force, "force", false, "replace files that compact did not write, but never source art")
	var path pathFlags
	path.register(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *root == "" {
			return usagef("--output is needed; give the folder to write to")
		}
		if err := options.Check(); err != nil {
			return usageError{err}
		}
		entries, err := path.find(cmd.Context(), args)
		if err != nil {
			return err
		}
		printNotices(cmd, "", catalog.PassedOver(entries))
		progress, wipe := showProgress(cmd.ErrOrStderr(), "compacting")
		results, changed, err := compact.Run(cmd.Context(), entries, *root, options, progress)
		wipe()
		if err != nil {
			return err
		}
		return printCompacted(cmd, results, changed)
	}
	return cmd
}
