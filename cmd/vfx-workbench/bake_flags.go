package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
)

// bakeOptions adds the flags that shape and tune a layer, and returns their names.
func bakeOptions(cmd *cobra.Command, req *bake.Request) (names []string) {
	flags := cmd.Flags()
	add := func(name, usage string, set func(string) error) {
		names = append(names, name)
		flags.Func(name, usage, set)
	}
	toggle := func(name, usage string, value **bool) {
		names = append(names, name)
		flags.BoolFunc(name, usage, func(text string) error {
			on, err := strconv.ParseBool(text)
			*value = &on
			return err
		})
	}
	add("source-space", "`SPACE` is linear or srgb; auto takes EXR for linear, and all else for sRGB", givenFlag(&req.Space))
	add("exposure", "double the light `STOPS` times, or halve it if that is below 0; 0 is off", func(text string) (err error) {
		req.Exposure = new(0.0)
		if *req.Exposure, err = strconv.ParseFloat(text, 64); err != nil {
			return errors.New("give a number of stops, such as -1.5")
		}
		return nil
	})
	add("grid", "a sheet's columns and rows as `CxR`; found from its pixels if left out", req.Grid.Set)
	addCutFlags(&req.Cut, add)
	add("frames", "keep only the first `N` frames, or \"all\"", countOr("all", &req.Grid.Frames))
	add("range", "keep frames `A-B`, counted from 0 and both included, or \"all\"", func(text string) error {
		req.Steps.Range = new(reel.Range)
		return req.Steps.Range.Set(text)
	})
	toggle("black-to-alpha", "make the black behind the art transparent", &req.Steps.BlackToAlpha)
	add("make-loop", "blend the last `N` frames into the first, so that the clip has no seam; 0 is off", amountOrOff(&req.Steps.MakeLoop))
	add("resample", "keep `N` frames, evenly spread, at the same speed; 0 is off", amountOrOff(&req.Steps.Resample))
	add("fade-edges", "fade to nothing over the outer `PX` pixels; 0 is off", amountOrOff(&req.Steps.FadeEdges))
	add("tile", "resize frames to `PX` a side, or \"source\"", countOr("source", &req.Tile))
	toggle("crop", "cut the frames to the bounds that they share", &req.Crop)
	toggle("motion", "add motion vectors, for smooth slow motion; with --resample they are fitted to the dropped frames", &req.Steps.Motion)
	toggle("smallest", "compress a few percent better, in several times as long", &req.Smallest)
	add("fps", "the source plays `F` frames a second, in place of any timing in the art", func(text string) (err error) {
		if req.FPS, err = strconv.ParseFloat(text, 64); err != nil || req.FPS <= 0 {
			return errors.New("give a number above 0")
		}
		return nil
	})
	add("loop", "`MODE` is oneshot, loop or parameterized", keyword(&req.LoopMode, atlasformat.OneShot, atlasformat.Loop, atlasformat.Parameterized))
	add("direction", "`ORDER` is forward, reverse or pingpong", keyword(&req.Direction, atlasformat.Forward, atlasformat.Reverse, atlasformat.PingPong))
	add("blend", "`MODE` is alpha or additive", keyword(&req.Blend, atlasformat.BlendAlpha, atlasformat.BlendAdditive))
	add("filter", "`MODE` is linear, or nearest for pixel art", keyword(&req.Filter, atlasformat.FilterLinear, atlasformat.FilterNearest))
	add("alpha", "what the art holds: `MODE` is straight or premultiplied", keyword(&req.Alpha, atlasformat.Straight, atlasformat.Premultiplied))
	add("pivot", "the pivot as `X,Y` in pixels of a source frame", func(text string) error {
		left, right, _ := strings.Cut(text, ",")
		x, xErr := strconv.ParseFloat(strings.TrimSpace(left), 64)
		y, yErr := strconv.ParseFloat(strings.TrimSpace(right), 64)
		if xErr != nil || yErr != nil {
			return errors.New("give pixels from the top left, such as 64,120")
		}
		req.Pivot = &atlasformat.Point{X: x, Y: y}
		return nil
	})
	return names
}

// countOr reads a number above 0, or the word that drops an earlier one.
func countOr(word string, n *int) func(string) error {
	return func(text string) (err error) {
		if text == word {
			*n = bake.AsSource
		} else if *n, err = strconv.Atoi(text); err != nil || *n < 1 {
			return fmt.Errorf("give a whole number above 0, or %q", word)
		}
		return nil
	}
}

// amountOrOff reads the number of a step, which 0 turns off.
func amountOrOff(amount **int) func(string) error {
	return func(text string) (err error) {
		if *amount = new(0); text == reel.Off || text == "all" {
			return nil
		}
		if **amount, err = strconv.Atoi(text); err != nil || **amount < 0 {
			return errors.New("give a whole number, or 0 to turn the step off")
		}
		return nil
	}
}

func keyword[T ~string](value *T, words ...T) func(string) error {
	return func(text string) error {
		if *value = T(strings.ToLower(strings.ReplaceAll(text, "-", ""))); !slices.Contains(words, *value) {
			return fmt.Errorf("choose from %q", words)
		}
		return nil
	}
}
