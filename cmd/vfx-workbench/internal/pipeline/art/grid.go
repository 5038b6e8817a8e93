package art

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// Grid cuts a sheet into cells, row by row from the top left. The zero Grid
// stands for none.
type Grid struct {
	Cols, Rows int
	Frames     int // the cells in use; 0 for all
}

// Set reads the columns and rows from "CxR". With String and Type it makes a
// Grid a flag.
func (g *Grid) Set(text string) error {
	cols, rows, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(text), "x")
	c, colsErr := strconv.Atoi(cols)
	r, rowsErr := strconv.Atoi(rows)
	if colsErr != nil || rowsErr != nil || c < 1 || r < 1 {
		return fmt.Errorf("%q is no grid; give columns and rows, such as 6x5", text)
	}
	g.Cols, g.Rows = c, r
	return nil
}

func (g *Grid) String() string {
	if g.Cols == 0 {
		return ""
	}
	return fmt.Sprintf("%dx%d", g.Cols, g.Rows)
}

// Type names the flag's value in help.
func (g *Grid) Type() string { return "CxR" }

// Check reports what is wrong with the grid itself, whatever it is laid over.
func (g Grid) Check() error {
	switch {
	case (g.Cols != 0 || g.Rows != 0) && (g.Cols < 1 || g.Rows < 1 || g.Cols > limits.Frames/g.Rows):
		return fmt.Errorf("the grid is %dx%d; it must have from 1 to %d cells", g.Cols, g.Rows, limits.Frames)
	case g.Frames < 0 || g.Cols > 0 && g.Frames > g.Cols*g.Rows:
		return fmt.Errorf("the frame count is %d; it must be from 1 to the number of cells in the grid", g.Frames)
	}
	return nil
}

// Squarest returns the grid nearest to a square that holds n cells.
func Squarest(n int) Grid {
	cols := int(math.Ceil(math.Sqrt(float64(n))))
	return Grid{Cols: cols, Rows: (n + cols - 1) / cols}
}

// Cell returns cell i of m. Where cells are not whole pixels, their edges are rounded.
func (g Grid) Cell(m Image, i int) image.Rectangle {
	col, row := i%g.Cols, i/g.Cols
	return image.Rect(cut(col, g.Cols, m.Width), cut(row, g.Rows, m.Height), cut(col+1, g.Cols, m.Width), cut(row+1, g.Rows, m.Height))
}

// CellSize returns the size of the largest cell of m.
func (g Grid) CellSize(m Image) image.Point {
	return image.Pt((m.Width+g.Cols-1)/g.Cols, (m.Height+g.Rows-1)/g.Rows)
}

func cut(i, cells, size int) int { return (2*i*size + cells) / (2 * cells) }

// Used returns the number of cells up to the last that shows when drawn that way.
func (g Grid) Used(m Image, alpha atlasformat.Alpha, blend atlasformat.Blend) int {
	n := g.Cols * g.Rows
	for n > 0 && Visible(m, g.Cell(m, n-1), alpha, blend).Empty() {
		n--
	}
	return n
}
