package grid

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

var limits = atlasformat.Limits{}.WithDefaults()

// Grid cuts a sheet into cells, from the top left. The zero Grid stands for none.
type Grid struct {
	Cols, Rows int // both 0 for as many cells of Size as the art takes up
	Frames     int // the cells in use; 0 for all

	Spacing Gap   `json:",omitzero"` // between cells
	Margin  Gap   `json:",omitzero"` // around them all
	Size    Size  `json:",omitzero"` // of a cell, on a sheet that goes on past the last
	Order   Order `json:",omitzero"`
}

// Set reads the columns and rows from "CxR".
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

// Check reports what is wrong with the grid itself, whatever it is laid over.
func (g Grid) Check() error {
	switch {
	case (g.Cols != 0 || g.Rows != 0) && (g.Cols < 1 || g.Rows < 1 || g.Cols > limits.Frames/g.Rows):
		return fmt.Errorf("the grid is %dx%d; it must have from 1 to %d cells", g.Cols, g.Rows, limits.Frames)
	case min(g.Spacing.X, g.Spacing.Y, g.Margin.X, g.Margin.Y, g.Size.W, g.Size.H) < 0:
		return errors.New("the grid has a gap or a cell of under 0 px; give 0 or more")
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

func (g Grid) axes(m texel.Image) (across, down axis) {
	return axis{m.Width, g.Cols, g.Spacing.X, g.Margin.X, g.Size.W}, axis{m.Height, g.Rows, g.Spacing.Y, g.Margin.Y, g.Size.H}
}

func (g Grid) place(i int) (col, row int) {
	switch g.Order {
	case ByColumns:
		return i / g.Rows, i % g.Rows
	case RowsUp:
		return i % g.Cols, g.Rows - 1 - i/g.Cols
	}
	return i % g.Cols, i / g.Cols
}

// Cell returns cell i of m. Where cells are not whole pixels, their edges are rounded.
func (g Grid) Cell(m texel.Image, i int) (r image.Rectangle) {
	col, row := g.place(i)
	across, down := g.axes(m)
	r.Min.X, r.Max.X = across.bounds(col)
	r.Min.Y, r.Max.Y = down.bounds(row)
	return r
}

// CellSize returns the size of the largest cell of m.
func (g Grid) CellSize(m texel.Image) image.Point {
	across, down := g.axes(m)
	return image.Pt(across.largest(), down.largest())
}

// Whole reports whether the cells of m are whole pixels.
func (g Grid) Whole(m texel.Image) bool {
	across, down := g.axes(m)
	return across.whole() && down.whole()
}

// Even reports whether the cells cover all of a sheet.
func (g Grid) Even() bool { return g.Spacing == Gap{} && g.Margin == Gap{} && g.Size == Size{} }

// Fit returns the grid with its columns and rows counted, if only its cells' size
// was known. It refuses one that the sheet in that file cannot hold. Without
// pixels, m is taken to have art in every cell.
func (g Grid) Fit(m texel.Image, alpha atlasformat.Alpha, file string) (Grid, error) {
	counted := g.Cols == 0 && min(g.Size.W, g.Size.H) > 0
	if across, down := g.axes(m); counted {
		g.Cols, g.Rows = across.capacity(), down.capacity()
	}
	g.Cols, g.Rows = max(g.Cols, 1), max(g.Rows, 1)
	if across, down := g.axes(m); !across.fits() || !down.fits() {
		remedy := "give fewer columns or rows"
		if !g.Even() {
			remedy = "give fewer columns or rows, or smaller cells or gaps"
		}
		return g, advice.Errorf("%s is %dx%d px, too small for %s; %s", file, m.Width, m.Height, g.Describe(), remedy)
	}
	if counted && m.Pix != nil {
		g = g.withoutPadding(m, alpha)
	}
	if counted && g.Cols > limits.Frames/g.Rows {
		return g, advice.Errorf("%s has %d cells of %s px, over the limit of %d frames; give a larger %s",
			file, g.Cols*g.Rows, g.Size, limits.Frames, setting.Cell)
	}
	return g, nil
}

// withoutPadding drops the columns and rows past the art, which would play as blank frames.
func (g Grid) withoutPadding(m texel.Image, alpha atlasformat.Alpha) Grid {
	var backdrop frame.Backdrop
	backdrop.Add(m, g.Cell(m, 0))
	last := frame.Visible(m, image.Rect(0, 0, m.Width, m.Height), alpha, backdrop.Blend()).Max
	reached := func(a axis, end int) int { return min(max((end-1-a.margin)/(a.cell+a.spacing)+1, 1), a.count) }
	across, down := g.axes(m)
	g.Cols, g.Rows = reached(across, last.X), reached(down, last.Y)
	return g
}

// options says what to give for all but the counts. It is empty for a plain grid, and otherwise starts with a space.
func (g Grid) options() (text advice.Text) {
	names := []setting.Name{setting.Cell, setting.Spacing, setting.Margin, setting.Order}
	for i, value := range []string{g.Size.String(), g.Spacing.String(), g.Margin.String(), string(g.Order)} {
		if value != "" {
			text = advice.Textf("%s %s %s", text, names[i], value)
		}
	}
	return text
}

// Describe gives "a 6x5 grid", and any options that go with it.
func (g Grid) Describe() advice.Text {
	if g.Even() && g.Order == ByRows {
		return advice.Textf("%s grid", wording.WithArticle(g.Cols, g.Rows))
	}
	return advice.Textf("%s grid with%s", wording.WithArticle(g.Cols, g.Rows), g.options())
}

// Settings says what to give to get this grid.
func (g Grid) Settings() advice.Text {
	return advice.Textf("%s %s%s", setting.Grid, g.String(), g.options())
}

// Used returns the number of cells up to the last that shows when drawn that way.
func (g Grid) Used(m texel.Image, alpha atlasformat.Alpha, blend atlasformat.Blend) int {
	n := g.Cols * g.Rows
	for n > 0 && frame.Visible(m, g.Cell(m, n-1), alpha, blend).Empty() {
		n--
	}
	return n
}
