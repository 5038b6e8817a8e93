package diff

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"reflect"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
)

// Effect is the outcome for one effect, by what its fields mean and not how they are written. Its JSON is a promise to scripts.
type Effect struct {
	Set         string   `json:"set"`
	ID          string   `json:"id"`
	Change      Change   `json:"change"`
	Differences []string `json:"differences,omitempty"`
}

func (e Effect) name() string { return wording.Printable("effect " + e.Set + "/" + e.ID) }

// addEffects compares files of one name. Two that stand alone are a pair, whatever they are called.
func (r *Report) addEffects(ctx context.Context, before, after []catalog.Entry) error {
	var names []string
	sides, pairs := [2][]catalog.Effects{catalog.EffectsOf(before), catalog.EffectsOf(after)}, map[string][2]*effectfile.File{}
	for side, files := range sides {
		for _, f := range files {
			file, err := f.Read(ctx)
			if err != nil {
				return advice.Errorf("%s: %w", sideName(side, (*catalog.Entry)(&f)), err)
			}
			name := f.Set()
			if len(sides[0]) == 1 && len(sides[1]) == 1 && !before[0].Listed() && !after[0].Listed() {
				name = sides[0][0].Set()
			}
			pair, known := pairs[name]
			if !known {
				pair, names = [2]*effectfile.File{{}, {}}, append(names, name)
			}
			pair[side] = file
			pairs[name] = pair
		}
	}
	for _, name := range names {
		r.addFile(name, pairs[name][0], pairs[name][1])
	}
	return nil
}

func (r *Report) addFile(set string, before, after *effectfile.File) {
	for _, was := range before.Effects {
		outcome := Effect{Set: set, ID: was.ID, Change: Removed}
		if is := after.Effect(was.ID); is != nil {
			outcome.Change, outcome.Differences = Same, append(differences(&was, is), rampDifferences(is, before, after)...)
		}
		if outcome.Differences != nil {
			outcome.Change = Changed
		}
		r.Effects = append(r.Effects, outcome)
	}
	for _, is := range after.Effects {
		if before.Effect(is.ID) == nil {
			r.Effects = append(r.Effects, Effect{Set: set, ID: is.ID, Change: Added})
		}
	}
}

func differences(was, is *effectfile.Effect) (found []string) {
	if len(was.Emitters) != len(is.Emitters) {
		found = append(found, fmt.Sprintf("emitters %d to %d", len(was.Emitters), len(is.Emitters)))
	} else {
		for i := range was.Emitters {
			a, b := &was.Emitters[i], &is.Emitters[i]
			for _, field := range effectfile.Fields {
				// Only crossFade has a default that the file alone does not tell.
				if !reflect.DeepEqual(field.Value(a), field.Value(b)) || field.Name == "crossFade" && a.Gives(field.Name) != b.Gives(field.Name) {
					found = append(found, fmt.Sprintf("%s of %s", field.Name, cmp.Or(a.Name, fmt.Sprintf("emitters[%d]", i))))
				}
			}
		}
	}
	if !slices.EqualFunc(was.Cues, is.Cues, func(a, b effectfile.Cue) bool { return a.Name == b.Name && a.At == b.At }) {
		found = append(found, "cues")
	}
	return found
}

// rampDifferences counts every ramp for an effect that a game can recolour.
func rampDifferences(e *effectfile.Effect, before, after *effectfile.File) (found []string) {
	for _, ramp := range before.Ramps {
		var now []color.NRGBA
		if i := slices.IndexFunc(after.Ramps, func(r effectfile.Ramp) bool { return r.Name == ramp.Name }); i >= 0 {
			now = after.Ramps[i].Colors
		}
		if !slices.Equal(ramp.Colors, now) && slices.ContainsFunc(e.Emitters, func(e effectfile.Emitter) bool { return e.Recolor || e.Ramp == ramp.Name }) {
			found = append(found, "ramp "+ramp.Name)
		}
	}
	return found
}
