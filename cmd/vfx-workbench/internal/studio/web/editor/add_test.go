package editor

import (
	"fmt"
	"image"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func names(v *View) (names []string) {
	for _, sprite := range v.Sprites {
		names = append(names, sprite.Name)
	}
	return names
}

func TestEachBadFileIsNamedAndTheRestAreKept(t *testing.T) {
	s := New()
	accepted(t, s, Request{Op: "preset", Name: "kurot"}, options(`{"MaxWidth": 32}`))
	bad := []Source{
		file("cut.png", []byte("\x89PNG\r\n")), file("words.txt", []byte("words")), square(t, "not plain.png", 2), square(t, "wide.png", 40),
		{Name: "huge.png", Size: 1 << 30},
		{Name: "gone.png", Read: func() ([]byte, error) { return nil, fs.ErrNotExist }},
	}
	reply := accepted(t, s, Request{Op: "add", Sources: append(bad, square(t, "x10.png", 2), square(t, "x9.png", 3), Source{Name: "notes.txt", InFolder: true})})
	assert.Equal(t, []string{"x9", "x10"}, names(reply.View))
	require.Len(t, reply.Skipped, len(bad))
	for _, source := range bad {
		assert.Contains(t, fmt.Sprint(reply.Skipped), source.Name)
	}
	assert.Empty(t, accepted(t, s, Request{Op: "undo"}).View.Sprites, "it was one step")
}

func TestALaterFileGetsAFreeNameAndItsOwnThumbnail(t *testing.T) {
	view := accepted(t, twoSquares(t), Request{Op: "add", Sources: []Source{square(t, "c.png", 5)}}).View
	assert.Equal(t, []string{"a b", "c", "c_2"}, names(view))
	assert.Empty(t, view.Sprites[1].Thumbnail)
	assert.Len(t, view.Sprites[2].Thumbnail, 4*thumbnailSide*thumbnailSide)
}

func TestFilesThatOverflowOnlyTogetherAreRefusedTogether(t *testing.T) {
	s := New()
	accepted(t, s, options(`{"MaxWidth": 12, "MaxHeight": 12, "MultiPage": false}`))
	reply := s.Handle(t.Context(), Request{Op: "add", Sources: []Source{square(t, "a.png", 8), square(t, "b.png", 9)}})
	require.NotNil(t, reply.Refusal)
	assert.Contains(t, reply.Refusal.Reason, "12x12")
	assert.Empty(t, reply.View.Sprites)
}

func TestRemovedSpritesMakeRoomForNewOnes(t *testing.T) {
	s, data := New(), fixture.PNG(fixture.Noise(8, 8, 1))
	add := Request{Op: "add", Sources: []Source{{Name: "a.png", Read: func() ([]byte, error) { return data, nil }}}}
	s.Handle(t.Context(), add)
	s.pictures[&image.NRGBA{Rect: image.Rect(0, 0, mostPixels-100, 1)}] = 99 // one that only undo holds
	reply := s.Handle(t.Context(), add)
	assert.Contains(t, reply.Notice, "can no longer be undone")
	assert.Len(t, s.pictures, 2)
	view := s.Handle(t.Context(), Request{Op: "undo"}).View
	assert.Equal(t, []any{1, false}, []any{len(view.Sprites), view.CanUndo})
}

func TestSmallFilesAreKeptFromADropThatIsTooLarge(t *testing.T) {
	heavy := func(name string) Source {
		source := square(t, name, 2)
		source.Size = 250 << 20
		return source
	}
	reply := accepted(t, New(), Request{Op: "add", Sources: []Source{heavy("a.png"), heavy("b.png"), heavy("c.png"), heavy("d.png"), heavy("e.png"), square(t, "small.png", 2)}})
	assert.Equal(t, []string{"small"}, names(reply.View))
	assert.Len(t, reply.Skipped, 5)
}
