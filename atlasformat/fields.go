package atlasformat

import (
	"fmt"
	"math"
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// need says whether a field may be left out.
type need bool

const (
	required need = true
	optional need = false
)

// fields reads the members of one JSON object. A bad member is reported and
// read as its zero value, so that one pass finds every problem.
type fields struct {
	object jsondoc.Index
	report *Error
	clip   string
	path   string // what precedes a member's name in a message
}

// mostProblems keeps the report of a long file from taking far more memory than the file.
const mostProblems = 1000

func (f fields) full() bool { return len(f.report.Problems) > mostProblems }

func (f fields) problem(name, format string, args ...any) {
	if !f.full() {
		f.add(Problem{Clip: f.clip, Message: f.path + name + " " + fmt.Sprintf(format, args...)})
	}
}

// pastLimit is problem for a member that passes the named field of Limits.
func (f fields) pastLimit(limit, name, format string, args ...any) {
	if !f.full() {
		err := pastLimit(limit, "%s%s %s", f.path, name, fmt.Sprintf(format, args...))
		f.add(Problem{Clip: f.clip, Message: err.Error(), Err: err})
	}
}

func (f fields) add(next Problem) {
	if len(f.report.Problems) == mostProblems {
		next = Problem{Message: fmt.Sprintf("there are more than %d problems; correct these first", mostProblems)}
	}
	f.report.Problems = append(f.report.Problems, next)
}

func (f fields) wrong(name string, value jsondoc.Value, want string) {
	f.problem(name, "is %s; it must be %s", value.Brief(), want)
}

// get returns a member, or "" if it is absent or null.
func (f fields) get(name string, n need, want string) jsondoc.Value {
	value, matches := f.object.Get(name)
	switch {
	case matches > 1:
		f.problem(name, "is given %d times; keep one", matches)
	case value == "null" && n == required:
		f.wrong(name, value, want)
	case value == "" && n == required:
		f.problem(name, "is missing; add it as %s", want)
	}
	if value.Missing() {
		return ""
	}
	return value
}

func (f fields) text(name string, n need) string {
	const want = "text in double quotes"
	value := f.get(name, n, want)
	text, ok := value.Text()
	switch {
	case value != "" && !ok:
		f.wrong(name, value, want)
	case ok && text == "" && n == required:
		f.problem(name, "is empty; give it a name")
	}
	return text
}

// number reads a finite number. It reports false if there is none to use.
func (f fields) number(name string, n need) (float64, bool) {
	const want = "a number, such as 12 or 12.5"
	value := f.get(name, n, want)
	number, ok := value.Number()
	if !ok {
		if value != "" {
			f.wrong(name, value, want)
		}
		return 0, false
	}
	return number, true
}

// largest bounds whole numbers, so that the product of two fits 64 bits with
// room to spare and a sum fits 32.
const largest = 1 << 28

// whole reads a whole number of at least least, which is 0 or 1; a bad one reads as least-1.
func (f fields) whole(name string, n need, least int) int {
	want := [...]string{"a whole number, 0 or more", "a whole number, 1 or more"}[least]
	value := f.get(name, n, want)
	number, ok := value.Number()
	switch {
	case value == "" && n == optional:
		return least
	case value == "":
	case !ok || number != math.Trunc(number) || number < float64(least):
		f.wrong(name, value, want)
	case number > largest:
		f.wrong(name, value, fmt.Sprintf("at most %d", largest))
	default:
		return int(number)
	}
	return least - 1
}

// flag reads true or false, and reports whether the member was usable.
func (f fields) flag(name string) (set, ok bool) {
	value := f.get(name, optional, "")
	set, ok = value.Flag()
	if value != "" && !ok {
		f.wrong(name, value, "true or false")
	}
	return set, ok || value == ""
}

// choice reads one of the words, however it is capitalised or hyphenated. An
// optional field that is absent reads as the first.
func choice[T ~string](f fields, name string, n need, words []T) T {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = `"` + string(word) + `"`
	}
	want := strings.Join(quoted[:len(quoted)-1], ", ") + " or " + quoted[len(quoted)-1]
	value := f.get(name, n, want)
	text, _ := value.Text()
	for _, word := range words {
		if jsondoc.SameName(text, string(word)) {
			return word
		}
	}
	if value != "" {
		f.wrong(name, value, want)
	} else if n == optional {
		return words[0]
	}
	return ""
}

// list returns an array, or "" if there is none to use.
func (f fields) list(name string, n need) jsondoc.Value {
	const want = "a list in [ ]"
	value := f.get(name, n, want)
	if value != "" && !value.IsArray() {
		f.wrong(name, value, want)
		return ""
	}
	return value
}

const tooManyFields = "holds more than %d fields; keep your own data in one field, or in another file"

// enter returns the fields of a nested object. It reports false if value is
// absent or not an object.
func (f fields) enter(name string, value jsondoc.Value) (fields, bool) {
	if value != "" && !value.IsObject() {
		f.wrong(name, value, "an object in { }")
	}
	object, ok := value.Index()
	if !ok {
		f.problem(name, tooManyFields, jsondoc.MostFields)
	}
	f.object, f.path = object, f.path+name+"."
	return f, object.IsObject()
}

// nested is enter for an optional member.
func (f fields) nested(name string) (fields, bool) { return f.enter(name, f.get(name, optional, "")) }

func (f fields) point(name string, absent Point) Point {
	inner, ok := f.nested(name)
	if !ok {
		return absent
	}
	x, _ := inner.number("x", required)
	y, _ := inner.number("y", required)
	return Point{x, y}
}
