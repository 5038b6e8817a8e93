package assets

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

var raiseLimit = regexp.MustCompile(`,? or raise Limits\.\w+`)

// ForPeople drops from the library's message the remedy that only a program
// linking it could follow.
func ForPeople(message string) string { return raiseLimit.ReplaceAllString(message, "") }

// PastLimit reports whether err is the library's refusal of input past a limit.
func PastLimit(err error) bool { return raiseLimit.MatchString(err.Error()) }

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

// Bytes returns a size as people say it.
func Bytes(n int64) string {
	switch {
	case n >= 1<<30:
		return fmt.Sprintf("%.2f GiB", float64(n)/(1<<30))
	case n >= 1<<20:
		return fmt.Sprintf("%.1f MiB", float64(n)/(1<<20))
	case n >= 1<<10:
		return fmt.Sprintf("%.1f KiB", float64(n)/(1<<10))
	}
	return Count(int(n), "byte")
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
