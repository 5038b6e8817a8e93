package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"path"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// ErrManifest is what [Read] says of a file that is for [atlasformat.Parse].
var ErrManifest = errors.New("the file is an atlas manifest, not a sheet; read it with atlasformat.Parse")

// Read reads the sheet whose metadata is the file called name, and each file
// that it links to, once. It gets them from readFile by paths with forward
// slashes, and refuses a link or an image that lies above the root of name.
//
// Faults in a file give an [*atlasformat.Error] that lists them. Of the limits,
// MetadataBytes bounds all the files together, Layers the pages, and Frames
// both the sprites and the frames of the animations.
func Read(name string, readFile func(name string) ([]byte, error), limits atlasformat.Limits) (*Sheet, error) {
	name = path.Clean(name)
	r := &reader{limits: limits.WithDefaults(), linked: map[string]bool{name: true}, lists: map[string]*frameList{}}
	r.Files = []string{name}
	total := int64(0)
	for i := 0; i < len(r.Files) && len(r.problems) == 0; i++ {
		r.file = r.Files[i]
		data, err := readFile(r.file)
		if err != nil && i > 0 {
			err = advice.Errorf("%s: meta.related_multi_packs: %w; export every page, or remove the link", name, err)
		}
		if err != nil {
			return nil, err
		}
		total += int64(len(data))
		if total > r.limits.MetadataBytes {
			r.haltAtLimit("MetadataBytes", "the metadata comes to %d bytes, over the limit of %d; split the sheet", total, r.limits.MetadataBytes)
			break
		}
		format := r.read(data)
		if i == 0 && format == manifest {
			return nil, advice.Errorf("%s: %w", name, ErrManifest)
		}
		r.Format = cmp.Or(r.Format, format)
		if format != r.Format && format != "" {
			r.problem("the file is not a %s sheet like %s, which links to it; correct meta.related_multi_packs", r.Format, name)
		}
	}
	if len(r.problems) == 0 {
		r.file = name
		r.finish()
	}
	if len(r.problems) > 0 {
		return nil, &atlasformat.Error{File: r.file, Problems: r.problems}
	}
	return &r.Sheet, nil
}

// reader gathers a sheet from its files.
type reader struct {
	Sheet
	limits   atlasformat.Limits
	file     string // the one being read
	problems []atlasformat.Problem
	halted   bool // whether reading on would be of no use
	played   int  // frames of animations so far
	omitted  int  // warnings past mostMessages

	linked map[string]bool       // the entries of Files
	lists  map[string]*frameList // Pixi's animations, which may name sprites of later files
}

const longestPath = 512

