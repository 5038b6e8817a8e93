package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

func bakeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bake [SRC...] --category C --id ID -o ROOT",
		Short: "Add or replace one layer of an atlas",
		Long: `Bakes a folder or a list of frames, a sheet, an animation or a video into one
layer, and keeps the rest of the atlas. It reads PNG, TGA, JPEG, WebP, GIF, TIFF
and BMP, and through ffmpeg EXR, animated PNG, MOV, MP4 and WebM.

A new layer is a oneshot at 30 fps. Baking a layer again keeps what it has
wherever a flag is left out, and its recorded source if SRC is.`,
		Example: `  vfx-workbench bake art/boom --category impact --id boom -o assets/vfx
  vfx-workbench bake fire.tga --grid 8x8 --loop loop --tile 64 --category persistent --id fire -o assets/vfx
  vfx-workbench bake hit.png --cell 48x48 --spacing 2 --filter nearest --category impact --id hit -o assets/vfx
  vfx-workbench bake art/smoke --make-loop 8 --resample 16 --motion --category persistent --id smoke -o assets/vfx
  vfx-workbench bake --fps 24 --category impact --id boom -o assets/vfx
  vfx-workbench bake --all assets/vfx
  vfx-workbench bake --remove --category impact --id boom -o assets/vfx`,
	}
	var req bake.Request
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&req.Category, "category", "", "the atlas's name")
	flags.StringVar(&req.ID, "id", "", "the layer's name")
	flags.StringVarP(&req.Root, "output", "o", "", "the `ROOT` folder that holds the manifest")
	req.Edits = addOptions(cmd, recipe.Options, new(recipe.Recipe))
	all := flags.Bool("all", false, "bake again each layer under ROOT whose art has changed")
	remove := flags.Bool("remove", false, "delete the layer and its images")
	flags.BoolVar(&req.Force, "force", false, "replace an image that was retouched or that no layer lists, but never source art; remove a layer that an effect plays")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if name := firstGiven(req.Edits); name != "" && (*all || *remove) {
			return usagef("%s is for baking one layer; leave it out with --all or --remove", name)
		}
		if *all {
			if req.Root != "" {
				args = append(args, req.Root)
			}
			if len(args) != 1 || args[0] == "" || *remove || req.Category != "" || req.ID != "" {
				return usagef("--all takes the atlas root and nothing else")
			}
			return bakeAll(cmd, args[0], req.Force)
		}
		for _, name := range []string{"category", "id", "output"} {
			if !flags.Changed(name) {
				return usagef("--%s is needed", name)
			}
		}
		switch err := req.Check(); {
		case err != nil:
			return usageError{err}
		case *remove && len(args) > 0:
			return usagef("--remove takes no SRC; name the layer with --category and --id")
		case *remove:
			return removeLayer(cmd, req)
		}
		req.Sources = args
		err := bakeLayer(cmd, req)
		if errors.Is(err, bake.ErrNoSource) {
			return usagef("SRC is needed, since %s/%s has no recorded source; give a folder of frames, a sheet, a GIF or a video", req.Category, req.ID)
		}
		return err
	}
	return cmd
}

func bakeLayer(cmd *cobra.Command, req bake.Request) error {
	var wipe func()
	req.Progress, wipe = showProgress(cmd.ErrOrStderr(), req.Category+"/"+req.ID)
	result, err := bake.Bake(cmd.Context(), req)
	wipe()
	if err != nil {
		return err
	}
	return printLayer(cmd, result)
}

func printLayer(cmd *cobra.Command, result *bake.Result) error {
	l := result.Layer
	timing := fmt.Sprintf("%.5g fps, %s", l.FPS, l.LoopMode)
	if l.FrameCount == 1 && l.FPS == 0 {
		timing = "still"
	}
	what := fmt.Sprintf("%s of %d px in %s grid, %s, %s", wording.Count(l.FrameCount, "frame"), l.TileSize, wording.WithArticle(l.GridCols, l.GridRows), timing, l.Blend)
	if !result.Changed {
		what += " (unchanged)"
	}
	return printBaked(cmd, result, what)
}

func removeLayer(cmd *cobra.Command, req bake.Request) error {
	result, err := bake.Remove(cmd.Context(), req.Root, req.Category, req.ID, bake.Despite{Effects: req.Force, Handwork: req.Force})
	if err != nil {
		return err
	}
	return printBaked(cmd, result, "removed")
}

func printBaked(cmd *cobra.Command, r *bake.Result, what string) error {
	name := wording.Printable(r.Category + "/" + r.Layer.ComponentID)
	printNotices(cmd, name+": ", r.Notices)
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n%s: texture memory %s before, %s after\n",
		name, what, wording.Printable(r.Category), bytesize.Format(r.MemoryBefore), bytesize.Format(r.MemoryAfter))
	return err
}

// bakeAll bakes what it can, and reports the rest.
func bakeAll(cmd *cobra.Command, root string, force bool) error {
	survey, err := bake.Plan(cmd.Context(), root)
	if err != nil && survey.Failed == 0 {
		return err // there was nothing to survey
	}
	if force {
		survey.Due, survey.Retouched = append(survey.Due, survey.Retouched...), nil
		slices.SortStableFunc(survey.Due, func(a, b bake.Request) int { return strings.Compare(a.Category, b.Category) })
		for i := range survey.Due {
			survey.Due[i].Force = true
		}
	}
	for _, req := range survey.Retouched {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: its image has been retouched, and stays as it is; --force bakes it afresh\n", wording.Printable(req.Category+"/"+req.ID))
	}
	errs, baked := []error{err}, 0
	watch := func(req bake.Request) (func(done, total int), func()) {
		return showProgress(cmd.ErrOrStderr(), req.Category+"/"+req.ID)
	}
	err = bake.All(cmd.Context(), survey.Due, watch, func(o bake.Outcome) {
		if o.Err == nil {
			baked++
			errs = append(errs, printLayer(cmd, o.Result))
			return
		}
		if len(wording.Settings(o.Err)) > 0 { // --all takes none of them, but for --force, which would then go for every layer
			o.Err = advice.Errorf("%w (bake this layer alone, with --category, --id and -o)", o.Err)
		}
		errs = append(errs, advice.Errorf("%s/%s: %w", o.Request.Category, o.Request.ID, o.Err))
		survey.Failed++
	})
	if err != nil {
		return err
	}
	summary := fmt.Sprintf("%d baked, %d up to date, %d with no recorded source", baked, survey.Current+len(survey.Retouched), survey.NoSource)
	if survey.Failed > 0 {
		summary += fmt.Sprintf(", %d failed", survey.Failed)
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), summary)
	return errors.Join(append(errs, err)...)
}
