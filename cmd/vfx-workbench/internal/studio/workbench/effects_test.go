package workbench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

const effectsName = "game.effects.json"

const twoEffects = `{
  "version": 1,
  "effects": {
    "blast": {"sound": "boom.wav", "emitters": [
      {"name": "core", "clip": "fx/boom", "size": 2.0},
      {"name": "bits", "clip": "fx/boom", "count": 5, "speed": [10, 20]}
    ]},
    "torch": {"emitters": [{"clip": "fx/flämme"}]}
  }
}
`

func openEffects(t *testing.T) *bench {
	files := fixture.Atlas("fx", effects()...)
	files[effectsName] = &fstest.MapFile{Data: []byte(twoEffects)}
	b := openAt(t, fixture.Write(t, t.TempDir(), files))
	b.await("the effects", func() bool { return len(b.Items()) == 5 })
	b.Select(b.Items()[3])
	return b
}

func (b *bench) particles(at time.Duration) []effect.Particle {
	return slices.Collect(b.Effect.Stage.Player(b.Selected().Linked(), timeline.Moment{Age: at}).Particles())
}

func (b *bench) emitterNames() (names []string) {
	for _, e := range b.Selected().Effect().Emitters {
		names = append(names, EmitterName(&e))
	}
	return names
}

func TestAnEditOfAnEffectShowsAtOnceAndSavesAlone(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openEffects(t)
		b.Playback.Seek(100 * time.Millisecond)
		b.press("q")
		b.Effect.Gesture = 1
		b.Effect.Set("count", 6)
		b.Effect.Set("count", 9)
		assert.Len(t, b.particles(b.Playback.Time), 10)
		assert.Equal(t, 100*time.Millisecond, b.Playback.Time)
		assert.Equal(t, []bool{true, false}, []bool{b.Items()[3].Edited(), b.Items()[4].Edited()})

		b.press("Ctrl+S")
		assert.Equal(t, strings.Replace(twoEffects, `"count": 5`, `"count": 9`, 1), b.read(effectsName))
		b.press("Ctrl+Z", "Ctrl+S")
		assert.Equal(t, twoEffects, b.read(effectsName), "a drag is one step")

		b.Effect.Set("count", -1)
		assert.Contains(t, b.Notice.Text, "count")
		assert.False(t, b.Files().Unsaved())
	})
}

func TestEffectsAndEmittersAreManaged(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openEffects(t)
		b.press("Q", "}")
		b.Effect.AddEmitter("fx/shield")
		assert.Equal(t, []string{"core", "bits", "core_2", "shield"}, b.emitterNames())
		b.press("q", "Ctrl+Delete", "Ctrl+D", "(", "F2")
		b.Dialog.Path = "torch"
		b.Accept()
		require.Equal(t, AskRenameEffect, b.Dialog.Kind, "that id is taken")
		b.Dialog.Path = "copy"
		b.Accept()
		assert.Equal(t, []string{"bits", "core_2", "shield"}, b.emitterNames())
		assert.Equal(t, []string{"blast", "copy", "torch"}, b.ids()[3:])
		b.press("Up", "Delete", "Ctrl+S")
		assert.Equal(t, []string{"copy", "torch"}, b.ids()[3:])
		assert.Contains(t, b.read(effectsName), "boom.wav", "a copy has the user's fields")

		for b.Can(ActionByID("undo")) {
			b.press("Ctrl+Z")
		}
		b.press("Ctrl+S")
		assert.JSONEq(t, twoEffects, b.read(effectsName))
	})
}

func TestEditsOfAnEffectMergeWithTheFile(t *testing.T) {
	for _, inBrowser := range []bool{false, true} {
		t.Run(fmt.Sprint("in a browser ", inBrowser), func(t *testing.T) {
			simulate(t, func(t *testing.T) {
				b := openEffects(t)
				if inBrowser {
					b.Platform.Download = func(name string, data []byte) { b.put(name, string(data)) }
				}
				b.Effect.Set("size", effectfile.Range{Least: 3, Most: 3})
				b.put(effectsName, twoEffects[:50])
				b.press("Ctrl+S")
				assert.Contains(t, b.Notice.Text, "mended first")

				theirs := strings.NewReplacer(`"count": 5`, `"count": 7`, `2.0`, `4`).Replace(twoEffects)
				b.put(effectsName, theirs)
				b.press("Ctrl+S")
				require.Len(t, b.Dialog.Clashes, 1)
				assert.Contains(t, b.Dialog.Clashes[0], "size is 4 on disk, and 3 here")
				b.Accept()
				assert.Equal(t, strings.Replace(theirs, `"size": 4`, `"size": 3`, 1), b.read(effectsName))
				b.await("it to be saved", func() bool { return !b.Files().Unsaved() })
				b.press("Ctrl+Z")
				assert.Len(t, b.particles(0), 8, "their count stays")
			})
		})
	}
}

