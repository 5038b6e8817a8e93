package bake

import (
	"context"
	"errors"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// process is the stage that runs the frame steps, in their fixed order.
func process(ctx context.Context, d draft) (_ draft, err error) {
	for _, step := range stepsOf(d.record) {
		if d.reel, err = step(ctx, d.reel); errors.Is(err, reel.ErrBlank) {
			return d, advice.Errorf("every frame of %s is blank, so there is nothing to crop to; export it again, or give %s=false", d.ID, setting.Crop)
		} else if err != nil {
			return d, err
		}
	}
	return d, nil
}

func stepsOf(options provenance.Record) (steps []reel.Step) {
	if options.Crop {
		steps = append(steps, reel.Crop)
	}
	return steps
}
