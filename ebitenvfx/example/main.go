// Command example plays the sample effects in Ebitengine, on the desktop or in a browser.
// A click sets off an explosion, and the space bar turns slow motion on and off.
package main

import (
	"context"
	"image/color"
	"log"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/ebitenvfx"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/loader"
)

const width, height = 640, 400

type game struct {
	set     *effect.Set
	effects ebitenvfx.Effects
	player  *effect.Player
	rocket  effect.Handle
	clock   time.Duration
	slow    bool
	err     error // from Draw, which cannot return one
}

func newGame() (*game, error) {
	set, err := effect.Load(context.Background(), loader.FS(samples.FS), "samples")
	if err != nil {
		return nil, err
	}
	g := &game{set: set, player: effect.NewPlayer(effect.Options{})}
	g.play("campfire", at(130, 250))
	g.play("shield", at(510, 200)).SetParam(1)
	g.rocket = g.play("rocket", g.orbit())
	return g, g.effects.Upload(set)
}

func at(x, y int) effect.Pose {
	return effect.Pose{Position: effect.Vec3{X: float32(x), Y: float32(y)}}
}

func (g *game) play(id string, pose effect.Pose) effect.Handle {
	e, _ := g.set.Effect(id)
	return g.player.Play(e, effect.PlayOptions{Pose: pose})
}

// orbit circles the middle, nose first.
func (g *game) orbit() effect.Pose {
	angle := g.clock.Seconds() * math.Pi / 2
	sin, cos := math.Sincos(angle)
	return effect.Pose{Position: effect.Vec3{X: float32(width/2 + 150*sin), Y: float32(height/2 - 150*cos)}, Rotation: float32(angle)}
}

func (g *game) Update() error {
	if inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		g.slow = !g.slow
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		g.play("explosion", at(ebiten.CursorPosition()))
	}
	step := time.Second / time.Duration(ebiten.TPS())
	if g.slow {
		step /= 8
	}
	if g.clock%(2*time.Second) < step {
		g.play("explosion", at(width/2, height/2))
	}
	g.clock += step
	g.rocket.Move(g.orbit())
	g.player.Update(step)
	return g.err
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{20, 24, 36, 255})
	g.err = g.effects.Draw(screen, g.player)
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
