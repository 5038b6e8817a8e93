package main

import (
	"cmp"
	"encoding/hex"
	"errors"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/host"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

type renderFlags struct {
	path                     pathFlags
	clip, background, output string
	moment                   timeline.Moment
	effect, ramp             string
	seed                     uint64
	size                     image.Point
	frame                    int
	exposure                 float64
	codec                    atlasformat.Codec
	contact, all             bool
	options                  render.Options
	given                    func(flag string) bool
}

func renderCommand() *cobra.Command {
	var f renderFlags
	cmd := &cobra.Command{
		Use:   "render [PATH] --clip ID | --effect ID -o OUT.png",
		Short: "Draw a clip or an effect to a PNG, a GIF or a video, with no display",
		Long: `Draws a clip through the real GL path. The picture is the clip's whole canvas
times the scale. A .gif, an .mp4 or a .webm holds one pass through the clip.
Video needs ffmpeg.

A picture of an effect fits all of it, unless --size is given. An effect with a
trail flies forward, and the picture follows it.`,
		Example: `  vfx-workbench render --clip explosion --time 250ms -o boom.png
  vfx-workbench render assets/vfx --clip persistent/shield --param 0.5 --scale 2 -o shield.png
  vfx-workbench render --clip fire -o fire.gif
  vfx-workbench render --clip explosion --speed 0.1 --crossfade -o slow.mp4
  vfx-workbench render --effect explosion --ramp blue --seed 7 -o boom.gif`,
		RunE: f.run,
	}
	f.path.register(cmd)
	flags := cmd.Flags()
	f.given = flags.Changed
	flags.StringVar(&f.clip, "clip", "", "the clip's `ID`, or category/ID; not needed if there is only one")
	flags.StringVar(&f.effect, "effect", "", "the effect's `ID`, or NAME/ID")
	flags.Uint64Var(&f.seed, "seed", 1, "the number `N` that decides an effect's random values")
	flags.StringVar(&f.ramp, "ramp", "", "play an effect in the colours of its file's ramp `NAME`")
	addFlag(cmd, "size", &f.size, setting.Size, "the picture of an effect is `WxH` px, with its place at the centre")
	flags.DurationVar(&f.moment.Age, "time", 0, "the age of an effect, a oneshot or a loop, such as 250ms")
	flags.Float64Var(&f.moment.Param, "param", 0, "the value of a parameterized clip, from 0 to 1")
	flags.IntVar(&f.frame, "frame", 0, "frame `N`, counted from 0")
	flags.BoolVar(&f.contact, "contact", false, "lay all frames out in one picture")
	flags.BoolVar(&f.all, "all", false, "draw one frame of every clip, with its name")
	flags.Float64Var(&f.options.Scale, "scale", 1, "pixels for each pixel of the canvas")
	flags.Float64Var(&f.options.Speed, "speed", 1, "play a GIF or a video `S` times as fast; 0.1 is slow motion")
	flags.StringVar(&f.background, "background", "", "`'#rrggbb'` (default transparent, or black for an additive clip or an MP4)")
	flags.BoolVar(&f.options.CrossFade, "crossfade", false, "fade between frames")
	flags.Float64Var(&f.exposure, "exposure", 0, "restore the light above white, and double it `STOPS` times (default the stored values)")
	flags.BoolVar(&f.options.Mipmaps, "mipmaps", false, "use mipmaps below scale 1")
	addFlag(cmd, setting.Codec, &f.codec, codecChoice, "draw from the pages in codec `C`, or fail (default PNG)")
	flags.StringVarP(&f.output, "output", "o", "", "the `file` to write: .png, .gif, .mp4 or .webm")
	cmd.MarkFlagsMutuallyExclusive("time", "frame", "contact", "all")
	cmd.MarkFlagsMutuallyExclusive("param", "frame", "contact", "all")
	cmd.MarkFlagsMutuallyExclusive("clip", "effect", "all")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

func (f *renderFlags) run(cmd *cobra.Command, args []string) error {
	kind, err := f.check()
	if err != nil {
		return err
	}
	entries, err := f.path.find(cmd.Context(), args)
	if err != nil {
		return err
	}
	printNotices(cmd, "", catalog.PassedOver(entries))
	atlases, err := catalog.LoadAllIn(cmd.Context(), entries, f.codec)
	if err != nil {
		return err
	}
	guard := store.Guard{Elsewhere: advice.Textf("give -o another path")}
	for i, entry := range entries {
		guard.Reads(entry, atlases[i])
	}
	if err := guard.CheckNamed(cmd.Context(), f.output); err != nil { // better now than after a long video
		return err
	}
	printWarnings(cmd, atlases)
	var encode render.Encoder
	if f.given("effect") {
		encode, err = f.drawEffect(cmd, catalog.EffectsOf(entries), atlases, kind)
	} else {
		encode, err = f.draw(cmd, atlases, kind)
	}
	if err != nil {
		return err
	}
	data, err := encode()
	if err := cmp.Or(err, cmd.Context().Err()); err != nil {
		return err
	}
	return store.WriteFile(cmd.Context(), f.output, data, guard)
}

func (f *renderFlags) draw(cmd *cobra.Command, atlases []*loader.Atlas, kind render.Kind) (render.Encoder, error) {
	clip, err := catalog.FindClip(atlases, f.clip)
	switch {
	case f.all:
		err = nil
		for _, atlas := range atlases {
			err = errors.Join(err, catalog.RequireCodec(atlas, f.codec))
		}
	case err != nil && f.clip == "" && len(frame.Clips(atlases)) > 0:
		err = usagef("--clip is needed: %w", err)
	case err == nil:
		err = cmp.Or(f.seek(clip), catalog.RequireCodec(clip.Atlas, f.codec))
	}
	if err != nil {
		return nil, err
	}
	release, err := host.Headless()
	if err != nil {
		return nil, err
	}
	defer release()
	if f.all {
		return render.PNG(render.Overview(cmd.Context(), frame.Clips(atlases), f.options))
	}
	return render.Export(cmd.Context(), clip, kind, f.moment, f.options)
}

// check validates the flags that do not depend on the clip.
func (f *renderFlags) check() (render.Kind, error) {
	if !(f.options.Scale > 0) || math.IsInf(f.options.Scale, 0) {
		return 0, usagef("--scale is %g; it must be above 0", f.options.Scale)
	}
	if !(math.Abs(f.exposure) <= imagefile.MostStops) {
		return 0, usagef("--exposure is %g; give from -%d to %[2]d stops", f.exposure, imagefile.MostStops)
	}
	if f.given("exposure") {
		f.options.Exposure = &f.exposure
	}
	if err := f.checkSubject(); err != nil {
		return 0, err
	}
	if f.given("clip") && f.clip == "" {
		return 0, usagef("--clip is empty; give an ID that the info command lists")
	}
	if f.given("background") {
		rgb, err := hex.DecodeString(strings.TrimPrefix(f.background, "#"))
		if err != nil || len(rgb) != 3 {
			return 0, usagef("--background is %q; write it as '#rrggbb', in quotes", f.background)
		}
		f.options.Background = &color.NRGBA{rgb[0], rgb[1], rgb[2], 255}
	}
	return f.checkKind()
}

// checkKind returns what the output's name asks for, and refuses the flags that do not go with it.
func (f *renderFlags) checkKind() (render.Kind, error) {
	const slowest, fastest = 0.001, 1000
	kind, ok := render.KindOf(f.output)
	switch speed := f.options.Speed; {
	case !ok:
		return 0, usagef("-o is %q; it must end in .png or .gif, or in .mp4 or .webm for a video", f.output)
	case !(speed >= slowest && speed <= fastest):
		return 0, usagef("--speed is %g; it must be from %g to %d", speed, slowest, fastest)
	case !kind.Animated() && f.given("speed"):
		return 0, usagef("a PNG does not move; leave out --speed, or write a .gif, an .mp4 or a .webm")
	case !kind.Animated() && f.contact:
		return render.Contact, nil
	}
	for _, flag := range []string{"time", "param", "frame", "contact", "all"} {
		if kind.Animated() && f.given(flag) {
			return 0, usagef("a GIF or a video holds the whole of one clip or effect; leave out --%s, or write a .png", flag)
		}
	}
	return kind, nil
}

// seek checks the moment against the clip.
func (f *renderFlags) seek(clip frame.Clip) error {
	switch parameterized := clip.LoopMode == atlasformat.Parameterized; {
	case f.given("time") && parameterized:
		return usagef("%s is parameterized, so time does not move it; use --param or --frame", clip.Name())
	case f.given("param") && !parameterized:
		return usagef("%s is a %s, so a parameter does not move it; use --time or --frame", clip.Name(), clip.LoopMode)
	case f.frame < 0 || f.frame >= len(clip.Frames):
		return usagef("--frame is %d, but %s has frames 0 to %d", f.frame, clip.Name(), len(clip.Frames)-1)
	case f.given("frame"):
		f.moment = timeline.At(clip.Clip, float64(f.frame))
	}
	return nil
}
