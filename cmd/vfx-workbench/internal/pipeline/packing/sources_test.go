package packing

import (
	"bytes"
	"image/gif"
	"image/jpeg"
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func spriteNames(r *Report) (names []string) {
	for _, s := range r.Sprites {
		names = append(names, s.Name)
	}
	return names
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip("this system makes no symbolic links:", err)
	}
}

func TestFoldersBecomePrefixes(t *testing.T) {
	req := tiles(t, 1)
	for _, name := range []string{"art/ui/10.PNG", "art/ui/9.png", "art/ui/deep/é.png", "art/.git/a.png", "art/._0.png", "art/a.txt", "more/0.png", "lone/x.png"} {
		put(t, name, fixture.PNG(fixture.Noise(2, 2, 0)))
	}
	req.Sources, req.Options.ListOrder = []string{"lone/x.png", "art", "more", "art/0.png", "art/a.txt"}, true
	want := []string{"x", "0_2", "ui/9", "ui/10", "ui/deep/é", "0"}
	assert.Equal(t, want, spriteNames(mustPack(t, req)))
	link(t, "..", "art/ui/loop")
	assert.Equal(t, want, spriteNames(mustPack(t, req)))

	req.Sources = []string{"art", "nowhere"}
	_, err := Pack(t.Context(), req)
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestEveryKindOfImageIsRead(t *testing.T) {
	files := contents(t, "../imagefile/testdata")
	var photo, drawing bytes.Buffer
	require.NoError(t, jpeg.Encode(&photo, fixture.Noise(9, 7, 1), nil))
	require.NoError(t, gif.Encode(&drawing, fixture.Noise(5, 6, 2), nil))
	req := tiles(t, 0)
	req.Options.Trim = false
	sources := map[string]string{"a.tga": files["ramp.tga"], "b.webp": files["ramp.webp"], "c.jpg": photo.String(), "d.gif": drawing.String()}
	for name, data := range sources {
		put(t, "art/"+name, []byte(data))
	}
	mustPack(t, req)
	mustUnpack(t, "out/atlas.json", "back")
	for name, data := range sources {
		want, err := imagefile.Decode(t.Context(), name, []byte(data))
		require.NoError(t, err)
		assert.Equal(t, want.Pix, readPNG(t, "back/"+name[:1]+".png").Pix, name)
	}
}

func TestTheOutputIsNeverASource(t *testing.T) {
	for _, dir := range []string{"art", "art/packed"} {
		req := tiles(t, 2)
		req.Dir, req.Options.MaxWidth, req.Options.MaxHeight = dir, 8, 8
		mustPack(t, req)
		for _, req.Sources = range [][]string{{"art"}, {"art", dir + "/atlas_1.png"}} {
			again := mustPack(t, req)
			assert.Equal(t, []string{"0", "1"}, spriteNames(again))
			assert.Empty(t, flags.Texts(again.Notices))
		}
		put(t, dir+"/atlas.json", []byte("<<<<<<< merge"))
		_, err := Pack(t.Context(), req)
		assert.ErrorContains(t, err, "may be a page of an earlier run")
	}
}

func TestAnotherSheetsPageIsNotPackedInSilence(t *testing.T) {
	req := tiles(t, 2)
	req.Dir = "art"
	mustPack(t, req)
	req.Options.File = "other.png"
	report := mustPack(t, req)
	assert.Equal(t, []string{"0", "1"}, spriteNames(report))
	assert.Regexp(t, "atlas.png is a page of atlas.json, so it is not packed", flags.Texts(report.Notices))

	req.Sources = []string{"art", "art/atlas.png"}
	assert.Equal(t, []string{"0", "1", "atlas"}, spriteNames(mustPack(t, req)))
	req.Dir = "out"
	assert.Regexp(t, "other.png is a page of other.json, and is packed whole", flags.Texts(mustPack(t, req).Notices))
}

func TestImagesPassedOverInTheOutputFolderAreNoted(t *testing.T) {
	req := tiles(t, 1)
	put(t, "art/ui/ok.png", fixture.PNG(fixture.Noise(2, 2, 0)))
	req.Dir = "art/ui"
	assert.Regexp(t, "ui is the output folder", flags.Texts(mustPack(t, req).Notices))
}

func TestNoSourceIsReplaced(t *testing.T) {
	req := tiles(t, 2)
	before := contents(t, "art")
	req.Dir, req.Options.File = "art", "1.png"
	_, err := Pack(t.Context(), req)
	assert.ErrorContains(t, err, "1.png is being read")

	link(t, "art/0.png", "1.png")
	req.Dir = "."
	_, err = Pack(t.Context(), req)
	assert.ErrorContains(t, err, "1.png is being read")
	assert.Equal(t, before, contents(t, "art"))
}
