package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/rehearsal"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/host"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
	"github.com/vfxatlas/vfxatlas/loader"
)

// checkSubject refuses the flags of an effect for a clip, and the reverse.
func (f *renderFlags) checkSubject() error {
	isEffect := f.given("effect")
	for _, flag := range []string{"seed", "ramp", "size"} {
		if f.given(flag) && !isEffect {
			return usagef("--%s is for an effect; give --effect too", flag)
		}
	}
	for _, flag := range []string{"frame", "crossfade"} {
		if f.given(flag) && isEffect {
			return usagef("--%s is for a clip; leave it out with --effect", flag)
		}
	}
	switch {
	case !isEffect && f.given("time") && f.given("param"):
		return usagef("--time and --param are both given, but only one moves a clip; leave the other out")
	case isEffect && f.moment.Age < 0:
		return usagef("--time is %v, but an effect starts at 0", f.moment.Age)
	}
	return nil
}

func (f *renderFlags) drawEffect(cmd *cobra.Command, files []catalog.Effects, atlases []*loader.Atlas, kind render.Kind) (render.Encoder, error) {
	all, faults := rehearsal.Load(cmd.Context(), files, atlases)
	e, err := rehearsal.Find(all, f.effect)
	if err != nil {
		return nil, cmp.Or(faults, err) // it may be in a file that has a fault
	}
	for _, atlas := range e.Set.Atlases() {
		err = errors.Join(err, catalog.RequireCodec(atlas, f.codec))
	}
	if err != nil {
		return nil, err
	}
	ramp, ok := e.Set.Ramp(f.ramp)
	if !ok && f.given("ramp") {
		return nil, usagef("--ramp is %q, which is not among the ramps of %s; correct the name", f.ramp, e.SetName)
	}
	release, err := host.Headless()
	if err != nil {
		return nil, err
	}
	defer release()
	// With 0 a player would give each picture a seed of its own.
	take := render.Take{Seed: cmp.Or(f.seed, ^uint64(0)), Ramp: ramp, Size: f.size}
	return render.ExportEffect(cmd.Context(), e, take, kind, f.moment, f.options)
}
