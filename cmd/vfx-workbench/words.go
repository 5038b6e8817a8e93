package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// flagWords words the remedies in messages as flags. A setting's flag has its name.
var flagWords = wording.Vocabulary{
	Prefix:   "--",
	Settings: map[setting.Name]string{setting.Output: "-o"},
	Phrases: map[advice.Phrase]string{
		advice.Spacing:              "--extrude, --padding and --border",
		advice.MaxPageSize:          "--max-size",
		advice.AllowPages:           "give --multi-page",
		advice.StopRotating:         "leave out --rotate",
		advice.RaisePixels:          "raise --max-pixels",
		advice.ChangeFormat:         "choose another --format",
		advice.RenameOrChangeFormat: "rename it or choose another --format",
	},
}

// printNotices writes what a command found or assumed to stderr, each after the prefix.
func printNotices(cmd *cobra.Command, prefix string, notices []advice.Text) {
	for _, notice := range flagWords.Texts(notices) {
		fmt.Fprintln(cmd.ErrOrStderr(), prefix+wording.Printable(notice))
	}
}
