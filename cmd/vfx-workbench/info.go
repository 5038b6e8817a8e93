package main

import (
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/info"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/rehearsal"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

func infoCommand() *cobra.Command {
	var path pathFlags
	cmd := &cobra.Command{
		Use:     "info [PATH]",
		Short:   "List atlases, their texture memory, their clips and the effects",
		Long:    "Loads each atlas, and lists its texture array and its clips. Then come the effects of the folder.",
		Example: "  vfx-workbench info assets/vfx --json",
	}
	path.register(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		entries, err := path.find(cmd.Context(), args)
		if err != nil {
			return err
		}
		atlases, err := info.Load(cmd.Context(), entries)
		if err != nil {
			return err
		}
		effects, err := rehearsal.Load(cmd.Context(), catalog.EffectsOf(entries), atlases)
		if err != nil {
			return err
		}
		printNotices(cmd, "", catalog.PassedOver(entries))
		printWarnings(cmd, atlases)
		for _, atlas := range atlases {
			if atlas.Codec != "" {
				printNotices(cmd, "", []advice.Text{advice.Textf("%s lacks PNG pages, so it was read in %s", atlas.File, atlas.Codec)})
			}
		}
		return printReport(cmd, info.Describe(atlases, effects), *asJSON)
	}
	return cmd
}

// printWarnings passes on what had to be guessed or overlooked to read the atlases.
func printWarnings(cmd *cobra.Command, atlases []*loader.Atlas) {
	for _, atlas := range atlases {
		printNotices(cmd, "", catalog.Warnings(atlas))
	}
}

// printReport prints it for people, or else as JSON.
func printReport(cmd *cobra.Command, report interface{ Print(io.Writer) error }, asJSON bool) error {
	if !asJSON {
		return report.Print(cmd.OutOrStdout())
	}
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(report)
}
