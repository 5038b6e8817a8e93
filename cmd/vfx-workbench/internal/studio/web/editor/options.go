package editor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/pack"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

func (s *Session) setOptions(ctx context.Context, r Request, next *revision) (err error) {
	want := *next
	if r.Op == "preset" {
		want.preset = r.Name
		want.opts, err = next.withPreset(r.Name)
	} else {
		err = json.Unmarshal(r.Options, &want.opts)
		if file := want.opts.File; file != "" && !imagefile.IsArt(file) {
			want.opts.File += path.Ext(next.opts.File)
		}
		want.formatChosen = next.formatChosen || want.opts.Format != next.opts.Format
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return &pack.Error{Code: pack.ErrInvalidOptions, Option: strings.TrimPrefix(e.Field, "Options."), Err: errors.New("give a whole number")}
	}
	if err = cmp.Or(err, want.opts.Validate()); err != nil {
		return err
	}
	if err = s.layout.SetOptions(ctx, want.opts.Options); err == nil {
		*next = want
	}
	return err
}

// withPreset returns a preset's options with the present output settings. The preset's
// own format serves only if the user has chosen none, and it suits those settings.
func (r revision) withPreset(name string) (pngpack.Options, error) {
	opts, err := pngpack.Preset(name)
	opts.File, opts.UVOrigin, opts.Smallest = r.opts.File, r.opts.UVOrigin, r.opts.Smallest
	if r.formatChosen || opts.Validate() != nil {
		opts.Format = r.opts.Format
	}
	return opts, err
}
