package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/check"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

func checkCommand() *cobra.Command {
	var path pathFlags
	options := check.Options{Words: flagWords}
	cmd := &cobra.Command{
		Use:   "check [PATH]",
		Short: "Find what will not load, is over budget or will look wrong",
		Long: `Reports every finding with its file, clip, frame and remedy. An error fails the
check, and with --strict so does a warning. A layer turns rules off for itself
with "ignore": ["cut-off"] in the manifest.`,
		Example: "  vfx-workbench check assets/vfx --strict --max-memory 64MiB --ignore webgl2-limit",
	}
	path.register(cmd)
	flags := cmd.Flags()
	asJSON := flags.Bool("json", false, "print JSON")
	strict := flags.Bool("strict", false, "fail on warnings too")
	flags.StringSliceVar(&options.Ignore, "ignore", nil, "turn these `RULES` off, separated by commas")
	addFlag(cmd, "max-memory", &options.MaxMemory, setting.Memory, "the budget for all texture arrays together, as a `SIZE` such as 64MiB")
	addFlag(cmd, setting.Codec, &options.Memory.Codec, codecChoice, "load and count only what a device with codec `C` would; the art is then not judged")
	flags.BoolVar(&options.Memory.Mipmaps, "mipmaps", false, "count the memory of mipmaps too")
	addFlag(cmd, setting.MaxSize, &options.MaxSize, setting.Size, "the budget for an image, as `WxH` or one number for both")
	cmd.Long += "\n\nThe rules that can be turned off:"
	for names := range slices.Chunk(check.Optional(), 5) {
		cmd.Long += "\n  " + strings.Join(names, "  ")
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		for _, name := range options.Ignore {
			if err := check.CanIgnore(name); err != nil {
				return usagef("--ignore: %w", err)
			}
		}
		report, err := checkPath(cmd, &path, args, options)
		if err != nil {
			return err
		}
		err = printReport(cmd, report, *asJSON)
		if err == nil && !report.Passed(*strict) {
			err = fmt.Errorf("the check failed with %s", report.Summary())
		}
		return err
	}
	return cmd
}

func checkPath(cmd *cobra.Command, path *pathFlags, args []string, options check.Options) (check.Report, error) {
	entries, err := path.find(cmd.Context(), args)
	switch {
	case errors.As(err, new(usageError)):
		return check.Report{}, err
	case err != nil:
		return check.NoAtlas(pathOf(args), options.Words.Error(err)), nil
	}
	printNotices(cmd, "", catalog.PassedOver(entries))
	progress, wipe := showProgress(cmd.ErrOrStderr(), "checking")
	defer wipe()
	return check.Run(cmd.Context(), entries, options, progress)
}
