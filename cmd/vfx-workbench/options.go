package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// addOptions gives a command a flag for each option, which sets that option in values. What
// values holds now is shown as the default. The result fills with the flags that are given.
func addOptions[T any](cmd *cobra.Command, table setting.Table[T], values *T) setting.Edits {
	given := setting.Edits{}
	for _, o := range table {
		flags, name, kind := cmd.Flags(), string(o.Name), o.Kind()
		add := flags.Func
		if kind.Switch {
			add = flags.BoolFunc
		}
		usage := o.Usage
		if text := o.Text(*values); text != "" {
			usage += " (default " + text + ")"
		}
		add(name, usage, func(text string) error {
			if text == "" { // more likely a script's unset variable than a wish to turn the option off
				return errors.New("give a value, or leave the flag out")
			}
			if kind.List && given.Has(o.Name) { // a flag that is given again adds to its list
				text = given[o.Name] + "," + text
			}
			if err := o.Set(values, text); err != nil {
				return errors.New(flagWords.Error(err)) // worded now, since pflag copies the message
			}
			given[o.Name] = text
			return nil
		})
		if kind.Choices != nil {
			completeWith(cmd, name, kind.Choices)
		}
	}
	return given
}

// firstGiven returns the first bake option that the edits name, or "".
func firstGiven(edits setting.Edits) setting.Name {
	for _, o := range recipe.Options {
		if edits.Has(o.Name) {
			return o.Name
		}
	}
	return ""
}

// addFlag adds a flag that sets one field, as a row of a table does.
func addFlag[V any](cmd *cobra.Command, name setting.Name, field *V, value func(*V) setting.Value, usage string) {
	addOptions(cmd, setting.Table[V]{{Name: name, Usage: usage, Field: value}}, field)
}

func codecChoice(codec *atlasformat.Codec) setting.Value {
	return setting.Choice(codec, "", blocks.Names()...)
}
