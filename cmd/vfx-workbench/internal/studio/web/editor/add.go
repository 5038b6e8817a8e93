package editor

import (
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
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

// Skipped is a file that was left out.
type Skipped struct {
	File   string `json:"file"`
	Reason string `json:"reason"` // which names it
}

// add takes the sources as one step, in the order in which the pack command
// would find them. It leaves out each that is at fault itself.
func (s *Session) add(ctx context.Context, sources []Source, reply *Reply) error {
	sources = slices.DeleteFunc(slices.Clone(sources), func(f Source) bool { return f.InFolder && !imagefile.IsImage(f.Name) })
	if len(sources) == 0 {
		return fmt.Errorf("there is no %s among these files; drop the folder that holds the sprites", imagefile.Kinds)
	}
	slices.SortStableFunc(sources, func(a, b Source) int {
		return slices.CompareFunc(strings.Split(a.Name, "/"), strings.Split(b.Name, "/"), art.Compare)
	})
	files := s.read(ctx, s.admit(sources, reply), reply)
	var taken []string
	for _, sprite := range s.layout.Sprites() {
		taken = append(taken, sprite.Name)
	}
	sprites, err := pngpack.Decode(ctx, files, s.now.opts, taken...)
	if err != nil { // that names only the first bad file
		files = slices.DeleteFunc(files, func(file pngpack.File) bool {
			_, err := pngpack.Decode(ctx, []pngpack.File{file}, s.now.opts)
			if err != nil {
				reply.skip(file.Name, refusal(err).Reason)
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
		reply.skip(files[i].Name, fmt.Sprintf("%s: %v", files[i].Name, fault.Err))
		sprites, files, err = slices.Delete(sprites, i, i+1), slices.Delete(files, i, i+1), nil
	}
	return err
}

func (r *Reply) skip(file, reason string) { r.Skipped = append(r.Skipped, Skipped{file, reason}) }

// admit goes by the sources' headers, and so takes no memory for pixels. If they are too much together, it leaves out
// the largest, and all of one size or none, since those are likely to be one animation.
func (s *Session) admit(sources []Source, reply *Reply) (admitted []Source) {
	type measured struct {
		Source
		size   image.Point
		pixels int
	}
	var all []measured
	bySize := map[int]int{} // the pixels of all the sources that have so many
	for _, source := range sources {
		size, err := s.measure(source)
		if err != nil {
			reply.skip(source.Name, err.Error())
			continue
		}
		pixels := max(size.X*size.Y, int(source.Size/4)) // the file is in memory too
		all, bySize[pixels] = append(all, measured{source, size, pixels}), bySize[pixels]+pixels
	}
	room, needed, largest := s.room(), 0, 0
	for _, pixels := range slices.Sorted(maps.Keys(bySize)) {
		if needed+bySize[pixels] > room {
			break
		}
		needed, largest = needed+bySize[pixels], pixels
	}
	for _, m := range all {
		if m.pixels <= largest {
			admitted = append(admitted, m.Source)
			continue
		}
		with := ""
		if m.pixels <= room {
			with = ", with the others"
		}
		reply.skip(m.Name, fmt.Sprintf("%s is too large at %dx%d px%s: a browser holds %d million pixels in all; add less, or use the pack command",
			m.Name, m.size.X, m.size.Y, with, mostPixels/1_000_000))
	}
	reply.Notice = s.makeRoom(needed)
	return admitted
}

func (s *Session) measure(source Source) (image.Point, error) {
	if strings.EqualFold(path.Ext(source.Name), ".zip") {
		return image.Point{}, fmt.Errorf("%s is an archive; unzip it, then add its images", source.Name)
	}
	if limit := min(s.now.opts.MaxFileBytes, 4*mostPixels); source.Size > limit {
		return image.Point{}, fmt.Errorf("%s is larger than the limit of %d bytes; export it smaller or raise the limit", source.Name, limit)
	}
	data, err := source.Read()
	if err != nil {
		return image.Point{}, advice.Errorf("%s: %w", source.Name, err)
	}
	return imagefile.Measure(source.Name, data)
}

// read returns each source as a PNG, whatever its kind.
func (s *Session) read(ctx context.Context, sources []Source, reply *Reply) (files []pngpack.File) {
	for _, source := range sources {
		data, err := source.Read()
		if err != nil {
			err = advice.Errorf("%s: %w", source.Name, err)
		} else if data, err = imagefile.AsPNG(ctx, source.Name, data, atlasformat.Straight, nil); err == nil {
			files = append(files, pngpack.File{Name: source.Name, Data: data})
			continue
		}
		reply.skip(source.Name, err.Error())
	}
	return files
}
