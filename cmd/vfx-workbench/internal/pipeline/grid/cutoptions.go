package grid

import (
	"fmt"
	"strconv"
	"strings"
)

// Gap is pixels across and down that belong to no cell.
type Gap struct{ X, Y int }

// Set reads "N" or "X,Y".
func (g *Gap) Set(text string) error {
	x, y, ok := readPair(text, ",")
	if !ok || min(x, y) < 0 {
		return fmt.Errorf("%q is no gap; give from 0 to %d pixels, such as 4, or 4,2 for across and down", text, limits.ImageSide)
	}
	*g = Gap{x, y}
	return nil
}

// String is empty for no gap.
func (g Gap) String() string {
	switch {
	case g == Gap{}:
		return ""
	case g.X == g.Y:
		return strconv.Itoa(g.X)
	}
	return fmt.Sprintf("%d,%d", g.X, g.Y)
}

// Size is a cell's width and height. The zero Size lets the cells fill the sheet.
type Size struct{ W, H int }

// Set reads "WxH", "W,H" or one number for both. Both "0" and "auto" are the zero Size.
func (s *Size) Set(text string) error {
	w, h, ok := readPair(strings.NewReplacer("X", "x", "×", "x", ",", "x").Replace(text), "x")
	if text != "auto" && (!ok || min(w, h) < 1 && (w != 0 || h != 0)) {
		return fmt.Errorf("%q is no cell size; give from 1 to %d pixels a side, such as 64x48, or auto", text, limits.ImageSide)
	}
	*s = Size{w, h}
	return nil
}

// String is empty for the zero Size.
func (s Size) String() string {
	if s == (Size{}) {
		return ""
	}
	return fmt.Sprintf("%dx%d", s.W, s.H)
}

// readPair reads two numbers, or one that stands for both.
func readPair(text, separator string) (x, y int, ok bool) {
	first, second, both := strings.Cut(text, separator)
	if !both {
		second = first
	}
	x, xErr := strconv.Atoi(strings.TrimSpace(first))
	y, yErr := strconv.Atoi(strings.TrimSpace(second))
	return x, y, xErr == nil && yErr == nil && max(x, y) <= limits.ImageSide
}

// Order is the way that frames run through a grid.
type Order string

// ByRows is the zero Order, so that a grid has one spelling.
const (
	ByRows    Order = ""
	ByColumns Order = "columns"
	RowsUp    Order = "rows-up" // the bottom row first
)

// Known is a grid of which only some parts are certain. Its counts are not among them.
type Known struct {
	Grid
	HasSpacing, HasMargin, HasSize, HasOrder bool
}

// Over returns g with the known parts in place of its own.
func (k Known) Over(g Grid) Grid {
	if k.HasSpacing {
		g.Spacing = k.Spacing
	}
	if k.HasMargin {
		g.Margin = k.Margin
	}
	if k.HasSize {
		g.Size = k.Size
	}
	if k.HasOrder {
		g.Order = k.Order
	}
	return g
}

// MeansEven reports whether the grid has no gaps because someone said so.
func (k Known) MeansEven() bool { return k.Even() && (k.HasSpacing || k.HasMargin || k.HasSize) }
