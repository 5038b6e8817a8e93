package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/compact"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

func printCompacted(cmd *cobra.Command, results []compact.Result, changed bool) error {
	var report strings.Builder
	var before, after int64
	for _, r := range results {
		printNotices(cmd, "", r.Notices)
		what := "no frames"
		if r.Frames > 0 {
			what = fmt.Sprintf("%s, %d stored, on %s of %dx%d px", wording.Count(r.Frames, "frame"), r.Stored, wording.Count(r.Pages, "page"), r.PageSize.X, r.PageSize.Y)
		}
		if r.MotionBytes > 0 {
			what += fmt.Sprintf(", with %s of motion vectors", bytesize.Format(r.MotionBytes))
		}
		fmt.Fprintf(&report, "%s: %s; %s\n", wording.Printable(r.Category), what, memoryChange(r.MemoryBefore, r.MemoryAfter))
		printForms(&report, results, r)
		before, after = before+r.MemoryBefore, after+r.MemoryAfter
	}
	if len(results) > 1 {
		fmt.Fprintf(&report, "in all: %s\n", memoryChange(before, after))
		printForms(&report, results, results...)
	}
	if n := len(results); n > 0 && results[n-1].Holds > 0 {
		fmt.Fprintf(&report, "the quality that holds in every form is %v\n", results[n-1].Holds)
	}
	if !changed {
		report.WriteString("no file changed\n")
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), report.String())
	return err
}

func memoryChange(before, after int64) string {
	return fmt.Sprintf("texture memory %s before, %s after%s", bytesize.Format(before), bytesize.Format(after), share(after, before))
}

func share(part, whole int64) string {
	if whole == 0 {
		return ""
	}
	return fmt.Sprintf(" (%.1f%%)", 100*float64(part)/float64(whole))
}

// printForms writes what each form of some atlases costs and, for one, how each clip fared. A clip's
// memory is that of the first codec with mipmaps, as a budget counts it, and its share is of all the atlases.
func printForms(w io.Writer, all []compact.Result, results ...compact.Result) {
	forms := results[0].Forms
	if len(forms) == 0 {
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	defer table.Flush()
	row := func(title, scale, memory string, cell func(form int) string) {
		fmt.Fprintf(table, "  %s\t%s\t%s", title, scale, memory)
		for i := range forms {
			fmt.Fprint(table, "\t", cell(i))
		}
		fmt.Fprintln(table)
	}
	name := func(i int) string { return cmp.Or(string(forms[i].Device), "png") }
	if r := results[0]; len(results) == 1 {
		row("", "scale", "memory", func(i int) string {
			if forms[i].Codec != forms[i].Device {
				return name(i) + " takes " + cmp.Or(string(forms[i].Codec), "png")
			}
			return name(i)
		})
		counted := footprint.Form{Codec: forms[min(1, len(forms)-1)].Device, Mipmaps: true}
		for _, clip := range r.Clips {
			memory := r.MemoryOf(clip, counted)
			row(wording.Printable(clip.ID), fmt.Sprintf("%.2f", clip.Scale), bytesize.Format(memory)+share(memory, compact.TotalMemory(all, counted)),
				func(i int) string { return clip.Quality[i].String() })
		}
	} else {
		row("", "", "", name)
	}
	var before int64
	for _, r := range results {
		before += r.MemoryBefore
	}
	memory := func(form int, mipmaps bool) int64 {
		return compact.TotalMemory(results, footprint.Form{Codec: forms[form].Device, Mipmaps: mipmaps})
	}
	row("memory", "", "", func(i int) string { return bytesize.Format(memory(i, false)) + share(memory(i, false), before) })
	row("with mipmaps", "", "", func(i int) string { return bytesize.Format(memory(i, true)) })
	row("files", "", "", func(i int) string { return bytesize.Format(compact.TotalFiles(results, i)) })
}
