package workbench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// page is a bench that saves by downloading, and has just done so with a rate of 24.
type page struct {
	*bench
	original, downloaded string
}

func downloadedOnce(t *testing.T) *page {
	p := &page{bench: open(t)}
	p.original = strings.TrimSpace(p.read(manifest))
	p.Platform.Download = func(_ string, data []byte) { p.downloaded = strings.TrimSpace(string(data)) }
	p.SetRate("24")
	p.press("Ctrl+S")
	require.Equal(t, withRate(p.original, "24"), p.downloaded)
	return p
}

func (p *page) changeOnDisk(text string) {
	before := p.Documents[0].loaded
	p.put(manifest, text)
	p.await("the reload", func() bool { return p.Documents[0].loaded != before })
}

func (p *page) save() string {
	p.downloaded = ""
	p.press("Ctrl+S")
	return p.downloaded
}

func TestADownloadCountsAsSavedOnlyOnceItIsInPlace(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := downloadedOnce(t)
		p.assertManifest(p.original)
		assert.Regexp(t, `^Downloaded fx.manifest.json.*copy the download over`, p.Notice.Text)
		assert.Equal(t, manifest, p.Files().Awaited().String())
		assert.Equal(t, withRate(p.original, "24"), p.save(), "a download that was lost can be had again")
		p.Open("")
		p.await("the question", func() bool { return p.Dialog.Kind == AskUnsaved })
		p.Cancel()

		p.changeOnDisk(p.downloaded)
		assert.False(t, p.Files().Unsaved())
		assert.Empty(t, p.Files().Awaited().String())
		p.changeOnDisk(withRate(p.original, "15"))
		assert.Equal(t, 15.0, p.Selected().Clip.FPS)
	})
}

func TestDownloadedEditsOutliveAnotherChangeOnDisk(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := downloadedOnce(t)
		theirs := strings.Replace(p.original, `"parameterized"`, `"parameterized", "blend": "additive"`, 1)
		p.changeOnDisk(theirs)
		assert.Equal(t, 24.0, p.Selected().Clip.FPS)
		assert.NotEmpty(t, p.Files().Dirty(), "that download would undo their change")
		p.save()
		p.Accept()
		assert.Equal(t, withRate(theirs, "24"), p.downloaded)
	})
}

func TestADownloadedValueThatChangesOnDiskIsAskedAbout(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := downloadedOnce(t)
		p.changeOnDisk(withRate(p.original, "15"))
		assert.Empty(t, p.save())
		require.Equal(t, []string{"boom: Rate is 15 on disk, and 24 here"}, p.Dialog.Clashes)
		p.Accept()
		assert.Equal(t, withRate(p.original, "24"), p.downloaded)
		assert.Contains(t, p.Notice.Text, "Downloaded")
		p.SetRate("25")
		assert.Equal(t, withRate(p.original, "25"), p.save(), "it is asked once")

		p.changeOnDisk(withRate(p.original, "16"))
		p.save()
		p.Discard()
		assert.Equal(t, 16.0, p.Selected().Clip.FPS)
		assert.False(t, p.Files().Unsaved())
	})
}

func TestUndoGoesBackPastADownload(t *testing.T) {
	for name, steps := range map[string]func(*page){
		"that is in place":     func(p *page) { p.changeOnDisk(p.downloaded); p.press("Ctrl+Z") },
		"that is not":          func(p *page) { p.press("Ctrl+Z") },
		"that is put in later": func(p *page) { p.press("Ctrl+Z"); p.changeOnDisk(p.downloaded) },
		"and an edit after it": func(p *page) { p.SetRate("25"); p.changeOnDisk(p.downloaded); p.press("Ctrl+Z", "Ctrl+Z") },
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T) {
				p := downloadedOnce(t)
				steps(p)
				assert.Equal(t, 10.0, p.Selected().Clip.FPS)
				assert.NotEmpty(t, p.Files().Dirty())
				assert.Equal(t, p.original, p.save())
			})
		})
	}
}

func TestADownloadIsMadeFromTheFileAsItIsNow(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := downloadedOnce(t)
		require.NoError(t, os.Remove(filepath.Join(p.dir, "fx", "shield.png")))
		p.put(manifest, p.original[:40])
		assert.Empty(t, p.save())
		assert.Contains(t, p.Notice.Text, "must be mended first")

		theirs := strings.Replace(p.original, `"flämme"`, `"new"`, 1)
		p.put(manifest, theirs)
		p.await("the failed reload", func() bool { return p.Documents[0].Err != nil })
		p.save()
		p.Accept()
		assert.Equal(t, withRate(theirs, "24"), p.downloaded)
	})
}

func TestADownloadedHoldIsSeenInPlace(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := downloadedOnce(t)
		p.press("h")
		p.changeOnDisk(p.save())
		assert.Contains(t, p.Notice.Text, "now has the edits")
		assert.False(t, p.Files().Unsaved())
		p.press("h")
		assert.NotEmpty(t, p.save(), "there is nothing to ask about")
	})
}

func TestADownloadedAnchorIsUndoneBeforeOrAfterItArrives(t *testing.T) {
	for _, undoFirst := range []bool{false, true} {
		t.Run(fmt.Sprint("undone first ", undoFirst), func(t *testing.T) {
			simulate(t, func(t *testing.T) {
				p := downloadedOnce(t)
				p.AddAnchor(atlasformat.Point{X: 1, Y: 1})
				p.changeOnDisk(p.save())
				p.Anchors().Delete("anchor")
				without := p.save()
				if undoFirst {
					p.press("Ctrl+Z")
				}
				p.changeOnDisk(without)
				if !undoFirst {
					p.press("Ctrl+Z")
				}
				assert.Contains(t, p.save(), `"anchor"`)
			})
		})
	}
}
