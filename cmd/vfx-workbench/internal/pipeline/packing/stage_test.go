package packing

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// loaded describes every sprite at a path by name and pixels, or is empty if loading fails.
func loaded(t *testing.T, location string) string {
	entries, err := catalog.Find(t.Context(), location)
	if err != nil {
		return ""
	}
	atlases, err := catalog.LoadAll(t.Context(), entries)
	if err != nil {
		return ""
	}
	var sprites []string
	for _, atlas := range atlases {
		for _, c := range cutsOf(atlas) {
			sprites = append(sprites, fmt.Sprintf("%s=%.4x", c.name, sha256.Sum256(c.draw().Pix)))
		}
	}
	slices.Sort(sprites)
	return strings.Join(sprites, " ")
}

func hasOnePage(format sheet.Format) bool { return format == sheet.Kurot || format == sheet.Starling }

func restore(t *testing.T, dir string, files map[string]string) {
	require.NoError(t, os.RemoveAll(dir))
	for name, data := range files {
		put(t, dir+"/"+name, []byte(data))
	}
}

// killedAtEachStep runs req to its end, and returns what a kill at each step would have left.
func killedAtEachStep(t *testing.T, req Request) (states []map[string]string) {
	_, err := Pack(store.Observe(t.Context(), func() { states = append(states, contents(t, req.Dir)) }), req)
	require.NoError(t, err)
	return states
}

func TestAKilledRunLeavesOldOrNewOrAnErrorAndCanBeRunAgain(t *testing.T) {
	corpus.Long(t)
	// Each letter is a sprite, and a capital is other pixels under the same name. Two fit on a page.
	draw := func(t *testing.T, sprites string) {
		require.NoError(t, os.RemoveAll("art"))
		for _, r := range sprites {
			put(t, "art/"+strings.ToLower(string(r))+".png", fixture.PNG(fixture.Noise(8, 8, uint64(r))))
		}
	}
	for _, format := range sheet.Writable() {
		for _, change := range []string{">bc", "c>bc", "bc>abc", "abc>bc", "bcde>aBcdE", "bcde>BcdE", "bcde>bcdef", "abcde>bc"} {
			for _, keep := range []bool{false, true} {
				t.Run(fmt.Sprint(format, " ", change, " ", keep), func(t *testing.T) {
					req := tiles(t, 0)
					req.Options.Format, req.Options.MaxWidth, req.Options.MaxHeight, req.Options.PowerOfTwo = format, 16, 8, true
					if hasOnePage(format) {
						req.Options.MaxHeight = 32
					}
					before, after, _ := strings.Cut(change, ">")
					if draw(t, before); before != "" {
						mustPack(t, req)
					}
					draw(t, after)
					req.Keep, req.KeepFormat = keep, keep
					checkEachKill(t, req)
				})
			}
		}
	}
}

func checkEachKill(t *testing.T, req Request) {
	old := loaded(t, "out")
	states := killedAtEachStep(t, req)
	whole, finished := loaded(t, "out"), contents(t, "out")
	require.NotEmpty(t, whole)
	require.Greater(t, len(states), 1)
	for step, state := range states {
		restore(t, "out", state)
		left := slices.Sorted(maps.Keys(state))
		assert.Contains(t, []string{"", old, whole}, loaded(t, "out"), "step %d left %v", step, left)
		for _, name := range left {
			if !isPage(name) && name[0] != '.' {
				assert.Contains(t, []string{"", old, whole}, loaded(t, "out/"+name), "step %d, %s", step, name)
			}
		}
		mustPack(t, req)
		require.Equal(t, finished, contents(t, "out"), "after step %d left %v", step, left)
	}
}

func TestARunAmongItsSourcesSurvivesTwoKills(t *testing.T) {
	req := tiles(t, 2)
	req.Dir, req.Options.Format, req.Options.MaxWidth, req.Options.MaxHeight = "art", sheet.TexturePacker, 8, 8
	for _, first := range killedAtEachStep(t, req) {
		restore(t, "art", first)
		put(t, "art/0.png", fixture.PNG(fixture.Noise(8, 8, 9)))
		req.Options.MaxWidth = 16
		for _, second := range killedAtEachStep(t, req) {
			restore(t, "art", second)
			assert.Equal(t, []string{"0", "1"}, spriteNames(mustPack(t, req)))
			assert.Equal(t, "0.png 1.png atlas.json atlas.png", listing(t, "art"))
		}
	}
}

func TestAPageThatIsALinkStaysOne(t *testing.T) {
	req := tiles(t, 2)
	mustPack(t, req)
	require.NoError(t, os.Rename("out/atlas.png", "real.png"))
	require.NoError(t, os.Symlink("../real.png", "out/atlas.png"))
	req.Options.Border++
	mustPack(t, req)
	_, err := os.Readlink("out/atlas.png")
	require.NoError(t, err)
	assert.NotEmpty(t, loaded(t, "out"))
}

func TestTheEndingMayBeInCapitals(t *testing.T) {
	for _, format := range sheet.Writable() {
		req := tiles(t, 3)
		req.Options.Format, req.Options.File = format, "A.PNG"
		mustPack(t, req)
		want := loaded(t, "out/A"+format.Extension())
		assert.Len(t, strings.Fields(want), 3, format)
		if hasOnePage(format) {
			continue
		}
		req.Options.MaxWidth, req.Options.MaxHeight = 16, 8
		assert.Contains(t, mustPack(t, req).Removed, "A.PNG")
		assert.FileExists(t, "out/A_1.PNG")
		assert.Equal(t, want, loaded(t, "out"), format)
	}
	req := tiles(t, 1)
	req.Options.File = "A.TGA"
	mustPack(t, req)
	assert.Contains(t, contents(t, "out")["A.TGA"], "TRUEVISION")
}

func TestKeepTakesEitherNormalizationForOneName(t *testing.T) {
	const composed, decomposed = "caf\u00e9", "cafe\u0301"
	for was, now := range map[string]string{composed: decomposed, decomposed: composed} {
		for _, extensions := range []bool{false, true} {
			req := tiles(t, 0)
			put(t, "art/"+was+".png", fixture.PNG(fixture.Noise(8, 8, 1)))
			req.Extensions = extensions
			first := mustPack(t, req)
			require.NoError(t, os.Rename("art/"+was+".png", "art/"+now+".png"))
			put(t, "art/a.png", fixture.PNG(fixture.Noise(8, 8, 2)))
			req.Keep, req.Extensions = true, false
			second := mustPack(t, req)
			assert.Empty(t, second.Notices)
			assert.Contains(t, second.Sprites, first.Sprites[0])
			assert.Contains(t, spriteNames(second), map[bool]string{false: "a", true: "a.png"}[extensions])
		}
	}
}
