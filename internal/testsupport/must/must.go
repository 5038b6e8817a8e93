// Package must is for benchmarks and fixtures, which have no use for an error but to stop.
package must

type failure struct{ error }

// Do panics with an error that is not nil.
func Do(err error) {
	if err != nil {
		panic(failure{err})
	}
}

// Get is [Do] for a call that also has a result.
func Get[T any](result T, err error) T {
	Do(err)
	return result
}

// Catch returns the error that stops the steps on their own goroutine. Any other panic goes on.
func Catch(steps func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.error
		default:
			panic(r)
		}
	}()
	steps()
	return nil
}
