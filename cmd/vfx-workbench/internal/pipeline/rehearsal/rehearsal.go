// Package rehearsal plays an effect by itself, as a picture or the workbench shows it, and measures what it costs.
package rehearsal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Effect is one of a file, ready to play.
type Effect struct {
	*effect.Effect
	Set     *effect.Set
	SetName string
	Fields  *effectfile.Effect
}

// Name is that of its file and its own.
func (e Effect) Name() string { return e.SetName + "/" + e.ID() }

// Clip returns what one of its emitters plays.
func (e Effect) Clip(emitter int) frame.Clip {
	category, id := e.Fields.Emitters[emitter].ClipName()
	atlases := e.Set.Atlases()
	atlas := atlases[slices.IndexFunc(atlases, func(a *loader.Atlas) bool { return a.Category == category })]
	clip, _ := atlas.Clip(id)
	return frame.Clip{Clip: clip, Atlas: atlas}
}

// Link finds the clips of a file's effects among atlases. Those may be only described.
func Link(setName string, file *effectfile.File, atlases []*loader.Atlas) (effects []Effect, err error) {
	set, err := effect.NewSet(setName, file.Marshal(), atlases...)
	for i, e := range set.Effects() {
		effects = append(effects, Effect{e, set, setName, &file.Effects[i]})
	}
	return effects, err
}

// Load returns the effects of every file that can be played, and the faults of the rest.
func Load(ctx context.Context, files []catalog.Effects, atlases []*loader.Atlas) (all []Effect, faults error) {
	for _, f := range files {
		file, err := f.Read(ctx)
		if err == nil {
			var effects []Effect
			effects, err = Link(f.Set(), file, atlases)
			all = append(all, effects...)
		}
		faults = errors.Join(faults, err)
	}
	return all, faults
}

// Find returns the effect that "id" or "name/id" means.
func Find(all []Effect, name string) (Effect, error) {
	var names, matches []string
	var found Effect
	for _, e := range all {
		names = append(names, e.Name())
		if e.ID() == name || e.Name() == name {
			found, matches = e, append(matches, e.Name())
		}
	}
	switch {
	case len(all) == 0:
		return found, fmt.Errorf("there are no effects; give a <name>%s, or the folder that holds one", effectfile.Suffix)
	case len(matches) == 0:
		return found, fmt.Errorf("there is no effect %q; choose from %s", name, wording.FirstFew(names))
	case len(matches) > 1:
		return found, fmt.Errorf("several effects are called %q; choose from %s", name, wording.FirstFew(matches))
	}
	return found, nil
}

// flightSpeed is in pixels a second.
const flightSpeed = 360

// Flies reports whether the effect has a trail, which shows only if it moves.
func (e Effect) Flies() bool {
	return slices.ContainsFunc(e.Fields.Emitters, func(e effectfile.Emitter) bool { return e.Spacing > 0 })
}

// Show empties a player and has it hold the effect at an age, at the place in the options. One that flies has come there along its forward.
func (e Effect) Show(player *effect.Player, age time.Duration, options effect.PlayOptions) effect.Handle {
	player.Clear()
	player.Update(0)
	here := options.Pose
	if e.Flies() {
		options.Pose.Position.X -= float32(flightSpeed * age.Seconds())
	}
	h := player.Play(e.Effect, options)
	h.Move(here)
	player.Update(age)
	return h
}

// Span returns the ages at which an emitter's last particle is born and dies, at the latest. Either may be infinite.
func (e Effect) Span(emitter int) (lastBirth, lastDeath float64) {
	fields := &e.Fields.Emitters[emitter]
	lastBirth = fields.Delay
	if fields.Rate > 0 || fields.Spacing > 0 {
		lastBirth += cmp.Or(fields.Duration, math.Inf(1))
	}
	return lastBirth, lastBirth + e.life(emitter)
}

// life is that of an emitter's longest-lived particle, in seconds.
func (e Effect) life(emitter int) float64 {
	fields, clip := &e.Fields.Emitters[emitter], e.Clip(emitter)
	if fields.Endless(clip.Clip) {
		return math.Inf(1)
	}
	return cmp.Or(fields.Life.Most, min(clip.Duration().Seconds(), effectfile.MostSeconds))
}

// Length returns how long the effect lasts. For one that goes on until it is stopped, it is a while past its settling.
func (e Effect) Length() (length time.Duration, endless bool) {
	longest := 0.01
	for i, emitter := range e.Fields.Emitters {
		lastBirth, end := e.Span(i)
		if math.IsInf(end, 1) {
			endless, end = true, emitter.Delay
			if !math.IsInf(e.life(i), 1) {
				end += e.life(i)
			} else if !math.IsInf(lastBirth, 1) {
				end = lastBirth
			}
		}
		longest = max(longest, end)
	}
	for _, cue := range e.Fields.Cues {
		longest = max(longest, cue.At)
	}
	if endless {
		longest += 2
	}
	return seconds(longest), endless
}

func seconds(s float64) time.Duration { return time.Duration(math.Round(s * float64(time.Second))) }
