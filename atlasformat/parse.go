package atlasformat

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode"

	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// Parse decodes and validates a manifest under the default [Limits]. Any error
// is an [*Error] that lists every problem found, up to a thousand.
//
// It forgives what editors and people do to a file: a byte-order mark, UTF-16
// with such a mark, 8.0 or "8" for 8, and other capitals or hyphens in names and keywords.
func Parse(data []byte) (*Manifest, error) { return Limits{}.Parse(data) }

// Parse is like the function [Parse], under these limits.
func (l Limits) Parse(data []byte) (*Manifest, error) {
	l = l.WithDefaults()
	if int64(len(data)) > l.MetadataBytes {
		return nil, refuseAtLimit(pastLimit("MetadataBytes", "the file has %d bytes, over the limit of %d; split the atlas", len(data), l.MetadataBytes))
	}
	doc, err := jsondoc.Parse(data, l.Depth)
	if errors.As(err, new(jsondoc.TooDeepError)) {
		return nil, refuseAtLimit(pastLimit("Depth", "%v", err))
	} else if err != nil {
		return nil, refuse("%v", err)
	}
	if !doc.IsObject() {
		return nil, refuse("the file holds %s, but a manifest is an object with category, format and layers", doc.Brief())
	}
	object, ok := doc.Index()
	if !ok {
		return nil, refuse("the file "+tooManyFields, jsondoc.MostFields)
	}
	p := parser{limits: l, ids: map[string]int{}, slices: map[int]int{}}
	root := fields{object: object, report: &Error{}}
	p.read(root)
	if len(root.report.Problems) > 0 {
		return nil, root.report
	}
	return &p.manifest, nil
}

func refuse(format string, args ...any) error {
	return &Error{Problems: []Problem{{Message: fmt.Sprintf(format, args...)}}}
}

func refuseAtLimit(err *LimitError) error {
	return &Error{Problems: []Problem{{Message: err.Error(), Err: err}}}
}

// parser holds what must be known across layers.
type parser struct {
	manifest Manifest
	limits   Limits
	ids      map[string]int // componentId to position in layers
	slices   map[int]int    // layerIndex to position in layers
	frames   int64

	pages, motionPages pageList
}

// pageList is the pages that frames lie on.
type pageList struct {
	field string
	pages []Page
	whole bool // whether every page was read, so that frames can be held to them
}

func (p *parser) read(root fields) {
	// The rest of a newer or foreign file would only give misleading problems.
	v := root.whole("version", optional, 1)
	if v > version {
		root.problem("version", "is %d, but this release reads up to %d; update vfxatlas", v, version)
		return
	}
	format, _ := root.object.Get("format")
	for _, reserved := range []string{"ktx2-astc", "ktx2-etc2"} {
		if text, _ := format.Text(); jsondoc.SameName(text, reserved) {
			root.problem("format", "%q is reserved and cannot be read; bake the atlas as %q", reserved, Grid)
			return
		}
	}

	m := &p.manifest
	m.source, m.sourceVersion = root.object.Value, v
	m.Category = root.text("category", required)
	m.Format = choice(root, "format", required, formats)
	m.AtlasDir = root.text("atlasDir", optional)
	mostLayers, limit := p.limits.Layers, "Layers"
	pages, _ := root.object.Get("pages")
	if m.Format == "" && pages.IsArray() {
		m.Format = Packed // only so that the other problems make sense
	}
	if m.Format == Packed {
		p.each(root, "pages", p.limits.Layers, "Layers", p.readPage)
		p.pages = pageList{"pages", m.Pages, pages.IsArray() && pages.Len() == len(m.Pages)}
		m.sourcePages = append([]Page{}, m.Pages...)
		mostLayers, limit = p.limits.Frames, "Frames"
		if v >= 2 {
			m.LinearBlocks, _ = root.flag("linearBlocks")
			p.checkCodecs(root)
			p.readMotionPages(root)
		}
	}
	p.each(root, "layers", mostLayers, limit, p.readLayer)
	if m.Format == Grid {
		p.checkCompanions(root)
	}
	if p.frames > int64(p.limits.Frames) {
		root.pastLimit("Frames", "layers", "have %d frames in all, over the limit of %d; split the atlas", p.frames, p.limits.Frames)
	}
}

// each reads every object of a required list that is within its limit.
func (p *parser) each(f fields, name string, most int, limit string, read func(int, fields)) {
	list := f.list(name, required)
	if n := list.Len(); n > most {
		f.pastLimit(limit, name, "has %d entries, over the limit of %d; split the atlas", n, most)
		return
	}
	i := 0
	for item := range list.Items() {
		if f.full() {
			return
		}
		if inner, ok := f.enter(fmt.Sprintf("%s[%d]", name, i), item); ok {
			read(i, inner)
		}
		i++
	}
}

func validPath(file string) bool {
	for part := range strings.SplitSeq(file, "/") {
		if !ValidName(part) {
			return false
		}
	}
	return !strings.HasPrefix(file[1:], ":/") // a Windows drive
}

// ValidName reports whether name can be a category or the id of a grid layer.
// Such a name is one element of a path, and so cannot lead out of the root.
func ValidName(name string) bool {
	return fs.ValidPath(name) && name != "." && !strings.ContainsAny(name, `/\`) && !strings.ContainsFunc(name, unicode.IsControl)
}
