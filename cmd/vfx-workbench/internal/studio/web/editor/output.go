package editor

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/pack"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

// checkDrawable refuses pages that would not fit in memory beside the sprites.
func checkDrawable(pages ...pack.PageInfo) error {
	area := 0
	for _, page := range pages {
		area += page.Width * page.Height
	}
	if area > mostPagePixels {
		return fmt.Errorf("the pages have %d pixels, and a browser can draw %d; make them smaller or fuller, or use the pack command", area, mostPagePixels)
	}
	return nil
}

// picture returns a page, or nil if an edit has since taken it away.
func (s *Session) picture(ctx context.Context, page int) (*image.NRGBA, error) {
	pages := s.layout.Pages()
	if page < 0 || page >= len(pages) {
		return nil, nil
	}
	if err := checkDrawable(pages[page]); err != nil {
		return nil, err
	}
	return s.layout.RenderPage(ctx, page)
}

func (s *Session) download(ctx context.Context, kind string) (files []pngpack.File, err error) {
	if err := checkDrawable(s.layout.Pages()...); err != nil {
		return nil, err
	}
	drawn, err := s.layout.Render(ctx)
	if err != nil {
		return nil, err
	}
	out, err := pngpack.Encode(ctx, withoutEmptyPages(drawn), s.now.opts)
	if err != nil {
		return nil, err
	}
	switch kind {
	case "pages":
		files = out.Pages
	case "metadata":
		files = out.Metadata
	case "zip":
		archive, err := out.ZIP()
		if err != nil {
			return nil, err
		}
		files = []pngpack.File{archive}
	default:
		return nil, fmt.Errorf("%q is not pages, metadata or zip", kind)
	}
	s.downloaded[kind] = s.now.id
	return files, nil
}

// withoutEmptyPages numbers the pages that hold a sprite from 0. While it is edited,
// a layout keeps the others, so that no sprite changes its page.
func withoutEmptyPages(drawn *pack.Result) *pack.Result {
	used := make([]int, 0, len(drawn.Sprites))
	for _, sprite := range drawn.Sprites {
		used = append(used, sprite.Page)
	}
	slices.Sort(used)
	used = slices.Compact(used)
	out := &pack.Result{Sprites: slices.Clone(drawn.Sprites)}
	for _, page := range used {
		out.Pages = append(out.Pages, drawn.Pages[page])
	}
	for i := range out.Sprites {
		out.Sprites[i].Page, _ = slices.BinarySearch(used, out.Sprites[i].Page)
	}
	return out
}

// saved reports whether both halves of the present revision were downloaded.
func (s *Session) saved() bool {
	has := func(kind string) bool { return s.downloaded[kind] == s.now.id }
	return has("zip") || has("pages") && has("metadata")
}
