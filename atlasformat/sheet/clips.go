package sheet

import (
	"cmp"
	"image"
	"math"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// DefaultFPS is the usual rate for frames that have no duration.
const DefaultFPS = 30

// Clips returns the declared animations, then the sequences that numbered names
// make where those leave sprites over, then a still for each sprite. Frames without a
// duration play at fps, or at [DefaultFPS] if that is not a number above 0.
//
// Where ids collide, a declared animation keeps its own, and next a sprite. The
// other clip gets #2 after its id, or the first higher number that is free.
func (s *Sheet) Clips(fps float64) []atlasformat.Clip {
	if !(fps > 0) || math.IsInf(fps, 0) {
		fps = DefaultFPS
	}
	var clips []atlasformat.Clip
	sequences, _ := s.sequences()
	for _, a := range slices.Concat(s.Animations, sequences) {
		clips = append(clips, s.clip(a, fps))
	}
	declared, moving := len(s.Animations), len(clips)
	for i := range s.Sprites {
		clips = append(clips, s.Still(i))
	}
	var ids []*string
	for _, rank := range [][]atlasformat.Clip{clips[:declared], clips[moving:], clips[declared:moving]} {
		for i := range rank {
			ids = append(ids, &rank[i].ID)
		}
	}
	names{}.claimAll(ids)
	return clips
}

// Still returns Sprites[i] as a clip of one frame, always under its own name.
// If the frame overhangs the sprite's canvas, the clip's is grown to hold it.
func (s *Sheet) Still(i int) atlasformat.Clip {
	clip := s.clip(Animation{Name: s.Sprites[i].Name, Sprites: []int{i}}, 0)
	clip.FPS, clip.Ends = 0, nil
	return clip
}

func (s *Sheet) pageOf(sprite int) Page { return s.Pages[s.Sprites[sprite].Frame.Layer] }

// pivot returns the sprite's pivot in pixels.
func (s Sprite) pivot() atlasformat.Point {
	p := s.relativePivot()
	return atlasformat.Point{X: p.X * float64(s.Width), Y: p.Y * float64(s.Height)}
}

// title names a sequence whose frames do not.
func (s *Sheet) title() string {
	if len(s.Files) == 0 {
		return "frames"
	}
	return cmp.Or(baseName(s.Files[0]), "frames")
}

// clip lays the sprites over each other with their pivots together, on a
// canvas that holds them all.
func (s *Sheet) clip(a Animation, fps float64) atlasformat.Clip {
	shown := max(slices.IndexFunc(a.Sprites, func(i int) bool { return !s.Sprites[i].blank() }), 0)
	// Starling draws a frame without a pivot from the top left of its canvas.
	atCorners := s.Format == Starling && len(a.Sprites) > 1 &&
		!slices.ContainsFunc(a.Sprites, func(i int) bool { return s.Sprites[i].Pivot != nil })
	c := atlasformat.Clip{
		ID: a.Name, Pivot: s.Sprites[a.Sprites[shown]].pivot(), LoopMode: atlasformat.Loop, Frames: make([]atlasformat.Frame, len(a.Sprites)),
		Alpha: atlasformat.Straight, Blend: atlasformat.BlendAlpha, Filter: atlasformat.FilterLinear,
	}
	if a.Once {
		c.LoopMode = atlasformat.OneShot
	}
	if s.pageOf(a.Sprites[0]).Premultiplied {
		c.Alpha = atlasformat.Premultiplied
	}
	if s.pageOf(a.Sprites[0]).Nearest {
		c.Filter = atlasformat.FilterNearest
	}
	var canvas image.Rectangle
	for n, i := range a.Sprites {
		sprite, f := s.Sprites[i], &c.Frames[n]
		shift := image.Pt(int(math.Round(c.Pivot.X-sprite.pivot().X)), int(math.Round(c.Pivot.Y-sprite.pivot().Y)))
		if atCorners {
			shift = image.Point{}
		}
		*f = sprite.Frame
		f.OffsetX, f.OffsetY = f.OffsetX+shift.X, f.OffsetY+shift.Y
		canvas = canvas.Union(image.Rect(0, 0, sprite.Width, sprite.Height).Add(shift)).Union(f.Placed())
	}
	for n := range c.Frames {
		c.Frames[n].OffsetX -= canvas.Min.X
		c.Frames[n].OffsetY -= canvas.Min.Y
	}
	c.Width, c.Height = canvas.Dx(), canvas.Dy()
	c.Pivot = atlasformat.Point{X: c.Pivot.X - float64(canvas.Min.X), Y: c.Pivot.Y - float64(canvas.Min.Y)}
	c.FPS, c.Ends = s.timing(a, fps)
	return c
}

func (s *Sheet) timing(a Animation, fps float64) (mean float64, ends []time.Duration) {
	if !slices.ContainsFunc(a.Sprites, func(i int) bool { return s.Sprites[i].Duration > 0 }) {
		return fps, nil
	}
	usual := time.Duration(min(max(float64(time.Second)/fps, 1), float64(time.Hour)))
	total := time.Duration(0)
	for _, i := range a.Sprites {
		total += cmp.Or(max(s.Sprites[i].Duration, 0), usual)
		ends = append(ends, total)
	}
	return float64(len(ends)) / total.Seconds(), ends
}
