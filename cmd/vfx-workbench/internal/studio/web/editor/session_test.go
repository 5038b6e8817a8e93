package editor

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

func file(name string, data []byte) Source {
	return Source{Name: name, Size: int64(len(data)), Read: func() ([]byte, error) { return data, nil }}
}

func square(t *testing.T, name string, side int) Source {
	m := image.NewGray(image.Rect(0, 0, side, side))
	var data bytes.Buffer
	require.NoError(t, png.Encode(&data, m))
	return file(name, data.Bytes())
}

// accepted runs requests that must not be refused, and returns the last reply.
func accepted(t *testing.T, s *Session, requests ...Request) (reply Reply) {
	t.Helper()
	for _, r := range requests {
		reply = s.Handle(t.Context(), r)
		require.Nil(t, reply.Refusal, r.Op)
	}
	return reply
}

func options(text string) Request { return Request{Op: "options", Options: []byte(text)} }

// The IDs of twoSquares' sprites.
const large, small = 1, 2

func twoSquares(t *testing.T) *Session {
	s := New()
	accepted(t, s, Request{Op: "add", Sources: []Source{square(t, "a b.png", 8), square(t, "c.png", 4)}})
	return s
}

func TestARefusalSaysWhyAndChangesNothing(t *testing.T) {
	s := twoSquares(t)
	before := accepted(t, s, Request{Op: "view"}).View
	for _, c := range []struct {
		request                Request
		sprite, option, reason string
	}{
		{options(`{"Padding": ""}`), "", "Padding", "whole number"},
		{options(`{"Border": 1, "MaxFileBytes": 1.5}`), "", "MaxFileBytes", "whole number"},
		{options(`{"File": "../x.png"}`), "", "File", "cannot name a page"},
		{options(`{"MaxWidth": 5}`), "a b", "", "5x4096"},
		{Request{Op: "preset", Name: "kurot"}, "a b", "", "name"},
		{Request{Op: "preset", Name: "loose"}, "", "Preset", "tight"},
		{Request{Op: "nudge", Sprite: small, X: -100}, "c", "", "left edge"},
		{Request{Op: "shift", Sprite: 9}, "", "", "removed"},
		{Request{Op: "swap", Sprite: small, Other: 9}, "", "", "removed"},
		{Request{Op: "download", Name: "all"}, "", "", "zip"},
		{Request{Op: "fold", Sprite: small}, "", "", "no action"},
	} {
		reply := s.Handle(t.Context(), c.request)
		require.NotNil(t, reply.Refusal, c.reason)
		assert.Equal(t, []string{c.sprite, c.option}, []string{reply.Refusal.Sprite, reply.Refusal.Option})
		assert.Contains(t, reply.Refusal.Reason, c.reason)
		assert.Equal(t, before, reply.View)
	}
}

func TestUndoCoversLayoutAndOutputAlike(t *testing.T) {
	s := twoSquares(t)
	type state struct {
		options pngpack.Options
		sprites []Sprite
		zip     []pngpack.File
	}
	after := func(requests ...Request) state {
		reply := accepted(t, s, append(requests, Request{Op: "download", Name: "zip"})...)
		return state{reply.View.Options, reply.View.Sprites, reply.Files}
	}
	states := []state{after()}
	for _, r := range []Request{
		options(`{"Format": "csv"}`), {Op: "move", Sprite: small, X: 40, Y: 40}, options(`{"File": "ui.tga"}`),
		{Op: "shift", Sprite: small, Index: -5}, {Op: "preset", Name: "exact"}, {Op: "rename", Sprite: small, Name: "d"},
		{Op: "remove", Sprite: small}, {Op: "autoPack"},
	} {
		states = append(states, after(r, options(`{}`), Request{Op: "nudge", Sprite: large})) // the last two are no steps
	}
	for i := len(states) - 2; i >= 0; i-- {
		assert.Equal(t, states[i], after(Request{Op: "undo"}))
	}
	for _, want := range states[1:] {
		assert.Equal(t, want, after(Request{Op: "redo"}))
	}
	assert.False(t, accepted(t, s, Request{Op: "undo"}, options(`{"Format": "xml"}`)).View.CanRedo)
}

func TestTheOldestUndoStillMovesTheLayout(t *testing.T) {
	s := twoSquares(t)
	for i := range maxUndos + 5 {
		accepted(t, s, Request{Op: "move", Sprite: small, X: 100 + i, Y: 1})
	}
	view := s.view()
	for view.CanUndo {
		view = accepted(t, s, Request{Op: "undo"}).View
	}
	assert.Equal(t, 104, view.Sprites[1].X)
}

func TestWorkIsSavedOnceBothHalvesAreDownloaded(t *testing.T) {
	s := twoSquares(t)
	assert.False(t, New().view().Unsaved)
	assert.True(t, accepted(t, s, Request{Op: "download", Name: "pages"}).View.Unsaved)
	assert.False(t, accepted(t, s, Request{Op: "download", Name: "metadata"}).View.Unsaved)
	assert.True(t, accepted(t, s, Request{Op: "remove", Sprite: small}).View.Unsaved)
	assert.False(t, accepted(t, s, Request{Op: "undo"}).View.Unsaved)
}

func TestAPresetKeepsTheOutputSettings(t *testing.T) {
	s, kurot := New(), Request{Op: "preset", Name: "kurot"}
	view := accepted(t, s, options(`{"Format": "csv", "File": "ui.tga", "UVOrigin": "bottom-left", "Smallest": true}`), kurot).View
	want := pngpack.Kurot()
	want.Format, want.File, want.UVOrigin, want.Smallest = "csv", "ui.tga", "bottom-left", true
	assert.Equal(t, want, view.Options)
	assert.False(t, view.Changed)

	assert.Equal(t, pngpack.Kurot(), accepted(t, New(), kurot).View.Options, "with no format chosen, it brings its own")
	assert.EqualValues(t, "json", accepted(t, New(), options(`{"File": "a.tga"}`), kurot).View.Options.Format, "unless that has no TGA")
	assert.EqualValues(t, "json", accepted(t, New(), kurot, options(`{"Format": "json"}`), Request{Op: "preset", Name: "tight"}, kurot).View.Options.Format)
}

func TestAnEmptiedPageIsNotDownloaded(t *testing.T) {
	s := twoSquares(t)
	accepted(t, s, options(`{"Format": "csv"}`), Request{Op: "toPage", Sprite: small, Page: 1}, Request{Op: "toPage", Sprite: large, Page: 2})
	reply := accepted(t, s, Request{Op: "download", Name: "pages"})
	assert.Equal(t, "The download leaves out 1 empty page (0), and numbers the rest from 0.", reply.Notice)
	require.Len(t, reply.Files, 2)
	for i, side := range []int{6, 10} {
		config, err := png.DecodeConfig(bytes.NewReader(reply.Files[i].Data))
		require.NoError(t, err)
		assert.Equal(t, side, config.Width)
	}
	assert.Regexp(t, `a b,1,atlas_1.png.*\nc,0,atlas_0.png`, string(accepted(t, s, Request{Op: "download", Name: "metadata"}).Files[0].Data))
	assert.Len(t, reply.View.Pages, 3, "on show, no sprite changes its page")
}

func TestPicturesFollowEdits(t *testing.T) {
	s := twoSquares(t)
	page := Request{Op: "picture", Page: 1}
	assert.Nil(t, accepted(t, s, page).Picture)
	assert.Equal(t, image.Pt(6, 6), accepted(t, s, Request{Op: "toPage", Sprite: small, Page: 1}, page).Picture.Rect.Max)
}
