//go:build !js

package panel

import (
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/image/font/opentype"
)

// systemFonts are tried in order for letters that the built-in font lacks, such
// as Vietnamese and CJK ones. Embedding those would add tens of megabytes.
var systemFonts = []string{
	"/usr/share/fonts/*/DejaVuSans.ttf", "/usr/share/fonts/*/*/DejaVuSans.ttf",
	"/usr/share/fonts/*/NotoSansCJK-Regular.ttc", "/usr/share/fonts/*/*/NotoSansCJK-Regular.ttc",
	"/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
	`C:\Windows\Fonts\segoeui.ttf`, `C:\Windows\Fonts\msyh.ttc`, `C:\Windows\Fonts\malgun.ttf`,
}

var fallbacks = sync.OnceValue(func() (fonts []*opentype.Font) {
	for _, pattern := range systemFonts {
		files, _ := filepath.Glob(pattern)
		if len(files) == 0 {
			continue
		}
		data, _ := os.ReadFile(files[0]) // a font that cannot be read is passed over
		if collection, err := opentype.ParseCollection(data); err == nil {
			if first, err := collection.Font(0); err == nil {
				fonts = append(fonts, first)
			}
		}
	}
	return fonts
})

// fallback returns a face of the system's that has r, or nil.
func (g *glyphs) fallback(f Font, r rune) face {
	for _, typeface := range fallbacks() {
		if has(typeface, r) {
			return g.sized(typeface, f)
		}
	}
	return nil
}
