package main

import (
	"fmt"
	"image"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// memoryFlag is a number of bytes.
type memoryFlag int64

func (m *memoryFlag) Set(text string) error {
	n, err := setting.Memory(text)
	*m = memoryFlag(n)
	return err
}

func (m *memoryFlag) String() string { return strconv.FormatInt(int64(*m), 10) }

// Type names the flag's value in help.
func (m *memoryFlag) Type() string { return "SIZE" }

// sizeFlag is a width and a height in pixels.
type sizeFlag image.Point

func (s *sizeFlag) Set(text string) error {
	size, err := setting.Size(text)
	*s = sizeFlag(size)
	return err
}

func (s *sizeFlag) String() string {
	if *s == (sizeFlag{}) {
		return ""
	}
	return fmt.Sprintf("%dx%d", s.X, s.Y)
}

// Type names the flag's value in help.
func (s *sizeFlag) Type() string { return "WxH" }

// codecFlag adds a flag that takes one codec.
func codecFlag(cmd *cobra.Command, codec *atlasformat.Codec, usage string) {
	choice := func(codec *atlasformat.Codec) setting.Value { return setting.Choice(codec, "", blocks.Names()...) }
	addOptions(cmd, setting.Table[atlasformat.Codec]{{Name: setting.Codec, Usage: usage, Field: choice}}, codec)
}
