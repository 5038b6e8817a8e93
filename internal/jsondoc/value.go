package jsondoc

import (
	"encoding/json"
	"iter"
	"math"
	"strconv"
	"strings"
)

const space = " \t\r\n"

// Value is the text of one valid JSON value, with no space around it. The
// empty Value stands for one that is absent.
type Value string

// Missing reports whether v is absent or null.
func (v Value) Missing() bool { return v == "" || v == "null" }

// IsObject reports whether v is an object.
func (v Value) IsObject() bool { return v != "" && v[0] == '{' }

// IsArray reports whether v is an array.
func (v Value) IsArray() bool { return v != "" && v[0] == '[' }

// Text returns the content of a string.
func (v Value) Text() (string, bool) {
	if v == "" || v[0] != '"' {
		return "", false
	}
	if !strings.Contains(string(v), `\`) {
		return string(v[1 : len(v)-1]), true
	}
	var s string
	err := json.Unmarshal([]byte(v), &s)
	return s, err == nil
}

// Number returns a finite number, written bare or in quotes.
func (v Value) Number() (float64, bool) {
	digits := string(v)
	if s, ok := v.Text(); ok {
		digits = strings.TrimSpace(s)
	}
	if len(digits) <= 9 && digits != "" && digits[0] != '-' && !strings.Contains(digits, ".") { // most are small and whole
		if n, err := strconv.Atoi(digits); err == nil {
			return float64(n), true
		}
	}
	if strings.Trim(digits, "0123456789+-.eE") != "" { // ParseFloat also takes NaN, Inf and hexadecimal
		return 0, false
	}
	f, err := strconv.ParseFloat(digits, 64)
	return f, err == nil
}

// Flag returns true or false, written bare or in quotes, in any case.
func (v Value) Flag() (set, ok bool) {
	word := strings.ToLower(strings.Trim(string(v), `"`))
	return word == "true", word == "true" || word == "false"
}

// Get returns the member of that name, or else one that [SameName] accepts.
func (v Value) Get(name string) Value { return Edit(v, Style{}).Get(name) }

// Brief returns v in a form short enough for a message.
func (v Value) Brief() string {
	const most = 40
	switch {
	case v.IsObject():
		return "an object"
	case v.IsArray():
		return "a list"
	case len(v) > most:
		return strings.ToValidUTF8(string(v[:most]), "") + "..."
	}
	return string(v)
}

// Items yields the items of an array.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.IsArray() {
			v.walk(func(e entry) bool { return yield(e.value) })
		}
	}
}

// Len counts the items of an array without keeping them.
func (v Value) Len() int {
	n := 0
	for range v.Items() {
		n++
	}
	return n
}

// Members yields the names and values of an object in the order written.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.IsObject() {
			v.walk(func(e entry) bool { return yield(e.name(), e.value) })
		}
	}
}

// entry is one item or member with the space around it.
type entry struct {
	lead  string
	key   Value // empty in an array
	colon string
	value Value
	trail string
}

func (e entry) name() string {
	name, _ := e.key.Text()
	return name
}

// walk visits the entries of an object or array until visit returns false.
func (v Value) walk(visit func(entry) bool) {
	rest := string(v[1:])
	take := func(n int) (taken string) {
		taken, rest = rest[:n], rest[n:]
		return taken
	}
	skip := func() string { // outside a string, valid JSON has no other bytes as low as space
		n := 0
		for n < len(rest) && (rest[n] <= ' ' || rest[n] == ':') {
			n++
		}
		return take(n)
	}
	for {
		e := entry{lead: skip()}
		if len(rest) <= 1 {
			return
		}
		if v.IsObject() {
			e.key = Value(take(stringLength(rest)))
			e.colon = skip()
		}
		e.value = Value(take(valueLength(rest)))
		e.trail = skip()
		if !visit(e) || take(1) != "," {
			return
		}
	}
}

// stringLength measures the string that s starts with, quotes included.
func stringLength(s string) int {
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(s)
}

// structural marks the only bytes that matter within a nested value.
var structural = [256]bool{'"': true, '{': true, '[': true, '}': true, ']': true}

// valueLength measures the value that s starts with, inside a valid container.
func valueLength(s string) int {
	depth := 0
	for i := 0; ; i++ {
		for depth > 0 && !structural[s[i]] {
			i++
		}
		switch s[i] {
		case '"':
			i += stringLength(s[i:]) - 1
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth < 0 {
				return i
			}
		case ',', ' ', '\t', '\r', '\n':
			if depth == 0 {
				return i
			}
		}
	}
}

// String returns s as a JSON string.
func String(s string) Value {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return Value(strings.TrimSuffix(b.String(), "\n"))
}

// Number returns f as a JSON number. JSON has none for NaN and the infinities,
// so they become strings that no reader takes for a number.
func Number(f float64) Value {
	text := strconv.FormatFloat(f, 'f', -1, 64)
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return String(text)
	}
	return Value(text)
}
