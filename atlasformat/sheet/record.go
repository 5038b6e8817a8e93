package sheet

import (
	"fmt"
	"math"
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// largest bounds every whole number, so that sums of a few fit 32 bits.
const largest = 1 << 20

const mostFields = jsondoc.MostFields

func (r *reader) tooManyFields(where string) {
	r.halt("%sholds more than %d fields, which no sheet does; export it again", where, mostFields)
}

// member is a field's name and value. Whatever the format, a value is held as
// JSON, where a number or a flag may be in quotes.
type member struct {
	name  string
	value jsondoc.Value
}

func textMember(name, text string) member {
	if strings.ContainsAny(text, `"\`) {
		return member{name, jsondoc.String(text)}
	}
	return member{name, jsondoc.Value(`"` + text + `"`)}
}

// record reads the fields of a JSON object, an XML element, a CSV row or a
// libGDX entry. A bad field is reported and read as a harmless value, so that
// one pass finds every problem.
type record struct {
	*reader
	where   string // what precedes a field's name in a message
	members []member
}

// object returns the record of a JSON value, which is empty if it is no object.
func (r *reader) object(where string, value jsondoc.Value) record {
	rec := record{reader: r, where: where}
	for name, value := range value.Members() {
		rec.members = append(rec.members, member{name, value})
		if len(rec.members) > mostFields {
			r.tooManyFields(where + "the object ")
			break
		}
	}
	return rec
}

func (r record) wrong(name string, value jsondoc.Value, want string) {
	if value.Missing() {
		r.problem("%s%s is missing; add it as %s", r.where, name, want)
	} else {
		r.problem("%s%s is %s; it must be %s", r.where, name, value.Brief(), want)
	}
}

// get returns a field however its name is capitalised, or "" if it is absent.
func (r record) get(name string) (found jsondoc.Value) {
	for _, m := range r.members {
		if !jsondoc.SameName(m.name, name) || m.value.Missing() {
			continue
		}
		if found != "" {
			r.problem("%s%s is given twice; keep one", r.where, name)
			break
		}
		found = m.value
	}
	return found
}

func (r record) has(name string) bool { return r.get(name) != "" }

// enter returns a nested object, which is empty if it is absent.
func (r record) enter(name string) record {
	value := r.get(name)
	if value != "" && !value.IsObject() {
		r.wrong(name, value, "an object in { }")
	}
	return r.object(r.where+name+".", value)
}

// each visits the objects of a list, or of an object that holds them by name.
func (r record) each(name string, visit func(key string, item record)) {
	list := r.get(name)
	one := func(where, key string, value jsondoc.Value) bool {
		if value.IsObject() {
			visit(key, r.object(r.where+where+": ", value))
		} else {
			r.wrong(where, value, "an object in { }")
		}
		return !r.halted
	}
	if !list.IsArray() && !list.IsObject() {
		r.wrong(name, list, "a list in [ ]")
	}
	i := 0
	for value := range list.Items() {
		if !one(fmt.Sprintf("%s[%d]", name, i), "", value) {
			return
		}
		i++
	}
	for key, value := range list.Members() {
		if !one(fmt.Sprintf("%s[%q]", name, key), key, value) {
			return
		}
	}
}

// text returns optional text.
func (r record) text(name string) string {
	value := r.get(name)
	text, ok := value.Text()
	if !ok && value != "" {
		r.wrong(name, value, "text in double quotes")
	}
	return text
}

// name returns text that must be there.
func (r record) name(name string) string {
	value := r.get(name)
	text, _ := value.Text()
	if text == "" {
		r.wrong(name, value, "a name in text")
	}
	return text
}

// number returns a number that must be there, from least to most.
func (r record) number(name string, least, most float64) float64 {
	value := r.get(name)
	number, ok := value.Number()
	if !ok || number < least || number > most {
		r.wrong(name, value, fmt.Sprintf("a number from %s to %s", jsondoc.Number(least), jsondoc.Number(most)))
		return least
	}
	return number
}

// whole returns a whole number that must be there.
func (r record) whole(name string, least int) int {
	value := r.get(name)
	number, ok := value.Number()
	if !ok || number != math.Trunc(number) || number < float64(least) || number > largest {
		r.wrong(name, value, fmt.Sprintf("a whole number from %d to %d", least, largest))
		return least
	}
	return int(number)
}

// wholeOr returns an optional whole number.
func (r record) wholeOr(name string, least, absent int) int {
	if !r.has(name) {
		return absent
	}
	return r.whole(name, least)
}

// flag returns an optional flag.
func (r record) flag(name string, absent bool) bool {
	value := r.get(name)
	switch strings.ToLower(strings.Trim(string(value), `" `)) {
	case "":
		return absent
	case "true", "1", "yes":
		return true
	case "false", "0", "no":
		return false
	}
	r.wrong(name, value, "true or false")
	return absent
}
