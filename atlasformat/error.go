package atlasformat

import "strings"

// Problem is one thing wrong with a manifest or a sheet's metadata.
type Problem struct {
	Clip    string // the id of the clip concerned, or empty
	Message string // where it is, what is wrong and what to do
	Err     error  // a [*LimitError] if a limit was passed, and otherwise nil
}

// Error lists everything that is wrong with a manifest or a sheet's metadata. Find it with errors.As.
type Error struct {
	File     string    // set by whoever read the file; empty after Parse
	Problems []Problem // at least one
}

// Error returns a line for each problem, which starts with the File if there is one.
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
