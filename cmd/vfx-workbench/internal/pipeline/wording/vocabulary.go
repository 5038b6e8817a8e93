package wording

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
	"github.com/vfxatlas/vfxatlas/pack"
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
			args[i] = v.worded(arg)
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

// Error returns an error's message in these words, by putting it together again from its parts. It
// leaves out the advice to raise a limit, which only a program that links the library could follow.
func (v Vocabulary) Error(err error) string {
	switch e := err.(type) { //nolint:errorlint // each case words what it wraps
	case *advice.Error:
		return v.Text(e.Text)
	case *atlasformat.LimitError:
		return e.Message
	case *atlasformat.Error:
		worded := atlasformat.Error{File: e.File, Problems: slices.Clone(e.Problems)}
		for i, p := range e.Problems {
			if p.Err != nil {
				worded.Problems[i].Message = v.Error(p.Err)
			}
		}
		return worded.Error()
	case *loader.LayerError:
		worded := *e
		worded.Err = v.worded(e.Err)
		return worded.Error()
	case *pack.Error:
		return (&pack.Error{Code: e.Code, Sprite: e.Sprite, Option: e.Option, Err: v.worded(e.Err)}).Error()
	case InFile:
		return InFile{e.Name, v.worded(e.Err)}.Error()
	}
	inner := wrapped(err)
	if len(inner) == 0 || errors.Join(inner...).Error() != err.Error() { // it has words of its own
		return err.Error()
	}
	lines := make([]string, len(inner))
	for i := range inner {
		lines[i] = v.Error(inner[i])
	}
	return strings.Join(lines, "\n")
}

func (v Vocabulary) worded(err error) error { return errors.New(v.Error(err)) }

// InFile is an error with a file's name before each of its lines.
type InFile struct {
	Name string
	Err  error
}

func (e InFile) Error() string {
	return e.Name + ": " + strings.ReplaceAll(e.Err.Error(), "\n", "\n"+e.Name+": ")
}

func (e InFile) Unwrap() error { return e.Err }

// Settings returns those that the remedy of err asks to change.
func Settings(err error) (names []setting.Name) {
	if advised, ok := err.(*advice.Error); ok { //nolint:errorlint // what it wraps is looked at below
		for _, arg := range advised.Args {
			if name, ok := arg.(setting.Name); ok {
				names = append(names, name)
			}
		}
	}
	for _, inner := range wrapped(err) {
		names = append(names, Settings(inner)...)
	}
	return names
}

func wrapped(err error) []error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return joined.Unwrap()
	}
	if inner := errors.Unwrap(err); inner != nil {
		return []error{inner}
	}
	return nil
}