// resolve returns the path from the root of a file that the current one names.
func (r *reader) resolve(field, file string) string {
	file = strings.ReplaceAll(file, `\`, "/")
	full := path.Join(path.Dir(r.file), file)
	switch {
	case strings.HasPrefix(file, "data:"):
		r.problem("%s holds the file itself, as a data: address; export it as a separate file", field)
	case len(file) > longestPath:
		r.problem("%s is %q, longer than the %d bytes that a path may have; give only the file's name", field, file, longestPath)
	case rooted(file) || !within(full):
		r.problem("%s is %q, which is not a file within the source's root; put the file beside the metadata and give only its name", field, file)
	default:
		return full
	}
	return "unusable"
}

// relative returns the path to file from dir, both being paths from the root.
func relative(dir, file string) string {
	up := ""
	for ; dir != "." && dir != "/" && !strings.HasPrefix(file, dir+"/"); dir = path.Dir(dir) {
		up += "../"
	}
	return up + strings.TrimPrefix(file, dir+"/")
}

// addPage returns the page's position. One that names no image has the PNG
// that is called as the metadata is. The field is the one that holds the name.
func (r *reader) addPage(field string, page Page) int {
	page.File = relative(path.Dir(r.Files[0]), r.resolve(field, cmp.Or(page.File, baseName(r.file)+".png")))
	r.Pages = append(r.Pages, page)
	if len(r.Pages) > r.limits.Layers {
		r.haltAtLimit("Layers", "there are more pages than the limit of %d; split the sheet", r.limits.Layers)
	}
	return len(r.Pages) - 1
}

func (r *reader) addSprite(s Sprite) {
	if s.blank() {
		s.Frame, s.Width, s.Height = atlasformat.Frame{Layer: s.Frame.Layer}, max(s.Width, 1), max(s.Height, 1)
	}
	r.trimToCorner(&s)
	r.Sprites = append(r.Sprites, s)
	if len(r.Sprites) > r.limits.Frames {
		r.haltAtLimit("Frames", "there are more sprites than the limit of %d; split the sheet", r.limits.Frames)
	}
}

// trimToCorner cuts off what lies left of the page or above it. Its other two
// edges are known only from its image.
func (r *reader) trimToCorner(s *Sprite) {
	f := &s.Frame
	if f.X >= 0 && f.Y >= 0 || len(r.problems) > 0 {
		return
	}
	kept := f.Stored().Intersect(image.Rect(0, 0, math.MaxInt32, math.MaxInt32))
	if kept.Empty() {
		r.problem("sprite %q starts at %d,%d, and none of it is on the page; export the sheet again", s.Name, f.X, f.Y)
		return
	}
	r.warn("sprite %q starts at %d,%d; what is past the page's edge is read as clear. "+
		"If that looks wrong, export the sheet again", s.Name, f.X, f.Y)
	offset := f.PlacedPart(kept).Min
	f.X, f.Y, f.W, f.H, f.OffsetX, f.OffsetY = kept.Min.X, kept.Min.Y, kept.Dx(), kept.Dy(), offset.X, offset.Y
}

// play counts frames of an animation, and reports whether they may be made.
func (r *reader) play(frames int64) bool {
	if frames > int64(r.limits.Frames-r.played) {
		r.haltAtLimit("Frames", "the animations have more frames than the limit of %d; shorten them", r.limits.Frames)
		return false
	}
	r.played += int(frames)
	return true
}

// finish does what needs all the files.
func (r *reader) finish() {
	if len(r.Sprites) == 0 {
		r.problem("the sheet lists no sprites; add some and export it again")
		return
	}
	list, stated := make([]*string, len(r.Sprites)), make([]string, len(r.Sprites))
	for i := range r.Sprites {
		list[i], stated[i] = &r.Sprites[i].Name, r.Sprites[i].Name
	}
	names{}.claimAll(list)
	for i, s := range r.Sprites {
		if s.Name != stated[i] {
			r.warn("more than one sprite is called %q, so a later one is read as %q; give each its own name", stated[i], s.Name)
		}
		if strings.TrimSpace(s.Name) != s.Name {
			r.warn("sprite %q has space around its name, which is kept; remove it", s.Name)
		}
	}
	r.resolveLists()
	for _, a := range r.Animations {
		for _, i := range a.Sprites {
			if r.pageOf(i).Premultiplied != r.pageOf(a.Sprites[0]).Premultiplied {
				r.problem("animation %q lies on both premultiplied and straight pages; export them all the same way", a.Name)
			}
		}
	}
	r.warnOfSplitSequences()
	if r.omitted > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s: %d more warnings are not shown", r.file, r.omitted))
	}
}

// turned returns the frame of a format that gives the size before rotation.
func turned(f atlasformat.Frame, rotation atlasformat.Rotation) atlasformat.Frame {
	f.W, f.H, f.Rotation = f.H, f.W, rotation
	return f
}

// untrimmed returns a sprite whose canvas is just its frame.
func untrimmed(name string, f atlasformat.Frame) Sprite {
	size := f.Placed().Size()
	return Sprite{Name: name, Frame: f, Width: max(size.X, 1), Height: max(size.Y, 1)}
}
