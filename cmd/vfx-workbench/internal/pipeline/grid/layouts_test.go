package grid

import (
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"math"
	"math/bits"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// laidOut returns a sheet of frames, which have one size. A grid with a Size is padded to powers of two.
func laidOut(frames []texel.Image, g Grid) texel.Image {
	side := func(n, cell, spacing, margin int) int {
		size := n*cell + (n-1)*spacing + 2*margin
		if g.Size != (Size{}) {
			return 1 << bits.Len(uint(size-1))
		}
		return size
	}
	m := texel.NewImage(side(g.Cols, frames[0].Width, g.Spacing.X, g.Margin.X), side(g.Rows, frames[0].Height, g.Spacing.Y, g.Margin.Y))
	for i, frame := range frames {
		col, row := g.place(i)
		at := image.Pt(g.Margin.X+col*(frame.Width+g.Spacing.X), g.Margin.Y+row*(frame.Height+g.Spacing.Y))
		m.Copy(image.Rect(0, 0, frame.Width, frame.Height).Add(at), frame, image.Point{})
	}
	return m
}

// playsAlike reports whether got gives the same frames as want, each at the same
// place to within a hundredth of a cell. Clear space around them may differ.
func playsAlike(m texel.Image, want, got Grid) bool {
	used := want.Used(m, atlasformat.Straight, atlasformat.BlendAlpha)
	if got.Used(m, atlasformat.Straight, atlasformat.BlendAlpha) != used {
		return false
	}
	var shifts image.Rectangle
	for i := range used {
		a, b := want.Cell(m, i), got.Cell(m, i)
		if !a.Overlaps(b) {
			return false
		}
		shift := a.Min.Sub(b.Min)
		shifts = shifts.Union(image.Rectangle{shift, shift.Add(image.Pt(1, 1))})
	}
	size := want.CellSize(m)
	return 100*(shifts.Dx()-1) <= size.X && 100*(shifts.Dy()-1) <= size.Y
}

// tally counts, for each kind of sheet, those found, asked about and found wrongly.
type tally map[string]*struct{ found, asked, guessed, wrong int }

func (c tally) try(t *testing.T, kind, name string, frames []texel.Image, g Grid) {
	if c[kind] == nil {
		c[kind] = &struct{ found, asked, guessed, wrong int }{}
	}
	m := laidOut(frames, g)
	got := Find(m, "", Known{})
	switch right := playsAlike(m, g, got.Grid); {
	case !got.Sure:
		if c[kind].asked++; right {
			c[kind].guessed++
		}
	case right:
		c[kind].found++
	default:
		c[kind].wrong++
		t.Errorf("%s, %s of %v px: %s was taken for %s", kind, name, g.CellSize(m), g.Settings(), got.Grid.Settings())
	}
}

func (c tally) report(t *testing.T, leastShare float64) {
	var found, all int
	for _, kind := range slices.Sorted(maps.Keys(c)) {
		n := c[kind]
		t.Logf("%-10s %3d found, %3d asked (%d with the right guess), %d wrong", kind, n.found, n.asked, n.guessed, n.wrong)
		found, all = found+n.found, all+n.found+n.asked+n.wrong
	}
	assert.GreaterOrEqual(t, float64(found)/float64(all), leastShare)
}

// tryLayouts lays one effect out in each way that tools do.
func (c tally) tryLayouts(t *testing.T, name string, frames []texel.Image, random *rand.Rand) {
	pick := func(among ...int) int { return among[random.IntN(len(among))] }
	gap := func() Gap { n := pick(1, 2, 2, 3, 4, 4, 8); return Gap{n, n} }
	grid := func() Grid {
		cols := min(pick(3, 4, 5, 6, 8, 16), len(frames))
		return Grid{Cols: cols, Rows: (len(frames) + cols - 1) / cols}
	}
	c.try(t, "even", name, frames, grid())
	c.try(t, "spacing", name, frames, with(Grid{Spacing: gap()}, grid()))
	c.try(t, "margin", name, frames, with(Grid{Margin: gap()}, grid()))
	both := gap()
	c.try(t, "both", name, frames, with(Grid{Spacing: both, Margin: both}, grid()))
	c.try(t, "padded", name, frames, with(Grid{Size: Size{frames[0].Width, frames[0].Height}}, grid()))
	// This one is two runs of six, so in two columns its frames follow better by rows.
	ambiguous := name == "tank_explosion"
	if g := grid(); min(g.Cols, g.Rows) > 1 && len(frames) > 4 && !ambiguous {
		c.try(t, "columns", name, frames, Grid{Cols: g.Rows, Rows: g.Cols, Order: ByColumns})
	}
}

// drawn returns frames of hard-edged blobs. Shape gives their centres and radii at a moment from 0 to 1, as shares of the cell.
func drawn(n, width, height int, shape func(t float64) [][3]float64) (frames []texel.Image) {
	for i := range n {
		m := texel.NewImage(width, height)
		for _, blob := range shape(float64(i) / float64(n-1)) {
			for y := range height {
				for x := range width {
					if math.Hypot((float64(x)+0.5)/float64(width)-blob[0], (float64(y)+0.5)/float64(height)-blob[1]) < blob[2] {
						copy(m.Row(y, x, x+1), []byte{255, 128, 0, 255})
					}
				}
			}
		}
		frames = append(frames, m)
	}
	return frames
}

// burst returns blobs that fly from a point, up to reach from it, and shrink.
func burst(random *rand.Rand, y, reach float64) func(float64) [][3]float64 {
	turn, count := random.Float64(), 3+random.IntN(5)
	return func(t float64) (blobs [][3]float64) {
		for i := range count {
			sin, cos := math.Sincos(2 * math.Pi * (turn + (float64(i)+0.3*random.Float64())/float64(count)))
			radius := 0.2 - 0.11*t
			blobs = append(blobs, [3]float64{0.5 + cos*t*(reach-radius), y + sin*t*(min(reach, 1-y)-radius), radius})
		}
		return blobs
	}
}

func TestDrawnSheetsAreFoundOrAskedAbout(t *testing.T) {
	corpus.Long(t)
	random, c := rand.New(rand.NewPCG(1, 2)), tally{}
	pick := func(among ...int) int { return among[random.IntN(len(among))] }
	for i := range 40 {
		height := pick(16, 16, 24, 32, 32, 40, 48, 64)
		width, n := height+pick(0, 0, 0, -2, 2, -4, 4, 7), 4+random.IntN(9)
		name, strip := fmt.Sprint("effect ", i), Grid{Cols: n, Rows: 1}
		c.try(t, "strip", name, drawn(n, width, height, burst(random, 0.5, 0.5+0.04*random.Float64())), strip)
		c.try(t, "strip", name+" low", drawn(n, width, height, burst(random, 0.8, 0.48)), strip)

		far, fall := 0.1+0.2*random.Float64(), 0.4*random.Float64()
		shot := func(t float64) [][3]float64 { return [][3]float64{{0.5 + far*(2*t-1), 0.4 + fall*t*t, 0.18}} }
		if i%2 == 0 {
			strip = Squarest(n)
		}
		c.try(t, "travelling", name, drawn(n, width, height, shot), strip)
		c.tryLayouts(t, name, drawn(n+random.IntN(8), width, height, burst(random, 0.5, 0.35+0.15*random.Float64())), random)
	}
	c.report(t, 0.7)
}

// shrunk returns the part r of m with every so many of its pixels.
func shrunk(m texel.Image, r image.Rectangle, step int) texel.Image {
	small := texel.NewImage(r.Dx()/step, r.Dy()/step)
	for y := range small.Height {
		for x := range small.Width {
			copy(small.Row(y, x, x+1), m.Row(r.Min.Y+y*step, r.Min.X+x*step, r.Min.X+x*step+1))
		}
	}
	return small
}

// realEffects returns the frames of the corpus's effects, at up to about so many pixels a side.
func realEffects(t *testing.T, side int) map[string][]texel.Image {
	effects := map[string][]texel.Image{}
	data, err := os.ReadFile(corpus.Path(t, "flipbooks", "grids.json"))
	require.NoError(t, err)
	var labels struct {
		Sheets []struct {
			File                   string
			Cols, Rows, UsedFrames int
		}
	}
	require.NoError(t, json.Unmarshal(data, &labels))
	for _, s := range labels.Sheets {
		m, err := readStill(t, corpus.Path(t, "flipbooks", s.File))
		require.NoError(t, err)
		g := Grid{Cols: s.Cols, Rows: s.Rows}
		size := image.Pt(m.Width/g.Cols, m.Height/g.Rows)
		var backdrop frame.Backdrop
		if backdrop.Add(m, g.Cell(m, 0)); backdrop.Blend() == atlasformat.BlendAdditive {
			for i := 0; i < len(m.Pix); i += 4 {
				m.Pix[i+3] = max(m.Pix[i], m.Pix[i+1], m.Pix[i+2])
			}
		}
		for i := range s.UsedFrames {
			cell := image.Rectangle{Max: size}.Add(g.Cell(m, i).Min).Intersect(image.Rect(0, 0, m.Width, m.Height))
			effects[s.File] = append(effects[s.File], shrunk(m, cell, 1+(max(size.X, size.Y)-1)/side))
		}
	}
	for _, name := range []string{"explosion_smoke", "pixi_explosion", "tank_explosion"} {
		files, err := art.List([]string{corpus.Path(t, "sequences", name)})
		require.NoError(t, err)
		s, err := art.Open(t.Context(), files, "")
		require.NoError(t, err)
		canvas := frame.Canvas(s.Sizes)
		for i := range files {
			m, err := s.Frame(t.Context(), i)
			require.NoError(t, err)
			whole := texel.NewImage(canvas.X, canvas.Y)
			whole.Copy(frame.Centre(s.Sizes[i], canvas), m, image.Point{})
			effects[filepath.Base(name)] = append(effects[name], shrunk(whole, image.Rectangle{Max: canvas}, 1+(canvas.X-1)/side))
		}
	}
	return effects
}

func TestRealEffectsLaidOutAnewAreFoundOrAskedAbout(t *testing.T) {
	random, c := rand.New(rand.NewPCG(1, 4)), tally{}
	for _, side := range []int{40, 130} {
		effects := realEffects(t, side)
		for _, name := range slices.Sorted(maps.Keys(effects)) {
			if frames := effects[name]; len(frames) > 2 {
				c.tryLayouts(t, name, frames, random)
				n := min(len(frames), 12)
				c.try(t, "strip", name, frames[:n], Grid{Cols: n, Rows: 1})
			}
		}
	}
	c.report(t, 0.6)
}

// with returns a grid that has the gaps and the cell size of one, and the counts and the order of another.
func with(gaps, counts Grid) Grid {
	return Known{Grid: gaps, HasSpacing: true, HasMargin: true, HasSize: true}.Over(counts)
}
