package workbench

import (
	"context"
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/compact"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// origin is where a reference comes from: one of an atlas, a shipment, a location and some entries.
type origin struct {
	Reference
	atlas    *loader.Atlas
	shipment *compact.Shipment
	location string
	listed   *[]catalog.Entry
}

// forms returns an origin for each of the codecs, and one for PNG.
func (o origin) forms(against Against, codecs []atlasformat.Codec) (all []origin) {
	for _, codec := range append(slices.Clone(codecs), "") {
		o.Reference = Reference{against, codec}
		all = append(all, o)
	}
	return all
}

func referencesOf(origins []origin) (all []Reference) {
	for _, o := range origins {
		all = append(all, o.Reference)
	}
	return all
}

// exists is false for a shipment that is still being made.
func (o origin) exists() bool { return o != origin{Reference: o.Reference} }

func (o origin) entries(ctx context.Context) ([]catalog.Entry, error) {
	if o.shipment != nil {
		return o.shipment.Entries(), nil
	}
	if o.listed != nil {
		return *o.listed, nil
	}
	return catalog.Find(ctx, o.location)
}

// load finds the reference's clip, in the document that was kept from the last time if it is there.
func (k comparisonKey) load(ctx context.Context, d *Document) (Item, error) {
	if d == nil || !slices.ContainsFunc(d.Atlas.Clips, func(c atlasformat.Clip) bool { return c.ID == k.id }) {
		atlas, err := k.loadAtlas(ctx)
		if err != nil {
			return Item{}, err
		}
		shown, err := unlit(atlas).Prepare(Preparation)
		if err != nil {
			return Item{}, err
		}
		d = &Document{Atlas: atlas, Shown: shown}
	}
	clip, found := d.Atlas.Clip(k.id)
	if !found && len(d.Atlas.Clips) == 1 {
		clip = &d.Atlas.Clips[0]
	} else if !found {
		return Item{}, fmt.Errorf("%s did not load from %s", k.id, d.Atlas.File)
	}
	return Item{Document: d, ID: clip.ID, Clip: clip, Layer: layerByID(d.Atlas.Manifest, clip.ID)}, nil
}

// loadAtlas returns the atlas that has the clip, with pixels as a GPU reads them.
func (k comparisonKey) loadAtlas(ctx context.Context) (*loader.Atlas, error) {
	if k.atlas != nil {
		return alone(k.atlas, k.id), nil
	}
	entry, err := k.entry(ctx)
	if err != nil {
		return nil, err
	}
	atlas, err := entry.LoadIn(ctx, k.Codec)
	if err != nil {
		return nil, err
	}
	if grid, sure := catalog.GuessGrid(atlas); sure {
		return catalog.Cut(atlas, grid)
	}
	return quality.Expand(ctx, atlas)
}

// entry finds the atlas that has the clip, and prefers the same category. Art that is not baked has one clip, whatever it is called.
func (k comparisonKey) entry(ctx context.Context) (_ catalog.Entry, err error) {
	entries, err := k.entries(ctx)
	if err != nil {
		return catalog.Entry{}, err
	}
	if i := slices.IndexFunc(entries, func(e catalog.Entry) bool { return e.Category() == k.category }); i > 0 {
		entries[0], entries[i] = entries[i], entries[0]
	}
	for _, entry := range entries {
		described, err := entry.Describe(ctx)
		if err != nil {
			return entry, err
		}
		_, isArt := entry.Art()
		if _, has := described.Clip(k.id); has || isArt {
			return entry, nil
		}
	}
	return catalog.Entry{}, fmt.Errorf("there is no clip %q in %s", k.id, k.location)
}

// unlit returns pixels that were made for a linear host as the window must have them to look the same.
func unlit(atlas *loader.Atlas) *loader.Atlas {
	if !frame.IsLinear(atlas) {
		return atlas
	}
	out := *atlas
	out.Layers = slices.Clone(atlas.Layers)
	for i := range out.Layers {
		l := &out.Layers[i]
		l.Pixels, l.Prepared = slices.Clone(l.Pixels), &loader.Preparation{}
		texel.Unlight(l.Pixels)
	}
	return &out
}

// alone returns an atlas of one clip, which shares only the images that it lies on.
func alone(atlas *loader.Atlas, id string) *loader.Atlas {
	out := &loader.Atlas{Category: atlas.Category, File: atlas.File, Manifest: atlas.Manifest}
	original, found := atlas.Clip(id)
	if !found {
		return out
	}
	clip, take := *original, taker(out, atlas)
	clip.Frames = slices.Clone(clip.Frames)
	for i := range clip.Frames {
		take(&clip.Frames[i])
	}
	if clip.Motion != nil && atlas.Motion != nil {
		clip.Motion, out.Motion = &atlasformat.Motion{Range: clip.Motion.Range, Fields: slices.Clone(clip.Motion.Fields)}, new(loader.Atlas)
		take = taker(out.Motion, atlas.Motion)
		for i := range clip.Motion.Fields {
			take(&clip.Motion.Fields[i].Frame)
		}
	}
	out.Clips = []atlasformat.Clip{clip}
	return out
}

// taker returns what moves a frame from one atlas to another, and its image with it.
func taker(to, from *loader.Atlas) func(*atlasformat.Frame) {
	slice := map[int]int{}
	return func(f *atlasformat.Frame) {
		if _, taken := slice[f.Layer]; !taken {
			layer := *frame.LayerOf(from, *f)
			layer.Index, slice[f.Layer] = len(to.Layers), len(to.Layers)
			to.Layers = append(to.Layers, layer)
		}
		f.Layer = slice[f.Layer]
	}
}
