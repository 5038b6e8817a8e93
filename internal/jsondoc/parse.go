// Package jsondoc reads and edits JSON that people also edit by hand. A value
// is its own source text, so an edit leaves everything else as it was written:
// key order, spacing, and numbers that no float64 could hold.
package jsondoc

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// TooDeepError is the error for nesting past the limit.
type TooDeepError struct{ error }

// faultAt puts a place in the text before a message. Lines and columns count from 1.
func faultAt(text string, offset int, message string) error {
	before := text[:offset]
	line := before[strings.LastIndexAny(before, "\r\n")+1:]
	breaks := strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	return fmt.Errorf("line %d, column %d: %s", breaks+1, utf8.RuneCountInString(line)+1, message)
}

// Parse checks that data is one JSON value nested at most maxDepth deep, in
// any encoding that [Text] reads.
func Parse(data []byte, maxDepth int) (Value, error) {
	text, err := Text(data)
	if err != nil {
		return "", err
	}
	trimmed := strings.Trim(text, space)
	if trimmed == "" {
		return "", errors.New("the file is empty; save or bake it again")
	}
	if at := tooDeep(text, maxDepth); at >= 0 {
		return "", TooDeepError{faultAt(text, at, fmt.Sprintf("nested more than %d deep; flatten it", maxDepth))}
	}
	if !json.Valid([]byte(text)) {
		return "", explain(text)
	}
	return Value(trimmed), nil
}

// tooDeep returns the offset of the first bracket past maxDepth, or -1.
func tooDeep(text string, maxDepth int) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i += stringLength(text[i:]) - 1
		case '{', '[':
			depth++
			if depth > maxDepth {
				return i
			}
		case '}', ']':
			depth--
		}
	}
	return -1
}
