package workbench

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/compact"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// origin is where a reference comes from: one of an atlas, a shipment and a location.
type origin struct {
	Reference
	category string

	atlas    *loader.Atlas
	shipment *compact.Shipment
	location string
}

// reference is the other side of a comparison.
type reference struct {
	clip         *atlasformat.Clip
	atlas, shown *loader.Atlas
}

// layer returns the clip's entry in its manifest, or nil.
func (r reference) layer() *atlasformat.Layer {
	if r.atlas.Manifest == nil {
		return nil
	}
	return layerByID(r.atlas.Manifest, r.clip.ID)
}

// shippedHow returns how what is open is being shipped, or last was.
func (w *Workbench) shippedHow() (_ prefs.Shipping, shipped bool) {
	if w.Task == ShipTask {
		return w.Ship.How, true
	}
	how, shipped := w.Prefs.Shipping[w.place()]
	return how, shipped
}

func (w *Workbench) originOf(r Reference) origin {
	item := w.Selected()
	o := origin{Reference: r, category: w.Staged().Document.Entry.Category()}
	switch how, _ := w.shippedHow(); {
	case r.Against == AsBaked:
		o.atlas = item.Document.Atlas
	case r.Against == PreviousBake:
		o.atlas = item.Document.previous[item.ID]
	case r.Against == Shipped && w.Task == ShipTask:
		o.shipment = w.Ship.Shipment
	case r.Against == Shipped:
		o.location = how.Folder
	case r.Against == OtherAtlas:
		o.location = w.Compare.other
	}
	return o
}

func (o origin) awaitsShipment() bool {
	return o.Against == Shipped && o.shipment == nil && o.location == ""
}

// load finds a clip, in what was kept from the last time if it is there.
func (o origin) load(ctx context.Context, kept reference, id string) (r reference, err error) {
	var found bool
	if kept.clip, found = kept.atlas.Clip(id); found {
		return kept, nil
	}
	if o.atlas != nil {
		r.atlas = alone(o.atlas, id)
	} else if r.atlas, err = o.loadAtlas(ctx, id); err != nil {
		return r, err
	}
	if r.clip, found = r.atlas.Clip(id); !found && len(r.atlas.Clips) == 1 {
		r.clip = &r.atlas.Clips[0]
	} else if !found {
		return r, fmt.Errorf("%s did not load from %s", id, r.atlas.File)
	}
	r.shown, err = unlit(r.atlas).Prepare(Preparation)
	return r, err
}

// loadAtlas returns the atlas that has the clip, with pixels as a GPU reads them.
func (o origin) loadAtlas(ctx context.Context, id string) (*loader.Atlas, error) {
	entry, err := o.entryWith(ctx, id)
	if err != nil {
		return nil, err
	}
	atlas, err := entry.LoadIn(ctx, o.Codec)
	if err != nil {
		return nil, err
	}
	if err := catalog.RequireCodec(atlas, o.Codec); err != nil {
		return nil, fmt.Errorf("%s no longer has %s pages; ship it again", atlas.File, o.Codec)
	}
	if grid, sure := catalog.GuessGrid(atlas); sure {
		return catalog.Cut(atlas, grid)
	}
	return quality.Expand(ctx, atlas)
}

// entryWith prefers the same category. Art that is not baked has one clip, whatever it is called.
func (o origin) entryWith(ctx context.Context, id string) (_ catalog.Entry, err error) {
	var entries []catalog.Entry
	if o.shipment != nil {
		entries = o.shipment.Entries()
	} else if entries, err = catalog.Find(ctx, o.location); err != nil {
		return catalog.Entry{}, err
	}
	if i := slices.IndexFunc(entries, func(e catalog.Entry) bool { return e.Category() == o.category }); i > 0 {
		entries[0], entries[i] = entries[i], entries[0]
	}
	for _, entry := range entries {
		described, err := entry.Describe(ctx)
		if err != nil {
			return entry, err
		}
		_, isArt := entry.Art()
		if _, has := described.Clip(id); has || isArt {
			return entry, nil
		}
	}
	return catalog.Entry{}, fmt.Errorf("there is no clip %q in %s", id, o.location)
}

// unlit returns pixels that were made for a linear host as the window must have them to look the same.
func unlit(atlas *loader.Atlas) *loader.Atlas {
	if !catalog.IsLinear(atlas) {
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
	return func(frame *atlasformat.Frame) {
		if _, taken := slice[frame.Layer]; !taken {
			layer := *catalog.LayerOf(from, *frame)
			layer.Index, slice[frame.Layer] = len(to.Layers), len(to.Layers)
			to.Layers = append(to.Layers, layer)
		}
		frame.Layer = slice[frame.Layer]
	}
}

// keepPrevious holds on to each clip of a document as it was, if a reload has changed its images.
func (w *Workbench) keepPrevious(d *Document, before *loader.Atlas) {
	after, load := d.Atlas, d.loads
	w.background(func() func() {
		replaced := map[string]*loader.Atlas{}
		same := map[[2]*loader.Layer]bool{} // many clips may share a page
		for i := range before.Clips {
			was := &before.Clips[i]
			is, stays := after.Clip(was.ID)
			if !stays {
				continue
			}
			for n := range min(len(was.Frames), len(is.Frames)) {
				pair := [2]*loader.Layer{catalog.LayerOf(before, was.Frames[n]), catalog.LayerOf(after, is.Frames[n])}
				if _, known := same[pair]; !known {
					same[pair] = bytes.Equal(pair[0].Pixels, pair[1].Pixels)
				}
				if !same[pair] || hasVectors(was) != hasVectors(is) {
					replaced[was.ID] = alone(before, was.ID)
					break
				}
			}
		}
		return func() {
			for id, atlas := range replaced {
				if load > d.previousAt[id] { // two reloads may be judged out of turn
					d.previous[id], d.previousAt[id] = atlas, load
				}
			}
		}
	})
}
