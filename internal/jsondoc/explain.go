package jsondoc

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// explain names the typing mistake that likely made text invalid. Package json says where
// it stopped, and what it expected there is found by trying other text in that place.
func explain(text string) error {
	at := firstInvalid(text)
	if at >= len(text) {
		return faultAt(text, len(strings.TrimRight(text, space)), "the file ends too early; add the missing quotes and brackets, or save it again")
	}
	before := strings.TrimRight(text[:at], space)
	wouldTake := func(next string) bool { return firstInvalid(text[:at]+next) == at+len(next) }
	r, _ := utf8.DecodeRuneInString(text[at:])
	message := fmt.Sprintf("%q is not valid JSON here; check the commas, quotes and brackets before it", r)
	switch {
	case json.Valid([]byte(before)):
		message = "more text follows the end of the JSON; remove it"
	case wouldTake("?"): // only text in quotes would
		message = "the text has no closing quote, or holds a raw control character; close it or escape it"
	case wouldTake("n?") || wouldTake("0000?"): // the rest of an escape, and then more text
		message = `a backslash in text must be doubled; write \\ or use /`
	case (r == '}' || r == ']') && strings.HasSuffix(before, ","):
		at, message = len(before)-1, "JSON allows no comma after the last item; remove it"
	case strings.HasPrefix(text[at:], "<<<<<<<"):
		message = "this is a merge conflict marker; resolve the conflict"
	case strings.HasPrefix(text[at:], "```"):
		message = "this is a Markdown code fence; remove the lines of backticks around the JSON"
	case strings.HasPrefix(text[at:], "NaN") || strings.HasPrefix(text[at:], "Infinity"):
		message = "JSON has no NaN or Infinity; write a finite number"
	case r == '/' || r == '#':
		message = "JSON has no comments; remove it, or move it into a field of your own"
	case strings.ContainsRune("'‘’“”", r):
		message = fmt.Sprintf(`JSON text needs straight double quotes ("), not %c`, r)
	case wouldTake(`"name":`):
		message = fmt.Sprintf("expected a field name in double quotes, but found %q", r)
	case wouldTake(",") && strings.ContainsRune(`"{[`, r):
		message = "a comma is missing before this; add it"
	}
	return faultAt(text, at, message)
}

// firstInvalid returns the offset of the first byte that JSON does not allow, or
// the length of a text that only ends too early.
func firstInvalid(text string) int {
	// A NUL is valid nowhere, so the scan stops at a byte even if the text is cut short.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text+"\x00"), new(json.RawMessage))); ok {
		return max(int(syntax.Offset)-1, 0)
	}
	return len(text)
}
