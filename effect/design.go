package effect

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
	"github.com/vfxatlas/vfxatlas/loader"
)

// never is later than any age, with room to add a life to it.
const never = time.Duration(1 << 62)

func seconds(s float64) time.Duration { return time.Duration(math.Round(s * 1e9)) }

// design is an effect in the form that is played. It does not change.
type design struct {
	emitters     []emitter
	cues         []cue         // in order of time
	trails       bool          // whether births depend on where the effect has been
	longestTrail time.Duration // the life of any such particle
}

type cue struct {
	name string
	at   time.Duration
}

type emitter struct {
	effectfile.Emitter
	style                 Style
	ramp                  *Ramp
	start, end            time.Duration // of its rate and spacing
	leastLife, mostLife   time.Duration // never for one that lives until stopped
	clipLength, lastFrame time.Duration // and the age at which that starts
	curves                []segment
	cells                 [curveCells]uint16 // the first segment that reaches into each
	offset, gravity       Vec3
	birthReach, mostSpeed float32 // at scale 1
	artReach              float32 // from a particle's pivot to its farthest corner, at its largest
	pull                  float32 // the length of gravity
	stretchReach          float32 // what a speed adds to artReach
	spreadCos, aimX, aimY float32
}

func (s *Set) design(effect *effectfile.Effect, report *effectfile.Report) *design {
	d := &design{emitters: make([]emitter, len(effect.Emitters))}
	for i, fields := range effect.Emitters {
		e := &d.emitters[i]
		e.Emitter, e.ramp, e.style.Emitter = fields, s.ramps[fields.Ramp], i
		if e.ramp != nil {
			e.ramp = &Ramp{e.ramp.colors} // the set's own changes with a replacement
		}
		if err := e.settle(s.atlases); err != nil {
			report.Add("%s%v", effectfile.Place(effect.ID, i, e.Name), err)
		}
		if !e.Follow || e.Spacing > 0 {
			d.trails, d.longestTrail = true, max(d.longestTrail, e.mostLife)
		}
	}
	for _, c := range effect.Cues {
		d.cues = append(d.cues, cue{c.Name, seconds(c.At)})
	}
	slices.SortStableFunc(d.cues, func(a, b cue) int { return cmp.Compare(a.at, b.at) })
	return d
}

// settle finds the clip, and works out all that depends on it.
func (e *emitter) settle(atlases []*loader.Atlas) error {
	category, id := e.ClipName()
	at := slices.IndexFunc(atlases, func(a *loader.Atlas) bool { return a.Category == category })
	if at < 0 {
		return fmt.Errorf("clip is %.80q, but there is no atlas %.80q; correct the name, or add that atlas", e.Clip, category)
	}
	clip, ok := atlases[at].Clip(id)
	for _, failed := range atlases[at].Failed {
		if !ok && failed.Clip == id {
			return fmt.Errorf("clip is %.80q, which did not load: %w", e.Clip, failed)
		}
	}
	if !ok || len(clip.Frames) == 0 {
		return fmt.Errorf("clip is %.80q, but atlas %.80q has no clip %.80q; correct the name, or bake that clip", e.Clip, category, id)
	}
	e.style.Atlas, e.style.Clip = atlases[at], clip
	e.style.Blend = cmp.Or(atlasformat.Blend(e.Blend), clip.Blend, atlasformat.BlendAlpha)
	e.style.CrossFade = e.CrossFade || clip.Motion != nil && !e.Gives("crossFade")

	e.start, e.end = seconds(e.Delay), never
	if e.Duration > 0 {
		e.end = e.start + seconds(e.Duration)
	}
	e.clipLength = clip.Duration()
	// Rounded up, so that it is not the frame before.
	e.lastFrame = time.Duration(math.Ceil(float64(e.clipLength) * float64(len(clip.Frames)-1) / float64(len(clip.Frames))))
	if n := len(clip.Ends); n > 1 {
		e.lastFrame = clip.Ends[n-2]
	}
	switch {
	case e.Life.Most > 0:
		e.leastLife, e.mostLife = seconds(e.Life.Least), seconds(e.Life.Most)
	case !e.Endless(clip):
		e.leastLife, e.mostLife = min(e.clipLength, never/2), min(e.clipLength, never/2)
		if e.RandomStart {
			e.leastLife = 0
		}
	case e.NeedsLife(clip):
		return errors.New("life is missing, and the clip has no end of its own for playback or a curve to go by; give the emitter a life")
	default:
		e.leastLife, e.mostLife = never, never
	}
	e.tabulate()
	e.measure(clip)
	return nil
}

// bornBy counts the births by rate up to an age.
func (e *emitter) bornBy(age time.Duration) int64 {
	return int64(math.Floor((float64(age-e.start)+0.5)*e.Rate/1e9)) + 1
}

func (e *emitter) measure(clip *atlasformat.Clip) {
	e.offset, e.gravity = vecOf(e.Offset), vecOf(e.Gravity)
	aimY, aimX := math.Sincos(e.Direction * degree)
	e.aimX, e.aimY, e.spreadCos = float32(aimX), float32(aimY), float32(math.Cos(e.Spread/2*degree))
	e.birthReach, e.mostSpeed = e.offset.length()+float32(e.Radius.Most), float32(max(-e.Speed.Least, e.Speed.Most))
	largest := 1.0
	for _, key := range e.SizeOverLife {
		largest = max(largest, key.Value)
	}
	x, y := max(clip.Pivot.X, float64(clip.Width)-clip.Pivot.X), max(clip.Pivot.Y, float64(clip.Height)-clip.Pivot.Y)
	e.artReach, e.pull = float32(math.Hypot(x, y)*e.Size.Most*largest), e.gravity.length()
	e.stretchReach = float32(e.Stretch * math.Hypot(x, y) / float64(max(min(clip.Width, clip.Height), 1)))
}
