// Command example plays the sample effects in Ebitengine, on the desktop or in a browser.
// A click sets off an explosion, and the space bar turns slow motion on and off.
package main

import (
	"context"
	"image/color"
	"log"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/ebitenvfx"
	"github.com/vfxatlas/vfxatlas/loader"
)

const width, height = 640, 400

type effect struct {
	clip    *ebitenvfx.Clip
	options ebitenvfx.DrawOptions
}

type game struct {
	clips   map[string]*ebitenvfx.Clip
	effects []effect
	batch   ebitenvfx.Batch
	clock   time.Duration
	slow    bool
}

func newGame() (*game, error) {
	g := &game{clips: map[string]*ebitenvfx.Clip{}}
	for _, category := range []string{"body", "impact", "persistent"} {
		loaded, err := loader.Load(context.Background(), loader.FS(samples.FS), category)
		if err != nil {
			return nil, err
		}
		atlas, err := ebitenvfx.NewAtlas(loaded)
		if err != nil {
			return nil, err
		}
		for _, clip := range atlas.Clips() {
			g.clips[clip.Model().ID] = clip
		}
	}
	g.start("smoke", 130, 200)
	g.start("fire", 130, 250)
	g.start("portal", 510, 200)
	return g, nil
}

func (g *game) start(id string, x, y int) {
	e := effect{clip: g.clips[id], options: ebitenvfx.DrawOptions{CrossFade: true}}
	e.options.GeoM.Translate(float64(x), float64(y))
	g.effects = append(g.effects, e)
}

func (g *game) explode(x, y int) {
	for _, id := range []string{"shockwave", "explosion", "sparks"} {
		g.start(id, x, y)
	}
}

func (g *game) Update() error {
	if inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		g.slow = !g.slow
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		g.explode(ebiten.CursorPosition())
	}
	step := time.Second / time.Duration(ebiten.TPS())
	if g.slow {
		step /= 8
	}
	if g.clock%(2*time.Second) < step {
		g.explode(width/2, height/2)
	}
	g.clock += step
	for i := range g.effects {
		g.effects[i].options.Age += step
	}
	g.effects = slices.DeleteFunc(g.effects, func(e effect) bool { return e.clip.Done(&e.options) })
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{20, 24, 36, 255})
	for _, e := range g.effects {
		g.batch.Add(e.clip, &e.options)
	}
	g.batch.Flush(screen)

	// A fireball circles the middle, nose first.
	op := &ebitenvfx.DrawOptions{Age: g.clock, CrossFade: true}
	op.GeoM.Translate(0, -150)
	op.GeoM.Rotate(g.clock.Seconds() * math.Pi / 2)
	op.GeoM.Translate(width/2, height/2)
	ebitenvfx.Draw(screen, g.clips["fireball"], op)
}

func (*game) Layout(int, int) (int, int) { return width, height }

func main() {
	g, err := newGame()
	if err == nil {
		ebiten.SetWindowSize(width, height)
		ebiten.SetWindowTitle("Click for an explosion; space for slow motion")
		err = ebiten.RunGame(g)
	}
	if err != nil {
		log.Fatal(err)
	}
}
