package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
)

var codecNames = []atlasformat.Codec{atlasformat.BC7, atlasformat.BC3, atlasformat.ASTC}

// codecFlag adds a flag that takes one codec.
func codecFlag(cmd *cobra.Command, codec *atlasformat.Codec, usage string) {
	cmd.Flags().Func("codec", usage, keyword(codec, codecNames...))
}

// codecList reads codecs with commas between them, and adds those that are new to list.
func codecList(list *[]atlasformat.Codec) func(string) error {
	return func(text string) error {
		for name := range strings.SplitSeq(text, ",") {
			var codec atlasformat.Codec
			if err := keyword(&codec, codecNames...)(strings.TrimSpace(name)); err != nil {
				return err
			}
			if !slices.Contains(*list, codec) {
				*list = append(*list, codec)
			}
		}
		return nil
	}
}

// decibels reads a quality, with or without its unit.
func decibels(q *quality.DB) func(string) error {
	return func(text string) error {
		n, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(strings.ToLower(text), "db")), 64)
		if err != nil || !(n > 0 && n <= 100) {
			return errors.New("give decibels above 0 and up to 100, such as 35")
		}
		*q = quality.DB(n)
		return nil
	}
}

func keyword[T ~string](value *T, words ...T) func(string) error {
	return func(text string) error {
		*value = T(strings.ToLower(strings.ReplaceAll(text, "-", "")))
		if !slices.Contains(words, *value) {
			return fmt.Errorf("choose from %q", words)
		}
		return nil
	}
}
