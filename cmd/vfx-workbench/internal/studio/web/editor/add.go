package editor

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/pack"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

// Source is a file that was chosen or dropped.
type Source struct {
	Name     string // for one in a dropped folder, its path from there
	InFolder bool   // such a file is passed over unless it is named as an image
	Size     int64
	Read     func() ([]byte, error)
}

// add takes the sources as one step, in the order in which the pack command
// would find them. It leaves out each that is at fault itself.
func (s *Session) add(ctx context.Context, sources []Source) (skipped []string, err error) {
	sources = slices.DeleteFunc(slices.Clone(sources), func(f Source) bool { return f.InFolder && !imagefile.IsImage(f.Name) })
	if len(sources) == 0 {
		return nil, fmt.Errorf("there is no %s among these files; drop the folder that holds the sprites", imagefile.Kinds)
	}
	slices.SortStableFunc(sources, func(a, b Source) int {
		return slices.CompareFunc(strings.Split(a.Name, "/"), strings.Split(b.Name, "/"), art.Compare)
	})
	var files []pngpack.File
	for _, source := range sources {
		if data, err := s.read(ctx, source); err != nil {
			skipped = append(skipped, err.Error())
		} else {
			files = append(files, pngpack.File{Name: source.Name, Data: data})
		}
	}

	var taken []string
	for _, sprite := range s.layout.Sprites() {
		taken = append(taken, sprite.Name)
	}
	sprites, err := pngpack.Decode(ctx, files, s.now.opts, taken...)
	if err != nil { // that names only the first bad file
		files = slices.DeleteFunc(files, func(file pngpack.File) bool {
			_, err := pngpack.Decode(ctx, []pngpack.File{file}, s.now.opts)
			if err != nil {
				skipped = append(skipped, refusal(err).Reason)
			}
			return err != nil
		})
		sprites, err = pngpack.Decode(ctx, files, s.now.opts, taken...)
	}
	for len(sprites) > 0 {
		err = s.layout.Add(ctx, sprites...)
		fault, _ := errors.AsType[*pack.Error](err)
		i := slices.IndexFunc(sprites, func(sprite pack.Sprite) bool { return fault != nil && sprite.Name == fault.Sprite })
		if i < 0 {
			break
		}
		skipped = append(skipped, fmt.Sprintf("%s: %v", files[i].Name, fault.Err))
		sprites, files, err = slices.Delete(sprites, i, i+1), slices.Delete(files, i, i+1), nil
	}
	return skipped, err
}

// read returns a source as a PNG, whatever its kind.
func (s *Session) read(ctx context.Context, source Source) ([]byte, error) {
	if strings.EqualFold(path.Ext(source.Name), ".zip") {
		return nil, fmt.Errorf("%s is an archive; unzip it, then add its images", source.Name)
	}
	if limit := s.now.opts.MaxFileBytes; source.Size > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d bytes; export it smaller or raise the limit", source.Name, limit)
	}
	data, err := source.Read()
	if err != nil {
		return nil, advice.Errorf("%s: %w", source.Name, err)
	}
	return imagefile.AsPNG(ctx, source.Name, data, atlasformat.Straight)
}
