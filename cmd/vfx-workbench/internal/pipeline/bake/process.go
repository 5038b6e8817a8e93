package bake

import (
	"context"
	"errors"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// process is the stage that runs the frame steps, in their fixed order.
func (d *draft) process(ctx context.Context) (err error) {
	steps := d.record.Chain(d.record.Playback)
	if d.record.Crop {
		steps = append(steps, reel.Crop)
	}
	if d.record.Crop && d.record.Motion {
		steps = append(steps, reel.Rim(d.record.Tile))
	}
	for _, step := range steps {
		d.reel, err = step(ctx, d.reel)
		if errors.Is(err, reel.ErrBlank) {
			return advice.Errorf("every frame of %s is blank, so there is nothing to crop to; export it again, or give %s=false", d.ID, setting.Crop)
		} else if err != nil {
			return err
		}
	}
	d.noticeIdleSteps()
	return nil
}

// noticeIdleSteps speaks of a step that was just asked for, and will not show.
func (d *draft) noticeIdleSteps() {
	asked := d.asked
	if asked.Resample > len(d.reel.Frames) {
		d.notices.add("%s only drops frames, so the clip keeps the %d that it has", setting.Resample, len(d.reel.Frames))
	}
	if asked.MakeLoop > 0 && d.layer.LoopMode != atlasformat.Loop && asked.LoopMode == "" {
		d.notices.add("the layer's loop mode stays %s; %s loop plays it as a loop", d.layer.LoopMode, setting.Loop)
	}
	if asked.BlackToAlpha && d.layer.Blend == atlasformat.BlendAdditive && asked.Blend == "" {
		d.notices.add("the layer stays additive, which makes no use of its alpha; give %s alpha", setting.Blend)
	}
}
