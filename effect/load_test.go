package effect_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

func TestAnErrorNamesTheEffectTheEmitterAndTheField(t *testing.T) {
	for emitter, says := range map[string]string{
		`"clip": "fx/once", "ratee": 1`:               `"ratee" is not a field; write rate`,
		`"clip": "fx/once", "drags": 1`:               `"drags" is not a field; write drag`,
		`"clip": "fx/nothing"`:                        `clip is "fx/nothing", but atlas "fx" has no clip "nothing"`,
		`"clip": "gone/a"`:                            `clip is "gone/a", but its atlas cannot be had`,
		`"clip": "fx/loop", "sizeOverLife": [[0, 1]]`: `life is missing`,
	} {
		_, err := effect.Load(t.Context(), loader.FS(files(file(`{"name": "smoke", `+emitter+`}`))), "set")
		require.ErrorContains(t, err, `set.effects.json: effect "e": emitters[0] "smoke": `+says)
		assert.True(t, errors.As(err, new(*atlasformat.Error)))
		assert.NotErrorIs(t, err, loader.ErrUnavailable)
	}
}

func TestLoadsOverHTTPAndSaysWhenTheFileCannotBeHad(t *testing.T) {
	site := files(file(`{"clip": "fx/loop"}`))
	site["page.effects.json"] = &fstest.MapFile{Data: []byte("<!doctype html><p>Welcome")}
	server := httptest.NewServer(http.FileServerFS(site))
	defer server.Close()
	set, err := effect.Load(t.Context(), loader.HTTP(server.URL), "set")
	require.NoError(t, err)
	assert.Equal(t, "e", only(set).ID())
	for _, name := range []string{"missing", "page"} {
		_, err = effect.Load(t.Context(), loader.HTTP(server.URL), name)
		require.ErrorIs(t, err, loader.ErrUnavailable)
	}
	_, err = effect.Load(t.Context(), loader.HTTP(server.URL), "set", loader.Limits(atlasformat.Limits{MetadataBytes: 20}))
	require.ErrorContains(t, err, "Limits.MetadataBytes")
	_, err = effect.Load(t.Context(), nil, "set")
	require.ErrorContains(t, err, "the Source is nil")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = effect.Load(ctx, loader.HTTP(server.URL), "set")
	require.ErrorIs(t, err, context.Canceled)
}

func TestSetsShareAnAtlasOnlyIfItIsTheSame(t *testing.T) {
	usual, skin := files(file(`{"clip": "fx/loop"}`)), files(file(`{"clip": "fx/loop"}`))
	skin["fx/loop.png"].Data = fixture.PNG(fixture.Noise(16, 4, 99))
	for _, option := range []loader.Option{nil, loader.PageByPage()} {
		atlasOf := func(files fstest.MapFS) *loader.Atlas {
			set, err := effect.Load(t.Context(), loader.FS(files), "set", option)
			require.NoError(t, err)
			return set.Atlases()[0]
		}
		first := atlasOf(usual)
		assert.Same(t, first, atlasOf(usual))
		assert.NotSame(t, first, atlasOf(skin))
	}
}

func TestWatchChangesEffectsWhileTheyPlay(t *testing.T) {
	dir := fixture.Write(t, t.TempDir(), files(file(`{"clip": "fx/loop", "speed": 10}`)))
	save := func(text string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, "set.effects.json"), []byte(text), 0o600))
	}
	ctx, cancel := context.WithCancel(t.Context())
	updates := effect.Watch(ctx, loader.FS(os.DirFS(dir)), "set", loader.PollInterval(5*ms))
	set, player := (<-updates).Set, effect.NewPlayer(effect.Options{})
	h, atlas := player.Play(only(set), effect.PlayOptions{}), set.Atlases()[0]
	player.Update(2000 * ms)

	save(file(`{"clip": "fx/loop", "speed": 300}`))
	set.Replace((<-updates).Set)
	requireNear(t, vec{X: 600}, all(player)[0].Position, 1e-3)
	assert.Same(t, atlas, set.Atlases()[0])

	save(file(`{"clip": "other/dot"}`))
	require.ErrorContains(t, (<-updates).Err, "other.manifest.json")
	fixture.Write(t, dir, fixture.Atlas("other", fixture.Layer{ID: "dot"}))
	set.Replace((<-updates).Set)
	fixture.Write(t, dir, fixture.Atlas("other", fixture.Layer{ID: "dot", Tile: 8}))
	set.Replace((<-updates).Set)
	assert.Equal(t, 8, all(player)[0].Clip.Width)

	save(`{"effects": {}}`)
	set.Replace((<-updates).Set)
	assert.True(t, h.Done())
	assert.False(t, set.Playing())
	cancel()
	_, open := <-updates
	assert.False(t, open)
}

func TestAGameThatPlaysOnlyClipsDoesNotLinkIt(t *testing.T) {
	corpus.Long(t)
	binary := filepath.Join(t.TempDir(), "clips")
	out, err := exec.Command("go", "build", "-o", binary, "./testdata/clips").CombinedOutput()
	require.NoError(t, err, "%s", out)
	symbols, err := exec.Command("go", "tool", "nm", binary).Output()
	require.NoError(t, err)
	assert.Regexp(t, `vfxatlas/gpu\.`, string(symbols))
	assert.Empty(t, regexp.MustCompile(`vfxatlas/(effect|internal/effectfile|internal/shelf)\.[^.].*`).FindAllString(string(symbols), -1))
}

func TestACueWhoseTimeHasAnotherNameIsRefused(t *testing.T) {
	_, err := effect.Load(t.Context(), loader.FS(files(file(`{"clip": "fx/once"}`, `[{"name": "boom", "time": 1}]`))), "set")
	assert.ErrorContains(t, err, "cues[0]: at is missing")
}
