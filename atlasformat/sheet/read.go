package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/internal/jsondoc"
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
	for i := 0; i < len(r.Files); i++ {
		r.file = r.Files[i]
		data, err := readFile(r.file)
		if err != nil && i > 0 {
			err = fmt.Errorf("%s: meta.related_multi_packs: %w; export every page, or remove the link", name, err)
		}
		if err != nil {
			return nil, err
		}
		if total += int64(len(data)); total > r.limits.MetadataBytes {
			r.haltAtLimit("MetadataBytes", "the metadata comes to %d bytes, over the limit of %d; split the sheet", total, r.limits.MetadataBytes)
		} else if format := r.read(data); i == 0 && format == manifest {
			return nil, fmt.Errorf("%s: %w", name, ErrManifest)
		} else if r.Format = cmp.Or(r.Format, format); format != r.Format && format != "" {
			r.problem("the file is not a %s sheet like %s, which links to it; correct meta.related_multi_packs", r.Format, name)
		}
		if len(r.problems) > 0 {
			return nil, &atlasformat.Error{File: r.file, Problems: r.problems}
		}
	}
	r.file = name
	if r.finish(); len(r.problems) > 0 {
		return nil, &atlasformat.Error{File: name, Problems: r.problems}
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

	linked map[string]bool       // the entries of Files
	lists  map[string]*frameList // Pixi's animations, which may name sprites of later files
}

func (r *reader) problem(format string, args ...any) {
	const most = 20
	message := fmt.Sprintf(format, args...)
	if n := len(r.problems); !r.halted && (n == 0 || r.problems[n-1].Message != message) {
		r.problems = append(r.problems, atlasformat.Problem{Message: message})
		r.halted = n+1 == most
	}
}

func (r *reader) halt(format string, args ...any) {
	r.problem(format, args...)
	r.halted = true
}

// haltAtLimit is halt for a file that passes the named field of Limits.
func (r *reader) haltAtLimit(limit, format string, args ...any) {
	err := &atlasformat.LimitError{Limit: limit, Message: fmt.Sprintf(format, args...)}
	if !r.halted {
		r.problems, r.halted = append(r.problems, atlasformat.Problem{Message: err.Error(), Err: err}), true
	}
}

func (r *reader) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, r.file+": "+fmt.Sprintf(format, args...))
}

// manifest stands for the format that this package leaves to its parent.
const manifest Format = "manifest"

// read adds one file to the sheet and returns its format, if it has one.
func (r *reader) read(data []byte) Format {
	text, err := jsondoc.Text(data)
	if err != nil {
		r.problem("%v", err)
		return ""
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	start := strings.TrimSpace(text)
	switch {
	case startsLikeLibGDX(start): // first, since its page may be called "[hd].png"
		return r.readLibGDX(text)
	case start == "" || start[0] == '{' || start[0] == '[':
		return r.readJSON(data)
	case start[0] == '<':
		return r.readXML(text)
	}
	if table, ok := findTable(text); ok {
		return r.readCSV(table)
	}
	switch {
	case strings.Contains(text, "bounds:") || strings.Contains(text, "xy:"):
		return r.readLibGDX(text)
	case strings.Contains(text, `{`): // JSON behind a comment or a code fence, which its parser explains
		return r.readJSON(data)
	}
	r.problem("the file is no manifest, PNG or known sheet; export JSON, XML, a libGDX atlas, or CSV with a header row that has name, file, x, y, width and height")
	return ""
}

func (r *reader) readJSON(data []byte) Format {
	doc, err := jsondoc.Parse(data, r.limits.Depth)
	if errors.Is(err, jsondoc.ErrTooDeep) {
		r.haltAtLimit("Depth", "%v", err)
		return ""
	} else if err != nil {
		r.problem("%v", err)
		return ""
	}
	root := r.object("", doc)
	switch {
	case root.has("category") && root.has("layers"):
		return manifest
	case root.has("sprites"):
		return r.readOurJSON(root)
	case root.has("textures"):
		return r.readPhaser(root)
	case root.has("frames") && root.has("file") && !root.has("meta"):
		return r.readKurot(root)
	case root.has("frames") && isAseprite(root):
		return r.readAseprite(root)
	case root.has("frames"):
		return r.readTexturePacker(root)
	case root.has("layers") || root.has("category"):
		return manifest
	}
	r.problem(`the file holds %s without "frames", "textures", "sprites" or "layers", so it is no sheet or manifest; give the metadata that the packer exported`, doc.Brief())
	return ""
}

// resolve returns the path from the root of a file that the current one names.
func (r *reader) resolve(field, file string) string {
	file = strings.ReplaceAll(file, `\`, "/")
	full := path.Join(path.Dir(r.file), file)
	if rooted(file) || !within(full) {
		r.problem("%s is %q, which is not a file within the source's root; put the file beside the metadata and give only its name", field, file)
		return "unusable"
	}
	return full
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
	if r.Pages = append(r.Pages, page); len(r.Pages) > r.limits.Layers {
		r.haltAtLimit("Layers", "there are more pages than the limit of %d; split the sheet", r.limits.Layers)
	}
	return len(r.Pages) - 1
}

func (r *reader) addSprite(s Sprite) {
	if s.blank() {
		s.Frame, s.Width, s.Height = atlasformat.Frame{Layer: s.Frame.Layer}, max(s.Width, 1), max(s.Height, 1)
	}
	if r.Sprites = append(r.Sprites, s); len(r.Sprites) > r.limits.Frames {
		r.haltAtLimit("Frames", "there are more sprites than the limit of %d; split the sheet", r.limits.Frames)
	}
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
