package bake

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestImagesOfOtherKindsAreNamed(t *testing.T) {
	req := studio(t, noise(2, 4, 4)...)
	for _, file := range []string{"art/f10.TIF", "art/f11.exr", "art/.hidden.psd", "art/notes.txt", "only/1.bmp"} {
		save(t, file, nil)
	}
	assert.Contains(t, said(bake(t, req)), "passed over f10.TIF, f11.exr;")
	req.Sources = []string{"art/f8.png", "art/f9.png", "art/f11.exr"}
	assert.Contains(t, said(bake(t, req)), "passed over f11.exr;")
	req.Sources = []string{"only"}
	refused(t, req, "1.bmp cannot be read")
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
