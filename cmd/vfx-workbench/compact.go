package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/compact"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

func init() { commands = append(commands, compactCommand) }

func compactCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compact [PATH] -o ROOT",
		Short: "Trim, dedupe and pack an atlas for shipping",
		Long: `Trims every frame, stores equal frames once, and packs them into the pages that
take the least texture memory. The result loads and draws as the original does.
Keep the original: it is the one to bake into.`,
		Example: `  vfx-workbench compact assets/vfx -o build/vfx
  vfx-workbench compact assets/vfx/impact.manifest.json --max-size 1024 -o build/vfx`,
	}
	options := compact.Defaults()
	flags := cmd.Flags()
	flags.SortFlags = false
	root := flags.StringP("output", "o", "", "the `ROOT` folder to write to")
	flags.Var((*sizeFlag)(&options.MaxSize), "max-size", "the largest page")
	flags.IntVar(&options.MipLevels, "mip-levels", options.MipLevels, "align frames for `N` mipmap levels; 0 packs tightest")
	flags.BoolVar(&options.Smallest, "smallest", false, "compress a few percent better, in several times as long")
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
		progress, wipe := showProgress(cmd.ErrOrStderr(), "compacting")
		results, changed, err := compact.Run(cmd.Context(), entries, *root, options, progress)
		if wipe(); err != nil {
			return err
		}
		return printCompacted(cmd, results, changed)
	}
	return cmd
}

func printCompacted(cmd *cobra.Command, results []compact.Result, changed bool) error {
	var report strings.Builder
	var before, after int64
	for _, r := range results {
		printNotices(cmd, "", r.Notices)
		what := "no frames"
		if r.Frames > 0 {
			what = fmt.Sprintf("%s, %d stored, on %s of %dx%d px", wording.Count(r.Frames, "frame"), r.Stored, wording.Count(r.Pages, "page"), r.PageSize.X, r.PageSize.Y)
		}
		fmt.Fprintf(&report, "%s: %s; %s\n", wording.Printable(r.Category), what, memoryChange(r.MemoryBefore, r.MemoryAfter))
		before, after = before+r.MemoryBefore, after+r.MemoryAfter
	}
	if len(results) > 1 {
		fmt.Fprintf(&report, "in all: %s\n", memoryChange(before, after))
	}
	if !changed {
		report.WriteString("no file changed\n")
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), report.String())
	return err
}

func memoryChange(before, after int64) string {
	text := fmt.Sprintf("texture memory %s before, %s after", bytesize.Format(before), bytesize.Format(after))
	if before > 0 {
		text += fmt.Sprintf(" (%.1f%%)", 100*float64(after)/float64(before))
	}
	return text
}
