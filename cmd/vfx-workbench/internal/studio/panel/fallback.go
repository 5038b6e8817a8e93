package panel

import (
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/image/font/opentype"
	"golang.org/x/text/unicode/norm"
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

// findLetter returns a typeface and the letter of it that stands for r. Where no
// typeface has r, that is the letter without its accents.
func findLetter(own *opentype.Font, r rune) (*opentype.Font, rune) {
	has := func(f *opentype.Font) bool {
		index, _ := f.GlyphIndex(nil, r)
		return index != 0
	}
	if has(own) {
		return own, r
	}
	for _, f := range fallbacks() {
		if has(f) {
			return f, r
		}
	}
	return own, []rune(norm.NFD.String(string(r)))[0]
}
