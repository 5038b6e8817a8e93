package editor

import (
	"image"

	"golang.org/x/image/draw"

	"github.com/vfxatlas/vfxatlas/pack"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

// thumbnailSide is also in site/pack/list.js.
const thumbnailSide = 64

// View is what the page shows. Its JSON is described in site/pack/types.js.
type View struct {
	Revision int             `json:"revision"`
	Preset   string          `json:"preset"`
	Changed  bool            `json:"changed"` // whether the options, but for the output's, differ from the preset's
	Options  pngpack.Options `json:"options"`
	Pages    []Page          `json:"pages"`
	Sprites  []Sprite        `json:"sprites"` // in list order
	Manual   bool            `json:"manual"`
	CanUndo  bool            `json:"canUndo"`
	CanRedo  bool            `json:"canRedo"`
	Unsaved  bool            `json:"unsaved"`
}

// Page is a [pack.PageInfo].
type Page struct {
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Fill   float64 `json:"fill"`
}

// Sprite is what the page needs of a [pack.Placement].
type Sprite struct {
	ID             int    `json:"id"` // unlike a name, never given to another image
	Name           string `json:"name"`
	Page           int    `json:"page"`
	X              int    `json:"x"`
	Y              int    `json:"y"`
	Width          int    `json:"width"`
	Height         int    `json:"height"`
	Rotated        bool   `json:"rotated"`
	OriginalWidth  int    `json:"originalWidth"`
	OriginalHeight int    `json:"originalHeight"`
	AliasOf        string `json:"aliasOf"`
	Thumbnail      []byte `json:"thumbnail,omitempty"` // RGBA, only in the first view that has this ID
}

func (s *Session) view() *View {
	preset, _ := s.now.withPreset(s.now.preset) // it was checked when it was chosen
	sources := s.layout.Sprites()
	v := &View{
		Revision: s.now.id, Preset: s.now.preset, Changed: preset.Options != s.now.opts.Options || preset.MaxFileBytes != s.now.opts.MaxFileBytes,
		Options: s.now.opts,
		Pages:   []Page{}, Sprites: []Sprite{}, Manual: s.layout.Manual(),
		CanUndo: len(s.undos) > 0, CanRedo: len(s.redos) > 0, Unsaved: len(sources) > 0 && !s.saved(),
	}
	for _, page := range s.layout.Pages() {
		v.Pages = append(v.Pages, Page(page))
	}
	for i, p := range s.layout.Placements() {
		source := sources[i].Image
		var small []byte
		if s.pictures[source] == 0 {
			s.numbered++
			s.pictures[source], small = s.numbered, thumbnail(source, p)
		}
		v.Sprites = append(v.Sprites, Sprite{
			s.pictures[source], p.Name, p.Page, p.X, p.Y, p.Width, p.Height, p.Rotated, p.OriginalWidth, p.OriginalHeight, p.AliasOf, small,
		})
	}
	return v
}

// thumbnail fits what trimming kept into a square.
func thumbnail(source *image.NRGBA, p pack.Placement) []byte {
	kept := image.Pt(p.Width, p.Height)
	if p.Rotated {
		kept.X, kept.Y = kept.Y, kept.X
	}
	long := max(kept.X, kept.Y)
	size := image.Pt(max(1, kept.X*thumbnailSide/long), max(1, kept.Y*thumbnailSide/long))
	small := image.NewNRGBA(image.Rect(0, 0, thumbnailSide, thumbnailSide))
	to := image.Rectangle{Max: size}.Add(small.Rect.Max.Sub(size).Div(2))
	draw.NearestNeighbor.Scale(small, to, source, image.Rectangle{Max: kept}.Add(image.Pt(p.OffsetX, p.OffsetY)), draw.Src, nil)
	return small.Pix
}
