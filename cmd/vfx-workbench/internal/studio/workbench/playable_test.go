package workbench

import (
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// threePages is a sheet with a sprite on each page, and these of its images.
func threePages(t *testing.T, images map[string][]byte) string {
	files := fstest.MapFS{"s.atlas": {Data: []byte("a.png\nant\nbounds:0,0,32,32\n\nb.png\nbee\nbounds:0,0,32,32\n\nc.png\ncat\nbounds:0,0,32,32")}}
	for name, data := range images {
		files[name] = &fstest.MapFile{Data: data}
	}
	return fixture.Write(t, t.TempDir(), files)
}

func TestFilesWithNothingToPlayAreRefusedWithTheReason(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b, cut := open(t), fixture.PNG(fixture.Noise(32, 32, 1))[:200]
		for location, reason := range map[string]string{
			filepath.Join(threePages(t, nil), "s.atlas"):                           "a.png.*together with its images",
			threePages(t, map[string][]byte{"a.png": cut}):                         "a.png",
			filepath.Join(threePages(t, map[string][]byte{"x.png": cut}), "x.png"): "x.png",
		} {
			b.Notice = Notice{}
			b.Drop([]string{location})
			b.await("the refusal", func() bool { return b.Notice.Bad })
			assert.Regexp(t, reason, b.Notice.Text)
			assert.Equal(t, []string{"boom", "flämme", "shield"}, b.ids())
		}
	})
}

func TestClipsOnASheetsMissingPagesAreMarked(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.SetRate("fast")
		b.press("Ctrl+E")
		b.Drop([]string{threePages(t, map[string][]byte{"b.png": fixture.PNG(fixture.Noise(32, 32, 1))})})
		b.await("the sheet", func() bool { return b.Selected().ID == "ant" })
		assert.Equal(t, NoDialog, b.Dialog.Kind)
		assert.Empty(t, b.Notice.Text, "the old error is gone")
		require.Equal(t, []string{"ant", "bee", "cat"}, b.ids())
		assert.ErrorContains(t, b.Items()[0].Err, "a.png")
		assert.NotNil(t, b.Items()[1].Clip)
		assert.NoError(t, b.Items()[1].Err)
		assert.ErrorContains(t, b.Items()[2].Err, "c.png")
	})
}
