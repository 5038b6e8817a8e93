package check

import (
	"context"
	"errors"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Run loads and checks each entry, and then the effects. Only atlases that those play stay in memory. It calls
// progress after each. The only error is that of ctx.
func Run(ctx context.Context, entries []catalog.Entry, options Options, progress func(done, total int)) (Report, error) {
	report := Report{Findings: []Finding{}}
	var total, most int64
	var largest string
	effects := readEffects(ctx, catalog.EffectsOf(entries))
	for i, entry := range entries {
		report.dir = entry.Dir
		if atlas, err := load(ctx, entry, options.Memory.Codec); err != nil {
			report.Findings = append(report.Findings, refusal(entry, err, options.Words)...)
		} else {
			report.Findings = append(report.Findings, Atlas(ctx, entry, atlas, options)...)
			effects.offer(atlas)
			report.clips += len(atlas.Clips)
			bytes := options.Memory.Of(atlas)
			total += bytes
			if bytes > most {
				most, largest = bytes, entry.Name
			}
		}
		if ctx.Err() != nil {
			return Report{}, ctx.Err()
		}
		progress(i+1, len(entries))
	}
	if err := effects.check(ctx, &report, options); err != nil {
		return Report{}, err
	}
	// An atlas that is over the budget by itself has said so.
	if budget := options.MaxMemory; most <= budget && total > budget && !options.ignores(ruleMemory) {
		report.Findings = append(report.Findings, Finding{
			Rule: ruleMemory, Severity: Error, File: largest,
			Message: "the texture arrays together take " + overBudget(total, budget) + "; shrink or compact this one, the largest",
		})
	}
	return report, nil
}

// load goes on past a bad image, so that one run finds everything.
func load(ctx context.Context, entry catalog.Entry, codec atlasformat.Codec) (*loader.Atlas, error) {
	atlas, err := entry.LoadIn(ctx, codec)
	if errors.As(err, new(*loader.LayerError)) && worthLoadingAgain(entry, err) {
		return catalog.Entry{Source: entry.Source, Name: entry.Name}.LoadIn(ctx, codec, loader.Partial())
	}
	return atlas, err
}

// worthLoadingAgain is false for a server that sent an endless image, since it
// would have to be read to the limit for each of the rest.
func worthLoadingAgain(entry catalog.Entry, err error) bool {
	return entry.Dir != "" || entry.Fixed || !errors.As(err, new(*atlasformat.LimitError))
}

// refusal turns the error of a load into a finding for each of its problems.
func refusal(entry catalog.Entry, err error, words wording.Vocabulary) (findings []Finding) {
	rule, problems := ruleLoad, []atlasformat.Problem{{Err: err}}
	if invalid, ok := errors.AsType[*atlasformat.Error](err); ok {
		problems = invalid.Problems
	} else if errors.Is(err, loader.ErrUnavailable) {
		rule = ruleNoAtlas
	}
	for _, p := range problems {
		if p.Err != nil {
			p.Message = words.Error(p.Err)
		}
		findings = append(findings, Finding{Rule: rule, Severity: Error, File: entry.Name, Clip: p.Clip, Message: p.Message})
	}
	return findings
}
