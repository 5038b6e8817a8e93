package jsondoc

import (
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text decodes UTF-8, or UTF-16 that has a byte-order mark. Any other encoding
// is refused, since guessing one would misread file names.
func Text(data []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", err
	}
	text := strings.TrimLeft(string(decoded), "\ufeff") // a tool may have added a second mark
	if strings.Contains(text[:min(len(text), 4)], "\x00") {
		return "", errors.New("the file is UTF-16 with no byte-order mark, UTF-32 or not text; save it as UTF-8")
	}
	// Bad UTF-16 decodes to RuneError, and bad UTF-8 is found by a search for it.
	if at := strings.IndexRune(text, utf8.RuneError); at >= 0 && !utf8.Valid(data) {
		return "", faultAt(text, at, "the text is not UTF-8 (Windows-1252, perhaps) or is damaged; save the file as UTF-8")
	}
	return text, nil
}
