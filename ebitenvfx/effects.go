package ebitenvfx

import (
	"fmt"
	"image"
	"image/color"
	"maps"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/internal/shelf"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Effects holds sets of package effect as Ebitengine's images, and draws their players. An atlas that several
// sets name is uploaded once. The zero value has no sets, and is ready to use.
type Effects struct {
	// GeoM takes the player's world to the destination, as a camera does.
	GeoM ebiten.GeoM
	// Material shades every particle, unless it is nil. It is given Custom.
	Material *Material
	Custom   [4]float32

	held    shelf.Shelf[*Clip, *Ramp]
	batch   Batch
	waiting map[*Batch]int // how often each had been flushed when it was last given particles
}

func (e *Effects) shelf() *shelf.Shelf[*Clip, *Ramp] {
	e.held.Start, e.held.New, e.held.Free = startAtlas, rampOf, (*Ramp).Deallocate
	return &e.held
}

// Upload copies a set's atlases, as [NewAtlas] does.
func (e *Effects) Upload(set *effect.Set) error { return e.shelf().Upload(set) }

// UploadStep is Upload spread over frames. Call it in each until it is done; it copies as [Transfer.Step] does.
func (e *Effects) UploadStep(set *effect.Set, budget int) (done bool, err error) {
	return e.shelf().Step(set, budget)
}

// Replace uploads what is new in a set from [effect.Watch], and then calls set.Replace. If it fails, the old set stays.
func (e *Effects) Replace(set, newer *effect.Set) error { return e.shelf().Replace(set, newer) }

// Release frees a set's atlases, once its live effects have finished and no other set needs them.
func (e *Effects) Release(set *effect.Set) { e.shelf().Release(set) }

// Clip returns a clip of an atlas that a set has brought, for sprites of your own. Ask again after Replace.
func (e *Effects) Clip(category, id string) (*Clip, bool) { return e.shelf().Named(category, id) }

// Draw draws a player's particles on dst. It leaves out those of a set that has not been uploaded, and says so.
func (e *Effects) Draw(dst *ebiten.Image, player *effect.Player) error {
	err := e.AddTo(&e.batch, dst.Bounds(), player)
	e.batch.Flush(dst)
	return err
}

// AddTo is like Draw, into a batch that has other sprites too. Effects that lie outside the view, which is a
// part of the destination, are left out.
func (e *Effects) AddTo(batch *Batch, view image.Rectangle, player *effect.Player) (err error) {
	var (
		held    = e.shelf()
		options = DrawOptions{Material: e.Material, Custom: e.Custom}
		moves   = e.GeoM != ebiten.GeoM{}
		style   *effect.Style
		ramp    *effect.Ramp
		clip    *Clip
	)
	if e.waiting == nil {
		e.waiting = map[*Batch]int{}
	}
	maps.DeleteFunc(e.waiting, func(b *Batch, flushes int) bool { return b.flushes != flushes })
	held.Begin(len(e.waiting) > 0)
	e.waiting[batch] = batch.flushes
	for p := range player.Visible(e.viewProjection(view)) {
		var clipErr, rampErr error
		if p.Style != style {
			style, options.BlendAs, options.CrossFade = p.Style, p.Blend, p.CrossFade
			clip, clipErr = held.Clip(style)
		}
		if p.Ramp != ramp {
			ramp = p.Ramp
			options.Ramp, rampErr = held.Ramp(ramp)
		}
		if err == nil && (clipErr != nil || rampErr != nil) {
			err = rampErr
			if clipErr != nil {
				err = fmt.Errorf("ebitenvfx: %w", clipErr)
			}
		}
		g := &options.GeoM
		g.SetElement(0, 0, float64(p.Across.X))
		g.SetElement(1, 0, float64(p.Across.Y))
		g.SetElement(0, 1, float64(p.Down.X))
		g.SetElement(1, 1, float64(p.Down.Y))
		g.SetElement(0, 2, float64(p.Position.X))
		g.SetElement(1, 2, float64(p.Position.Y))
		if moves {
			g.Concat(e.GeoM)
		}
		c := p.Color
		options.ColorScale.Reset()
		options.ColorScale.Scale(c.R*c.A, c.G*c.A, c.B*c.A, c.A)
		options.Age, options.Param, options.Glow, options.Erode = p.Age, float64(p.Param), p.Glow, p.Erode
		batch.Add(clip, &options)
	}
	return err
}

// viewProjection returns the matrix that takes what GeoM brings into view to clip space.
func (e *Effects) viewProjection(view image.Rectangle) [16]float32 {
	g := e.GeoM
	g.Translate(-float64(view.Min.X+view.Max.X)/2, -float64(view.Min.Y+view.Max.Y)/2)
	g.Scale(2/float64(max(view.Dx(), 1)), -2/float64(max(view.Dy(), 1)))
	at := func(row, column int) float32 { return float32(g.Element(row, column)) }
	return [16]float32{0: at(0, 0), 1: at(1, 0), 4: at(0, 1), 5: at(1, 1), 10: -1, 12: at(0, 2), 13: at(1, 2), 15: 1}
}

func startAtlas(loaded *loader.Atlas) (shelf.Upload[*Clip], error) {
	atlas := new(Atlas)
	transfer, err := atlas.StartReplace(loaded)
	return effectAtlas{transfer, atlas}, err
}

func rampOf(colors []color.NRGBA) (*Ramp, error) {
	list := make([]color.Color, len(colors))
	for i, c := range colors {
		list[i] = c
	}
	return NewRamp(list...)
}

type effectAtlas struct {
	*Transfer
	*Atlas
}

func (a effectAtlas) Complete() error { return a.complete() }

func (a effectAtlas) Release() { a.Deallocate() }
