package loader

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/ktx2"
)

// Codecs accepts block-compressed pages, which take a quarter of the memory and
// need no preparing. List the codecs that the device draws, the best first; with
// package gpu, use Renderer.LoadOption instead. Letter case does not matter.
//
// The load takes the first of them that the atlas has, if its blocks suit
// the colour space of the [Prepare] option. Otherwise it takes the PNG pages, as
// every load without this option does. [Atlas.Codec] says which it was. A file
// that is missing or damaged is an error, and no other takes its place.
func Codecs(accepted ...atlasformat.Codec) Option {
	accepted = slices.Clone(accepted)
	for i, codec := range accepted {
		accepted[i] = atlasformat.Codec(strings.ToLower(string(codec)))
	}
	return func(o *options) { o.codecs, o.readBlocks = accepted, readBlocks }
}

// chooseCodec points a described atlas at the files of the codec to load, if any.
func (a *Atlas) chooseCodec(o options) {
	var suitable []atlasformat.Codec
	switch p := cmp.Or(o.preparation, &Preparation{}); {
	case a.Manifest == nil:
	case p.Linear == a.Manifest.LinearBlocks:
		suitable = a.Manifest.Codecs()
	case p.converts():
		suitable = a.Manifest.ConvertibleCodecs()
	}
	i := slices.IndexFunc(o.codecs, func(codec atlasformat.Codec) bool { return slices.Contains(suitable, codec) })
	if i < 0 {
		return
	}
	a.Codec = o.codecs[i]
	for n := range a.Manifest.Pages {
		a.Layers[n].File = a.blockFile(n)
	}
}

// blockLevels returns how many levels to inflate: all, unless the Preparation has no mipmaps.
func (o options) blockLevels() int {
	if o.preparation != nil && !o.preparation.Mipmaps {
		return 1
	}
	return 1 + ktx2.ReducedLevels
}

const compactAgain = "compact the atlas again, and copy its files together"

func loneKTX2Error(name string, head []byte) error {
	if _, err := ktx2.ReadHeader(head); err != nil {
		return advice.Errorf("%s: %w; export the art as a PNG", name, err)
	}
	return fmt.Errorf("%s is a KTX2 page, which says nothing of clips; load the manifest that lists it", name)
}

// blockReader fills in a layer from its open KTX2 file.
type blockReader func(ctx context.Context, f *fetcher, l *Layer, page *file, b budget) error

// readBlocks takes memory for the blocks only once the whole file has been checked.
func readBlocks(ctx context.Context, f *fetcher, l *Layer, page *file, b budget) error {
	faulty := func(err error) error { return advice.Errorf("%s: %w; %s", l.File, err, compactAgain) }
	listed := ktx2.Header{Codec: f.atlas.Codec, SRGB: f.atlas.Manifest.LinearBlocks}
	listed.Width, listed.Height = l.Size()
	if header, err := ktx2.ReadHeader(page.head); err != nil {
		return faulty(err)
	} else if header != listed {
		return faulty(fmt.Errorf("the file is %v, but is listed as %v", header, listed))
	}
	data, err := page.readAll(ctx, b)
	if err != nil {
		return err
	}
	parsed, err := ktx2.Parse(data)
	if err != nil {
		return faulty(err)
	}
	if n := parsed.Number - 1; n >= 0 && !f.atlas.listsAt(n, l.File) {
		return faulty(fmt.Errorf("the file was made for pages[%d]", n))
	}
	bounds, err := boundsOf(parsed.Frames, f.preparer.contents[l.Index])
	if err != nil {
		return faulty(err)
	}
	levels, err := inflate(parsed, f.blockLevels())
	if err != nil {
		return faulty(err)
	}
	l.Blocks, l.Prepared, l.bounds = levels, &Preparation{Linear: listed.SRGB, Mipmaps: len(levels) > 1}, bounds
	return nil
}

// inflate does the levels side by side, since an atlas often has one page and zstd is most of its load.
func inflate(file *ktx2.File, count int) ([][]byte, error) {
	levels, errs, size := make([][]byte, count), make([]error, count), 0
	for level := range levels {
		size += int(file.LevelBytes(level)) + ktx2.Slack
	}
	room := allocate(size)
	var working sync.WaitGroup
	for level := count - 1; level >= 0; level-- { // Go runs the newest goroutine first, so level 0 starts last
		size -= int(file.LevelBytes(level)) + ktx2.Slack
		own := room[size:]
		working.Go(func() { levels[level], errs[level] = file.Inflate(level, own) })
	}
	working.Wait()
	return levels, cmp.Or(errs...)
}

// listsAt reports whether the manifest lists a file for that page, in the atlas's codec.
func (a *Atlas) listsAt(page int, file string) bool {
	return page < len(a.Manifest.Pages) && a.blockFile(page) == file
}

func (a *Atlas) blockFile(page int) string {
	return path.Join(path.Dir(a.File), a.Manifest.Pages[page].Codecs.File(a.Codec))
}

// boundsOf returns where each frame is visible, if the file was made for those frames.
func boundsOf(stored []ktx2.Frame, listed *contents) (map[image.Rectangle]frameBounds, error) {
	if stored == nil {
		return nil, nil // another tool's file does not say, so all of each frame is drawn
	}
	premultiplied := make(map[image.Rectangle]bool, len(listed.premultiplied))
	for _, r := range listed.premultiplied {
		premultiplied[r] = true
	}
	bounds := make(map[image.Rectangle]frameBounds, len(stored))
	for _, frame := range stored {
		if frame.WasPremultiplied == premultiplied[frame.Stored] || frame.Alpha.Empty() {
			bounds[frame.Stored] = frameBounds{frame.Alpha, frame.Additive, frame.AlphaCorners, frame.AdditiveCorners}
		}
	}
	for _, region := range listed.regions {
		if _, ok := bounds[region.Rect]; !ok {
			return nil, fmt.Errorf("the file was not made for the frame that the manifest has at %v, with its alpha mode", region.Rect)
		}
	}
	return bounds, nil
}
