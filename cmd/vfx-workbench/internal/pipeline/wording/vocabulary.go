package wording

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Vocabulary is one front end's words for the terms in messages. The zero value
// leaves every term plain.
type Vocabulary struct {
	Settings map[setting.Name]string
	Prefix   string // goes before the name of a setting that Settings lacks
	Phrases  map[advice.Phrase]string
}

// Text returns a message in these words.
func (v Vocabulary) Text(t advice.Text) string {
	args := slices.Clone(t.Args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case setting.Name:
			args[i] = cmp.Or(v.Settings[arg], v.Prefix+string(arg))
		case advice.Phrase:
			args[i] = cmp.Or(v.Phrases[arg], string(arg))
		case advice.Text:
			args[i] = v.Text(arg)
		case error:
			args[i] = errors.New(v.Error(arg))
		}
	}
	return fmt.Errorf(t.Format, args...).Error() // since the format may hold %w
}

// Texts is [Vocabulary.Text] for each of several messages.
func (v Vocabulary) Texts(texts []advice.Text) (worded []string) {
	for _, t := range texts {
		worded = append(worded, v.Text(t))
	}
	return worded
}

// Error returns an error's message in these words. It leaves out the advice to
// raise a limit, which only a program that links the library could follow.
func (v Vocabulary) Error(err error) string {
	// What wraps an error has already copied its message, so the copy is swapped.
	message := err.Error()
	for inner := range tree(err) {
		switch inner := inner.(type) { //nolint:errorlint // tree does the unwrapping
		case *advice.Error:
			message = strings.Replace(message, inner.Error(), v.Text(inner.Text), 1)
		case *atlasformat.LimitError:
			message = strings.Replace(message, inner.Error(), inner.Message, 1)
		}
	}
	return message
}

// Settings returns those that the remedy of err asks to change.
func Settings(err error) (names []setting.Name) {
	for inner := range tree(err) {
		if advised, ok := inner.(*advice.Error); ok { //nolint:errorlint // tree does the unwrapping
			for _, arg := range advised.Args {
				if name, ok := arg.(setting.Name); ok {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

// tree yields err and all that it wraps, the outermost first.
func tree(err error) iter.Seq[error] {
	return func(yield func(error) bool) {
		for queue := []error{err}; len(queue) > 0 && yield(queue[0]); queue = queue[1:] {
			switch wrapper := queue[0].(type) { //nolint:errorlint // this is the unwrapping
			case interface{ Unwrap() error }:
				queue = append(queue, wrapper.Unwrap())
			case interface{ Unwrap() []error }:
				queue = append(queue, wrapper.Unwrap()...)
			}
		}
	}
}
