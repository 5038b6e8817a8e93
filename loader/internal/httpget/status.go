package httpget

import (
	"fmt"
	"io/fs"
	"strconv"
	"time"
)

// These are in net/http, which a browser build avoids.
const (
	statusPartialContent      = 206
	statusNotModified         = 304
	statusRangeNotSatisfiable = 416
)

// StatusError is an answer that is not the file.
type StatusError struct {
	status     int
	retryAfter time.Duration
}

func (e *StatusError) Error() string {
	remedy := "check the address"
	switch {
	case e.status == 401 || e.status == 403:
		remedy = "check the address and the credentials"
	case e.status == 404:
		remedy = "check the address and its letter case, and that the file was uploaded"
	case e.Temporary():
		remedy = "check the server, or try later"
	}
	return fmt.Sprintf("the server answered %d; %s", e.status, remedy)
}

// Is makes a missing file look as it does on disk.
func (e *StatusError) Is(target error) bool {
	return target == fs.ErrNotExist && (e.status == 404 || e.status == 410)
}

// Temporary reports whether asking again may give another answer.
func (e *StatusError) Temporary() bool { return e.status == 408 || e.status == 429 || e.status >= 500 }

// permanentError is a fault of the server's that asking again would not mend.
type permanentError string

func (e permanentError) Error() string { return string(e) }

// retryAfter returns how long the server asks to be left alone. A date counts from
// the server's own clock, since ours may be wrong.
func (r response) retryAfter() time.Duration {
	value := r.header("Retry-After")
	if seconds, _ := strconv.ParseInt(value, 10, 32); seconds != 0 { // too many digits give the largest
		return time.Duration(seconds) * time.Second
	}
	if date, ok := parseDate(value); ok {
		return date.Sub(r.date())
	}
	return 0
}

// date returns when the answer was made.
func (r response) date() time.Time {
	if date, ok := parseDate(r.header("Date")); ok {
		return date
	}
	return time.Now()
}

// parseDate is http.ParseTime, without the import that a browser build avoids.
func parseDate(value string) (time.Time, bool) {
	for _, layout := range []string{"Mon, 02 Jan 2006 15:04:05 GMT", time.RFC850, time.ANSIC} {
		if date, err := time.Parse(layout, value); err == nil {
			return date, true
		}
	}
	return time.Time{}, false
}
