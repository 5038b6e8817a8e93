package input

import (
	"unicode"
	"unicode/utf8"
)

// NonLatin reports whether text is a letter of another script, or a mark that goes
// with one. No shortcut has such a name, so its key stands for what it types on a US
// keyboard.
func NonLatin(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size == len(text) && (unicode.IsLetter(r) || unicode.IsMark(r)) && !unicode.Is(unicode.Latin, r)
}
