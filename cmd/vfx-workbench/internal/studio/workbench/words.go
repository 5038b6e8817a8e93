package workbench

import (
	"regexp"
	"unicode"
	"unicode/utf8"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/compact"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Words names the window's controls in the remedies of messages. A setting that
// has no control is named by its flag.
var Words = wording.Vocabulary{
	Prefix:   "--",
	Settings: controlNames(),
	Phrases: map[advice.Phrase]string{
		setting.Baking: "baking with", setting.Rebuild: "rebuild it in", setting.Durations: "the H key",
		setting.BakeAfresh:  "to start afresh, delete it and bake again",
		setting.OwnQuality:  "Own dB",
		setting.SetAdditive: "set Blend to additive",
		setting.SetStraight: "set Alpha to straight", setting.SetPremultiplied: "set Alpha to premult",
	},
}

func controlNames() map[setting.Name]string {
	names := map[setting.Name]string{setting.Output: "Folder", setting.All: "the Bake panel", setting.Remove: "Remove"}
	for _, o := range recipe.Options {
		names[o.Name] = o.Label
	}
	for _, o := range compact.Table {
		names[o.Name] = o.Label
	}
	return names
}

// commandWords is for the checker's findings in a browser, where only a command can mend them.
var commandWords = wording.Vocabulary{Prefix: "--"}

// Sentence gives a message a capital, unless it starts with something like a file's name.
func Sentence(text string) string {
	if !startsWithWord.MatchString(text) {
		return text
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

var startsWithWord = regexp.MustCompile(`^\pL+ `)
