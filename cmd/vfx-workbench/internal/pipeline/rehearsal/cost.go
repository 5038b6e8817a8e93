package rehearsal

import (
	"cmp"
	"context"
	"image"
	"iter"
	"math"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/sampler"
)

// Cost is what some particles take to draw, at scale 1.
type Cost struct {
	Particles int   `json:"particles"`
	Pixels    int64 `json:"pixels"`           // in the boxes around their visible texels, counted again where they overlap
	Capped    bool  `json:"capped,omitempty"` // births were skipped for want of room
}

// Meter measures particles. It remembers each frame's visible box, and its zero value is ready to use.
type Meter struct {
	boxes map[*atlasformat.Frame]image.Rectangle
}

// Measure returns the cost of what a player holds, and the part of the plane that it covers.
func (m *Meter) Measure(particles iter.Seq[effect.Particle]) (cost Cost, bounds image.Rectangle) {
	var pixels float64
	for p := range particles {
		cost.Particles++
		box := m.visible(&p)
		if box.Empty() || p.Color.A <= 0 {
			continue
		}
		w, h := p.Clip.TexelSize.X, p.Clip.TexelSize.Y
		quad := p.Clip.Quad(atlasformat.Frame{W: box.Dx(), H: box.Dy(), OffsetX: box.Min.X, OffsetY: box.Min.Y}, 1, 1)
		pixels += math.Abs(float64(p.Across.X*p.Down.Y-p.Across.Y*p.Down.X)) * float64(box.Dx()*box.Dy()) * max(w, 1) * max(h, 1)
		for _, corner := range quad {
			x := float64(p.Position.X) + corner.X*float64(p.Across.X) + corner.Y*float64(p.Down.X)
			y := float64(p.Position.Y) + corner.X*float64(p.Across.Y) + corner.Y*float64(p.Down.Y)
			at := image.Pt(int(min(max(x, -1e9), 1e9)), int(min(max(y, -1e9), 1e9)))
			bounds = bounds.Union(image.Rectangle{at, at}.Inset(-2))
		}
	}
	cost.Pixels = int64(min(pixels, 1e18))
	return cost, bounds
}

func (m *Meter) visible(p *effect.Particle) image.Rectangle {
	f := &p.Clip.Frames[sampler.At(p.Clip, p.Age, float64(p.Param)).Frame]
	box, known := m.boxes[f]
	if !known {
		if m.boxes == nil {
			m.boxes = map[*atlasformat.Frame]image.Rectangle{}
		}
		if layer := frame.LayerOf(p.Atlas, *f); layer.Prepared != nil || !layer.Loaded() {
			box = layer.Bounds(*f, atlasformat.BlendAlpha)
		} else {
			box = frame.ViewOf(layer, *f).Visible(p.Clip.Alpha, atlasformat.BlendAlpha)
		}
		m.boxes[f] = box
	}
	return box
}

// Survey returns the most that one play costs at any moment of its length, and all that it covers.
func (e Effect) Survey(ctx context.Context, seed uint64) (peak Cost, bounds image.Rectangle, err error) {
	return e.survey(ctx, seed, 120, effect.Options{})
}

// Glance returns about what the effect covers, quickly.
func (e Effect) Glance() image.Rectangle {
	_, bounds, _ := e.survey(context.Background(), 1, 16, effect.Options{Budget: 2000})
	return cmp.Or(bounds, image.Rect(-64, -64, 64, 64))
}

func (e Effect) survey(ctx context.Context, seed uint64, looks time.Duration, options effect.Options) (peak Cost, bounds image.Rectangle, err error) {
	length, _ := e.Length()
	var moments []time.Duration
	for i := range looks + 1 {
		moments = append(moments, length*i/looks)
	}
	for i, emitter := range e.Fields.Emitters { // a short one may be over between two looks
		_, end := e.Span(i)
		lasts := seconds(min(end, length.Seconds()) - emitter.Delay)
		for look := time.Duration(0); look <= looks/8 && lasts < length/4; look++ {
			moments = append(moments, seconds(emitter.Delay)+(lasts-time.Microsecond)*look/(looks/8))
		}
		moments = append(moments, seconds(emitter.Delay))
	}
	var meter Meter
	player := effect.NewPlayer(options)
	defer player.Clear()
	for _, age := range moments {
		if ctx.Err() != nil {
			return peak, bounds, ctx.Err()
		}
		e.Show(player, age, effect.PlayOptions{Seed: seed, Param: float32(age) / float32(length)})
		cost, covered := meter.Measure(player.Particles())
		peak, bounds = Cost{max(peak.Particles, cost.Particles), max(peak.Pixels, cost.Pixels), player.Stats().Skipped > 0}, bounds.Union(covered)
	}
	return peak, bounds, nil
}
