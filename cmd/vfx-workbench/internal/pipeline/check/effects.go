package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/rehearsal"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
	"github.com/vfxatlas/vfxatlas/loader"
)

// EffectCost is the most that one play of an effect takes. Its JSON is a promise to scripts.
type EffectCost struct {
	Set  string         `json:"set"`
	ID   string         `json:"id"`
	Peak rehearsal.Cost `json:"peak"`
}

// effects is the files to be checked, and the atlases that they play.
type effects struct {
	files   []effectsFile
	atlases []*loader.Atlas
}

type effectsFile struct {
	catalog.Effects
	parsed *effectfile.File
	err    error
}

func readEffects(ctx context.Context, files []catalog.Effects) (e effects) {
	for _, f := range files {
		parsed, err := f.Read(ctx)
		e.files = append(e.files, effectsFile{f, parsed, err})
	}
	return e
}

// offer keeps an atlas if some effect plays it.
func (e *effects) offer(atlas *loader.Atlas) {
	if slices.ContainsFunc(e.files, func(f effectsFile) bool {
		return f.err == nil && slices.Contains(f.parsed.Categories(), atlas.Category)
	}) {
		e.atlases = append(e.atlases, atlas)
	}
}

func (e *effects) check(ctx context.Context, report *Report, options Options) error {
	for _, f := range e.files {
		var linked []rehearsal.Effect
		if f.err == nil {
			linked, f.err = rehearsal.Link(f.Set(), f.parsed, e.atlases)
		}
		if f.err != nil {
			report.Findings = append(report.Findings, refusal(catalog.Entry(f.Effects), f.err, options.Words)...)
			continue
		}
		warn := func(rule, format string, args ...any) {
			if !options.ignores(rule) {
				report.Findings = append(report.Findings, Finding{Rule: rule, Severity: Warning, File: f.Name, Message: fmt.Sprintf(format, args...)})
			}
		}
		for _, field := range f.parsed.Unknown {
			warn(ruleUnknown, "%s is not a field, so it has no effect; correct its name, unless it is one of your own", field)
		}
		for _, one := range linked {
			for i, emitter := range one.Fields.Emitters {
				place, clip := effectfile.Place(one.ID(), i, emitter.Name), one.Clip(i)
				flows := emitter.Rate > 0 || emitter.Spacing > 0
				if !flows && emitter.Count == 0 || emitter.Size.Most == 0 || emitter.Color.A == 0 {
					warn(ruleIdle, "%sit shows nothing; give it a count, a size and a colour with some alpha, or remove it", place)
				}
				if !flows && emitter.Duration > 0 {
					warn(ruleIdle, "%sits duration does nothing without a rate or a spacing; give one of those, or a life", place)
				}
				if flows && emitter.Duration == 0 && emitter.Endless(clip.Clip) {
					warn(ruleEndless, "%sits particles pile up until the effect is stopped, since %s has no end; give it a life", place, emitter.Clip)
				}
			}
			peak, _, err := one.Survey(ctx, 1)
			if err != nil {
				return err
			}
			if peak.Capped {
				warn(ruleEndless, "effect %q has more particles than an emitter or a player has room for, so births are skipped; lower its counts, rates or lives", one.ID())
			}
			report.Effects = append(report.Effects, EffectCost{one.SetName, one.ID(), peak})
		}
	}
	return nil
}
