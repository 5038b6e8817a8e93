package atlasformat

import "strings"

// Problem is one thing wrong with a manifest or a sheet's metadata.
type Problem struct {
	Clip    string // the id of the layer concerned, if any
	Message string // where it is, what is wrong and what to do
	Err     error  // the same as a [*LimitError], if a limit was passed; otherwise nil
}

// Error lists everything that is wrong with one such file, a line for each.
type Error struct {
	File     string // set by whoever read the file
	Problems []Problem
}

func (e *Error) Error() string {
	lines := make([]string, len(e.Problems))
	for i, problem := range e.Problems {
		lines[i] = problem.Message
		if e.File != "" {
			lines[i] = e.File + ": " + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns the Err of each problem that has one.
func (e *Error) Unwrap() (errs []error) {
	for _, problem := range e.Problems {
		if problem.Err != nil {
			errs = append(errs, problem.Err)
		}
	}
	return errs
}
