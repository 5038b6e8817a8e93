// Samplegen draws the sample atlases that data/vfx/atlas embeds.
//
//	samplegen -o ROOT
//
// An effect is a pure function from time to a picture. It paints light and
// smoke on a [canvas] with three tools: a function per pixel, a stroke along a
// path, or a lit volume. All randomness is hashed from fixed seeds, so a frame
// can be drawn alone and the output does not depend on the number of cores.
package main

import (
	"flag"
	"fmt"
	"os"
)

func main() {
	root := flag.String("o", "", "atlas root to write")
	flag.Parse()
	if *root == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := generate(*root); err != nil {
		fmt.Fprintln(os.Stderr, "samplegen:", err)
		os.Exit(1)
	}
}

func generate(root string) error {
	for _, category := range catalog {
		for _, e := range category.effects {
			if err := e.write(root, category.name); err != nil {
				return err
			}
		}
	}
	return nil
}
