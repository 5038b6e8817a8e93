package bake

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// changedLayers bakes a layer for each category/id, changes its art, and returns what is due.
func changedLayers(t *testing.T, names ...string) []Request {
	studio(t)
	for seed := range uint64(2) {
		for _, name := range names {
			save(t, "art/"+name+"/1.png", fixture.PNG(fixture.Noise(4, 4, seed)))
			if category, id, _ := strings.Cut(name, "/"); seed == 0 {
				bake(t, Request{Sources: []string{"art/" + name}, Root: "vfx", Category: category, ID: id})
			}
		}
	}
	return due(t)
}

func due(t *testing.T) []Request {
	survey, _ := Plan(t.Context(), "vfx")
	return survey.Due
}

func bakeAll(ctx context.Context, requests []Request, before func(Request)) (told []string, err error) {
	watch := func(req Request) (func(int, int), func()) {
		before(req)
		return nil, func() {}
	}
	err = All(ctx, requests, watch, func(o Outcome) {
		if o.Err != nil {
			o.Request.ID += " failed"
		}
		told = append(told, o.Request.ID)
	})
	return told, err
}

func TestAllWritesWhatBakingEachWould(t *testing.T) {
	t.Setenv("SOURCE_DATE_EPOCH", "1")
	for _, req := range changedLayers(t, "fx/a", "fx/b", "ui/c") {
		bake(t, req)
	}
	want := snapshot(t)
	requests := changedLayers(t, "fx/a", "fx/b", "ui/c")
	old := snapshot(t)[manifest]
	told, err := bakeAll(t.Context(), requests, func(req Request) {
		if req.ID == "b" {
			assert.Equal(t, old, snapshot(t)[manifest], "a manifest is written once for its layers")
		}
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"a", "b", "c"}, told)
	assert.Equal(t, want, snapshot(t))
}

func TestAllGoesOnPastALayerThatFails(t *testing.T) {
	requests := changedLayers(t, "fx/a", "fx/b", "fx/c", "fx/d")
	save(t, "art/fx/b/1.png", []byte("junk"))
	told, err := bakeAll(t.Context(), requests, func(req Request) {
		if req.ID == "d" { // so that c fails only as the files land, and takes the others with it
			require.NoError(t, os.Remove("vfx/fx/c.png"))
			save(t, "vfx/fx/c.png/in the way", nil)
		}
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"a", "b failed", "c failed", "d"}, told)
	assert.Len(t, due(t), 2)
}

func TestAllKeepsWhatIsFinishedWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	requests := changedLayers(t, "fx/a", "fx/b", "fx/c")
	files := len(snapshot(t))
	told, err := bakeAll(ctx, requests, func(req Request) {
		if req.ID == "b" {
			cancel()
		}
	})
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, []string{"a"}, told)
	assert.Equal(t, requests[1:], due(t))
	assert.Len(t, snapshot(t), files)
}
