// Package wording holds the turns of phrase that all messages share, and puts a
// message into the words of a front end.
package wording

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable quotes a name that holds anything a terminal would act on.
func Printable(name string) string {
	acts := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	if !utf8.ValidString(name) || strings.ContainsFunc(name, acts) {
		return strconv.Quote(name)
	}
	return name
}

// Count returns "1 frame" or "2 frames".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// WithArticle returns "a 6x5" or "an 8x8".
func WithArticle(across, down int) string {
	article, number := "a", strconv.Itoa(across)
	if number[0] == '8' || len(number)%3 == 2 && (number[:2] == "11" || number[:2] == "18") {
		article = "an"
	}
	return fmt.Sprintf("%s %dx%d", article, across, down)
}

// FirstFew returns "a, b", or "a, b, c, d, e and 2 more".
func FirstFew(names []string) string {
	const few = 5
	if len(names) <= few {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
}
