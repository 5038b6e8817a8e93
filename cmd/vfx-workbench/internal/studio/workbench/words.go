package workbench

import (
	"unicode"
	"unicode/utf8"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Words names the window's controls in the remedies of messages. A setting that
// has no control is named by its flag.
var Words = wording.Vocabulary{
	Prefix: "--",
	Settings: map[setting.Name]string{
		setting.Grid: "Grid", setting.Frames: "Frames", setting.Cell: "Cell",
		setting.Spacing: "Spacing", setting.Margin: "Margin", setting.Order: "Order",

		setting.SourceSpace: "Space", setting.Exposure: "Exposure",
		setting.Range: "Range", setting.BlackToAlpha: "Black to alpha", setting.MakeLoop: "Make loop", setting.Resample: "Resample",
		setting.FadeEdges: "Fade edges", setting.Crop: "Crop", setting.Tile: "Tile", setting.Motion: "Motion",

		setting.Loop: "Loop", DirectionOption.Name: "Direction", setting.Blend: "Blend",
		setting.Filter: "Filter", setting.Alpha: "Alpha", setting.Pivot: "Pivot",

		setting.Output: "Folder", setting.MaxSize: "Page", setting.Linear: "Linear host",
		setting.Quality: "Quality", setting.Budget: "Budget",

		setting.All: "the Bake panel", setting.Remove: "Remove",
	},
	Phrases: map[advice.Phrase]string{
		setting.Baking: "baking with", setting.Rebuild: "rebuild it in", setting.Durations: "the H key",
		setting.SetAdditive: "set Blend to additive",
		setting.SetStraight: "set Alpha to straight", setting.SetPremultiplied: "set Alpha to premult",
	},
}

// commandWords is for the checker's findings in a browser, where only a command can mend them.
var commandWords = wording.Vocabulary{Prefix: "--"}

// Sentence gives a message a capital, unless it starts with something like a file's name.
func Sentence(text string) string {
	for _, r := range text {
		if r == ' ' {
			first, size := utf8.DecodeRuneInString(text)
			return string(unicode.ToUpper(first)) + text[size:]
		}
		if !unicode.IsLetter(r) {
			break
		}
	}
	return text
}
