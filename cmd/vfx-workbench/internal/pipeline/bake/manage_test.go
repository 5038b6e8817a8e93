package bake

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

var boom = Name{"fx", "boom"}

// twoLayers bakes fx/boom, with a field of the artist's, and then fx/last.
func twoLayers(t *testing.T) Request {
	req := studio(t, noise(2, 4, 4)...)
	bake(t, req)
	tweak(t, func(l *atlasformat.Layer) { require.NoError(t, l.SetExtra("palette", []byte("[1,2]"))) })
	last := req
	last.ID = "last"
	bake(t, last)
	return req
}

func idsIn(t *testing.T, category string) string {
	m, err := guarded.ReadManifest("vfx/" + category + atlasformat.Suffix)
	require.NoError(t, err)
	var ids []string
	for _, l := range m.Layers {
		ids = append(ids, l.ComponentID)
	}
	return strings.Join(ids, " ")
}

func TestLayerKeepsItsPixelsFieldsAndRecordUnderAnotherName(t *testing.T) {
	for _, c := range []struct {
		to    Name
		keep  bool
		inFX  string
		files int // gained
	}{
		{Name{"fx", "bang"}, false, "bang last", 0},
		{Name{"fx", "Boom"}, false, "Boom last", 0},
		{Name{"big", "boom"}, false, "last", 1},
		{Name{"fx", "copy"}, true, "boom copy last", 1},
		{Name{"big", "copy"}, true, "boom last", 2},
	} {
		req := twoLayers(t)
		want, before, change := tiles(t, req), snapshot(t), Move
		if c.keep {
			change = Duplicate
		}
		result, err := change(t.Context(), "vfx", boom, c.to)
		require.NoError(t, err, c.to)
		assert.Equal(t, c.inFX, idsIn(t, "fx"))
		assert.Equal(t, want, tiles(t, Request{Root: "vfx", Category: c.to.Category, ID: c.to.ID}))
		assert.JSONEq(t, "[1,2]", string(result.Layer.Extra("palette")))
		after := snapshot(t)
		assert.Len(t, after, len(before)+c.files, c.to)
		assert.Equal(t, before["art/f8.png"], after["art/f8.png"])
		survey, err := Plan(t.Context(), "vfx")
		require.NoError(t, err)
		assert.Empty(t, survey.Due, "it is still up to date")
	}
}

func TestKilledMoveLoadsAndCanBeRunAgain(t *testing.T) {
	for _, to := range []Name{{"fx", "bang"}, {"other", "boom"}} {
		twoLayers(t)
		fixture.Write(t, "vfx", fixture.Atlas("other", fixture.Layer{ID: "a"}))
		var states []map[string]string
		_, err := Move(store.Observe(t.Context(), func() { states = append(states, snapshot(t)) }), "vfx", boom, to)
		require.NoError(t, err)
		done := snapshot(t)
		require.GreaterOrEqual(t, len(states), 4)
		for step, state := range states {
			t.Chdir(t.TempDir())
			for name, data := range state {
				save(t, name, []byte(data))
			}
			clips := 0
			for _, category := range []string{"fx", "other"} {
				atlas, err := loader.Load(t.Context(), loader.FS(os.DirFS("vfx")), category)
				require.NoError(t, err, "step %d", step)
				clips += len(atlas.Clips)
			}
			assert.GreaterOrEqual(t, clips, 3, "step %d loses no layer", step)
			_, err = Move(t.Context(), "vfx", boom, to)
			require.NoError(t, err, "step %d", step)
			assert.Equal(t, done, snapshot(t), "step %d", step)
		}
	}
}

func TestMoveRefusesWhatWouldLoseSomething(t *testing.T) {
	twoLayers(t)
	save(t, "vfx/fx/stray.png", fixture.PNG(fixture.Noise(4, 4, 9)))
	save(t, "vfx/frames/f0.png", fixture.PNG(fixture.Noise(4, 4, 8)))
	bake(t, Request{Sources: []string{"vfx/frames"}, Root: "vfx", Category: "other", ID: "a"})
	bake(t, Request{Sources: []string{"vfx/fx/last.png"}, Edits: setting.Edits{"grid": "2x1"}, Root: "vfx", Category: "other", ID: "b"})
	before := snapshot(t)
	for _, c := range []struct {
		from, to Name
		want     string
	}{
		{boom, boom, "has that name already"},
		{boom, Name{"fx", "LAST"}, `has a layer "last" already`},
		{boom, Name{"other", "a"}, `has a layer "a" already`},
		{boom, Name{"FX", "boom"}, "only in letter case"},
		{boom, Name{"fx", "stray"}, "no layer lists it"},
		{boom, Name{"fx", "../up"}, "not a plain name"},
		{boom, Name{"frames", "boom"}, "would become a frame of other/a"},
		{Name{"fx", "last"}, Name{"fx", "end"}, "is art that other/b was baked from"},
		{Name{"fx", "stray"}, Name{"fx", "last"}, "has no layer"},
	} {
		_, err := Move(t.Context(), "vfx", c.from, c.to)
		assert.ErrorContains(t, err, c.want)
		assert.Equal(t, before, snapshot(t), c.want)
	}
}

func TestARetouchedImageIsRemovedOnlyKnowingly(t *testing.T) {
	twoLayers(t)
	save(t, boomImage, fixture.PNG(fixture.Noise(8, 4, 9)))
	_, err := Remove(t.Context(), "vfx", "fx", "boom", Despite{Effects: true})
	require.ErrorContains(t, err, "boom.png has been retouched")
	assert.FileExists(t, boomImage)
	_, err = Remove(t.Context(), "vfx", "fx", "boom", Despite{Handwork: true})
	require.NoError(t, err)
	assert.Equal(t, "last", idsIn(t, "fx"))
}

func TestAHandMadeImageIsRemovedOnlyKnowingly(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Write(t, "vfx", fixture.Atlas("fx", fixture.Layer{ID: "boom"}, fixture.Layer{ID: "last"}))
	_, err := Remove(t.Context(), "vfx", "fx", "boom", Despite{Effects: true})
	require.ErrorContains(t, err, "boom.png may be the only copy of its art")
	assert.FileExists(t, boomImage)
	_, err = Remove(t.Context(), "vfx", "fx", "boom", Despite{Handwork: true})
	require.NoError(t, err)
	assert.NoFileExists(t, boomImage)
}
