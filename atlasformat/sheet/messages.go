package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// mostMessages bounds the problems of a sheet, and its warnings.
const mostMessages = 20

func (r *reader) problem(format string, args ...any) {
	message := briefly(format, args...)
	if n := len(r.problems); !r.halted && (n == 0 || r.problems[n-1].Message != message) {
		r.problems = append(r.problems, atlasformat.Problem{Message: message})
		r.halted = n+1 == mostMessages
	}
}

func (r *reader) halt(format string, args ...any) {
	r.problem(format, args...)
	r.halted = true
}

// haltAtLimit is halt for a file that passes the named field of Limits.
func (r *reader) haltAtLimit(limit, format string, args ...any) {
	err := &atlasformat.LimitError{Limit: limit, Message: briefly(format, args...)}
	if !r.halted {
		r.problems, r.halted = append(r.problems, atlasformat.Problem{Message: err.Error(), Err: err}), true
	}
}

func (r *reader) warn(format string, args ...any) {
	if len(r.Warnings) < mostMessages {
		r.Warnings = append(r.Warnings, r.file+": "+briefly(format, args...))
	} else {
		r.omitted++
	}
}

// hint is a warning that a sound sheet may have too.
func (r *reader) hint(format string, args ...any) {
	hint := r.file + ": " + briefly(format, args...)
	if !slices.Contains(r.Hints, hint) && len(r.Warnings) < mostMessages/2 { // so that hints never crowd out faults
		r.Warnings, r.Hints = append(r.Warnings, hint), append(r.Hints, hint)
	}
}

// briefly formats a message in which no text from the file is more than a line.
func briefly(format string, args ...any) string {
	args = slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			args[i] = shortened(arg, 60, 30)
		case error: // allow for its own words around the text that it quotes
			args[i] = shortened(arg.Error(), 100, 80)
		}
	}
	return fmt.Sprintf(format, args...)
}

// shortened keeps that many bytes of each end of a text that is longer than both.
func shortened(text string, head, tail int) string {
	const gap = "..."
	if len(text) <= head+len(gap)+tail {
		return text
	}
	return strings.ToValidUTF8(text[:head]+gap+text[len(text)-tail:], "")
}
