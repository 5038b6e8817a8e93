package jsondoc

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// explain names the slip of the hand that likely made text invalid. Package json
// says where it stopped; what was open there is worked out from the text.
func explain(text string) error {
	at := firstInvalid(text)
	if at >= len(text) {
		return faultAt(text, len(strings.TrimRight(text, space)), "the file ends too early; add the missing quotes and brackets, or save it again")
	}
	before, state := strings.TrimRight(text[:at], space), stateAfter(text[:at])
	r, _ := utf8.DecodeRuneInString(text[at:])
	message := fmt.Sprintf("%q is not valid JSON here; check the commas, quotes and brackets before it", r)
	switch {
	case state == afterEnd:
		message = "more text follows the end of the JSON; remove it"
	case state == inText:
		message = "the text has no closing quote, or holds a raw control character; close it or escape it"
	case state == inEscape:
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
	case state == beforeName:
		message = fmt.Sprintf("expected a field name in double quotes, but found %q", r)
	case state == afterValue && strings.ContainsRune(`"{[`, r):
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

// state is where a valid start of a JSON text leaves off.
type state int

const (
	beforeValue state = iota
	beforeName
	afterName
	afterValue
	afterEnd
	inText
	inEscape
)

func stateAfter(start string) (s state) {
	var open []byte // the brackets not yet closed
	for i := 0; i < len(start); i++ {
		switch c := start[i]; {
		case c == '"':
			length, unfinished := scanText(start[i:])
			if i += length - 1; length == 0 {
				return unfinished
			}
			if s == beforeName {
				s = afterName
			} else {
				s = afterValue
			}
		case c == '{':
			open, s = append(open, c), beforeName
		case c == '[':
			open, s = append(open, c), beforeValue
		case c == '}' || c == ']':
			open, s = open[:len(open)-1], afterValue
		case c == ',' && open[len(open)-1] == '{':
			s = beforeName
		case c == ',' || c == ':':
			s = beforeValue
		case c > ' ':
			s = afterValue
		}
	}
	if len(open) == 0 && s == afterValue && json.Valid([]byte(start)) {
		return afterEnd
	}
	return s
}

// scanText returns the length of the quoted text that starts s, or 0 and the
// state in which s ends.
func scanText(s string) (length int, unfinished state) {
	for i := 1; i < len(s); {
		step := 1
		switch {
		case s[i] == '"':
			return i + 1, 0
		case strings.HasPrefix(s[i:], `\u`):
			step = len(`\u0000`)
		case s[i] == '\\':
			step = 2
		}
		if i += step; i > len(s) {
			return 0, inEscape
		}
	}
	return 0, inText
}
