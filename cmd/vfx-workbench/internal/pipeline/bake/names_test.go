package bake

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestImagesOfOtherKindsAreNamed(t *testing.T) {
	req := studio(t, noise(2, 4, 4)...)
	for _, file := range []string{"art/f10.TIF", "art/f11.exr", "art/.hidden.psd", "art/notes.txt", "only/1.psd"} {
		save(t, file, nil)
	}
	assert.Contains(t, said(bake(t, req)), "passed over f10.TIF, f11.exr;")
	req.Sources = []string{"art/f8.png", "art/f9.png", "art/f11.exr"}
	assert.Contains(t, said(bake(t, req)), "passed over f11.exr;")
	req.Sources = []string{"only"}
	refused(t, req, "1.psd cannot be read")
}

func TestNamesThatWindowsForbidsGetANotice(t *testing.T) {
	for _, name := range []string{"fx/CON.png", "fx/nul.a.png", "Com1/a.png", "fx/a?.png", "fx/a|b.png", "fx./a.png", "fx /a.png"} {
		assert.True(t, notOnWindows.MatchString(name), name)
	}
	for _, name := range []string{"fx/cone.png", "icon/bacon.png", "fx/com10.png", "fx/a b..png"} {
		assert.False(t, notOnWindows.MatchString(name), name)
	}
	req := studio(t, noise(1, 4, 4)...)
	req.ID = "CON"
	if result, err := Bake(t.Context(), req); err == nil { // Windows itself may refuse
		assert.Contains(t, said(result), "Windows cannot hold a file called fx/CON.png")
	} else {
		assert.Equal(t, "windows", runtime.GOOS, err)
	}
}

func TestNamesThatGoEmbedDropsGetANotice(t *testing.T) {
	for name, want := range map[string]string{
		"fx/_x.png": "leaves", "_fx/x.png": "leaves", "fx/.x.png": "leaves", "fx/it's.png": "refuses", "fx/a;b.png": "refuses",
		"fx/a`.png": "refuses", "fx/🔥.png": "refuses", "fx/a_b (2)-é火.png": "", "fx/a.b+c.png": "",
	} {
		var n notices
		if n.addNameTrouble(name); want == "" {
			assert.Empty(t, n, name)
		} else if assert.Len(t, n, 1, name) {
			assert.Contains(t, n[0].String(), "go:embed "+want)
		}
	}
}

func TestNamesThatDifferInNormalizationAreOne(t *testing.T) {
	const composed, decomposed = "caf\u00e9", "cafe\u0301"
	req := studio(t, noise(2, 4, 4)...)
	require.NoError(t, os.Rename("art", decomposed))
	req.Sources, req.Category, req.ID = []string{decomposed}, decomposed, decomposed
	assert.Empty(t, said(bake(t, req)))
	file := "vfx/" + composed + ".manifest.json"
	assert.FileExists(t, "vfx/"+composed+"/"+composed+".png")
	assert.NotContains(t, snapshot(t)[file], decomposed)
	req.Sources = nil
	assert.False(t, bake(t, req).Changed, "its source is found in either spelling")

	// An id that was stored decomposed keeps its spelling and its file.
	save(t, file, []byte(strings.Replace(snapshot(t)[file], `"componentId": "`+composed, `"componentId": "`+decomposed, 1)))
	require.NoError(t, os.Rename("vfx/"+composed+"/"+composed+".png", "vfx/"+composed+"/"+decomposed+".png"))
	req.ID = composed
	r := bake(t, req)
	assert.Equal(t, []any{false, decomposed}, []any{r.Changed, r.Layer.ComponentID})
	req.Sources, req.ID = []string{decomposed}, "CAF\u00c9"
	refused(t, req, "only in letter case")
	_, err := Remove(t.Context(), "vfx", decomposed, composed, Despite{})
	require.NoError(t, err)
	assert.NoFileExists(t, "vfx/"+composed+"/"+decomposed+".png")
}

func TestImageThatChangedItsNormalizationIsStillTheLayers(t *testing.T) {
	const composed, decomposed = "caf\u00e9", "cafe\u0301"
	req := studio(t, noise(2, 4, 4)...)
	req.Category, req.ID = composed, composed
	bake(t, req)
	require.NoError(t, os.Rename("vfx/"+composed+"/"+composed+".png", "vfx/"+composed+"/"+decomposed+".png"))
	require.NoError(t, os.Rename("vfx/"+composed, "vfx/"+decomposed))
	images := func() []string {
		found, _ := filepath.Glob("vfx/*/*.png")
		return found
	}
	before := images()
	assert.False(t, bake(t, req).Changed)
	export(t, noise(3, 4, 4)...)
	assert.True(t, bake(t, req).Changed)
	assert.Equal(t, before, images())
	_, err := Remove(t.Context(), "vfx", composed, composed, Despite{})
	require.NoError(t, err)
	assert.Empty(t, images())
}