func TestAFirstEffectMakesItsFile(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.NewEffect("")
		assert.Len(t, b.particles(0), 1)
		for _, sample := range SampleEffects().Effects {
			b.NewEffect(sample.ID)
		}
		b.succeed()
		b.press("Ctrl+S")
		set, err := effect.Load(t.Context(), loader.FS(os.DirFS(b.dir)), "game")
		require.NoError(t, err)
		for _, id := range []string{"boom", "explosion", "rocket"} {
			_, found := set.Effect(id)
			assert.True(t, found, id)
		}
		b.await("the samples' clips", func() bool { return b.Selected().Linked() != nil && b.Selected().Linked().Err == nil })
	})
}

func TestARenamedEffectIsStillTheOneOnDisk(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openEffects(t)
		rename := func() {
			b.press("F2")
			b.Dialog.Path = "bang"
			b.Accept()
		}
		rename()
		b.press("Ctrl+Z")
		assert.Equal(t, "blast", b.Selected().ID)
		rename()
		b.Effect.Set("count", 4)
		b.press("R")
		assert.Equal(t, "blast", b.Selected().ID)
		assert.False(t, b.Files().Unsaved())

		rename()
		theirs := strings.Replace(twoEffects, `"count": 5`, `"count": 7`, 1)
		b.put(effectsName, theirs)
		b.press("Ctrl+S")
		assert.Empty(t, b.Dialog.Clashes)
		b.Accept()
		assert.JSONEq(t, strings.Replace(theirs, "blast", "bang", 1), b.read(effectsName))
	})
}

func TestChoicesFollowTheirEmitters(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openEffects(t)
		holds := func(place int) bool {
			b.settle()
			e, at := b.Effect.Emitter()
			return e.Name == "bits" && at == place && b.Effect.Stage.Muted(at) && !b.Effect.Stage.Muted(max(1-at, 0))
		}
		b.press("q", "u", "{")
		assert.True(t, holds(0))
		b.press("Ctrl+Z")
		assert.True(t, holds(1))
		b.put(effectsName, strings.Replace(twoEffects, `{"name": "core"`, `{"clip": "fx/boom"}, {"name": "core"`, 1))
		b.await("the new emitter", func() bool { return len(b.emitterNames()) == 3 })
		assert.True(t, holds(2))
	})
}

func TestAFileReloadsOnceTheEditsGoWithIt(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openEffects(t)
		b.Effect.AddRamp()
		b.press("Ctrl+S")
		b.Effect.Set("ramp", "team")
		b.put(effectsName, twoEffects+"\n")
		file := b.Selected().Effects
		b.await("the complaint", func() bool { return file.Err != nil })
		b.Effect.Set("ramp", nil)
		require.NoError(t, file.Err)
		assert.Empty(t, file.Edited.Ramps)
	})
}

func TestASampleBringsJustItsOwnClips(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openAt(t, fixture.Write(t, t.TempDir(), fixture.Atlas("persistent", fixture.Layer{ID: "fire", Tile: 4, Cols: 1, Image: fixture.Noise(4, 4, 1)})))
		b.NewEffect("campfire")
		b.await("the clips", func() bool { return b.Documents.clip("sample_persistent/fire") != nil })
		assert.Len(t, b.Documents.Of("sample_persistent").Atlas.Clips, 1)
		assert.Equal(t, "sample_persistent/fire", b.Selected().Effect().Emitters[2].Clip)
		b.press("Ctrl+S", "Ctrl+Z", "Ctrl+Z")
		assert.Contains(t, b.Notice.Text, "save first")
		b.press("Ctrl+S", "Ctrl+Z")
		b.rest()
		assert.NoFileExists(t, filepath.Join(b.dir, "sample_persistent.manifest.json"))
	})
}

func TestCurvesOnAnEndlessClipGetALife(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openEffects(t)
		b.press("Down")
		b.Effect.Set("alphaOverLife", effectfile.Curve{{At: 0, Value: 1}, {At: 1, Value: 0}})
		assert.Equal(t, effectfile.Range{Least: 1, Most: 1}, b.Selected().Effect().Emitters[0].Life)
	})
}

func TestEverySamplePlaysWithALoopStandingIn(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openAt(t, filepath.Join(fixture.Write(t, t.TempDir(), fixture.Atlas("fx", effects()[1])), manifest))
		for _, sample := range SampleEffects().Effects {
			b.NewEffect(sample.ID)
			require.Equal(t, []string{sample.ID, "fx/flämme"}, []string{b.Selected().ID, b.Selected().Effect().Emitters[0].Clip})
			assert.NoError(t, b.Selected().Linked().Err, sample.ID)
		}
	})
}
