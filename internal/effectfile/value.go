package effectfile

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// An error from this file goes on from a field's name.
func mustBe(v jsondoc.Value, format string, args ...any) error {
	return fmt.Errorf("is %s; it must be %s", v.Brief(), fmt.Sprintf(format, args...))
}

// read sets the field of an emitter.
func (f *Field) read(e *Emitter, v jsondoc.Value) (err error) {
	switch to := f.Of(e).(type) {
	case *string:
		*to, err = readText(v, f.Words)
	case *bool:
		*to, err = readFlag(v)
	case *float64:
		*to, err = f.Bounds.readNumber(v)
	case *int:
		var n float64
		n, err = f.Bounds.readNumber(v)
		*to = int(n)
		if err == nil && n != math.Trunc(n) {
			err = mustBe(v, "a whole number")
		}
	case *Range:
		*to, err = f.Bounds.readRange(v)
	case *Vector:
		*to, err = f.Bounds.readVector(v)
	case *color.NRGBA:
		*to, err = readColor(v)
	case *Curve:
		*to, err = readKeys(v, f.Bounds.readNumber, "[[0, 1], [1, 0]]")
	case *Gradient:
		*to, err = readKeys(v, readColor, `[[0, "#ffffff"], [1, "#ff4000"]]`)
	}
	return err
}

func readText(v jsondoc.Value, words []string) (string, error) {
	text, ok := v.Text()
	if words == nil && !ok {
		return "", mustBe(v, "text in double quotes")
	} else if words == nil {
		return text, nil
	}
	if i := slices.IndexFunc(words, func(word string) bool { return jsondoc.SameName(text, word) }); i >= 0 {
		return words[i], nil
	}
	return "", mustBe(v, `"%s"`, strings.Join(words, `" or "`))
}

func readFlag(v jsondoc.Value) (bool, error) {
	if set, ok := v.Flag(); ok {
		return set, nil
	}
	return false, mustBe(v, "true or false")
}

func (r Range) readNumber(v jsondoc.Value) (float64, error) {
	n, ok := v.Number()
	if !ok || n < r.Least || n > r.Most {
		return 0, mustBe(v, "a number from %s to %s", jsondoc.Number(r.Least), jsondoc.Number(r.Most))
	}
	return n, nil
}

func (r Range) readRange(v jsondoc.Value) (Range, error) {
	ends := []jsondoc.Value{v, v}
	if v.Len() == 2 {
		ends = slices.Collect(v.Items())
	} else if _, ok := v.Number(); !ok {
		return Range{}, mustBe(v, "a number, or two as [least, most]")
	}
	least, lowErr := r.readNumber(ends[0])
	most, highErr := r.readNumber(ends[1])
	if err := cmp.Or(lowErr, highErr); err != nil {
		return Range{}, err
	}
	if least > most {
		return Range{}, fmt.Errorf("goes from %s down to %s; put the least first", ends[0].Brief(), ends[1].Brief())
	}
	return Range{least, most}, nil
}

func (r Range) readVector(v jsondoc.Value) (Vector, error) {
	if !v.IsObject() {
		return Vector{}, mustBe(v, `an object such as {"x": 0, "y": -30}`)
	}
	var parts [3]float64
	var given [3]bool
	for name, value := range v.Members() {
		axis := slices.Index([]string{"x", "y", "z"}, strings.ToLower(strings.TrimSpace(name)))
		if axis < 0 || given[axis] {
			return Vector{}, fmt.Errorf("has %.40q where it may have x, y and z, once each; remove it", name)
		}
		n, err := r.readNumber(value)
		if err != nil && !value.Missing() {
			return Vector{}, fmt.Errorf("has a %s that %w", name, err)
		}
		parts[axis], given[axis] = n, true
	}
	return Vector{parts[0], parts[1], parts[2]}, nil
}

// ParseColor reads #rgb, #rgba, #rrggbb or #rrggbbaa.
func ParseColor(text string) (color.NRGBA, bool) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 3 || len(digits) == 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	b, err := hex.DecodeString(digits + "ff")
	if err != nil || len(b) != 4 && len(b) != 5 {
		return color.NRGBA{}, false
	}
	return color.NRGBA{b[0], b[1], b[2], b[3]}, true
}

func readColor(v jsondoc.Value) (color.NRGBA, error) {
	text, _ := v.Text()
	c, ok := ParseColor(text)
	if !ok {
		return c, mustBe(v, `a colour such as "#ff8000", or "#ff800080" with alpha`)
	}
	return c, nil
}

func readKeys[T any](v jsondoc.Value, read func(jsondoc.Value) (T, error), example string) (keys []Key[T], err error) {
	if !v.IsArray() {
		return nil, mustBe(v, "a list of [share of life, value], such as %s", example)
	}
	if v.Len() > MostKeys {
		return nil, fmt.Errorf("has %d keys, over the limit of %d; remove some", v.Len(), MostKeys)
	}
	for item := range v.Items() {
		if item.Len() != 2 {
			return nil, fmt.Errorf("has a key [%d] that %w", len(keys), mustBe(item, "[share of life, value], as in %s", example))
		}
		pair := slices.Collect(item.Items())
		at, err := Range{0, 1}.readNumber(pair[0])
		if err == nil && len(keys) > 0 && at < keys[len(keys)-1].At {
			err = errors.New("is less than the one before; put the keys in order")
		}
		if err != nil {
			return nil, fmt.Errorf("has a key [%d] whose share of life %w", len(keys), err)
		}
		value, err := read(pair[1])
		if err != nil {
			return nil, fmt.Errorf("has a key [%d] whose value %w", len(keys), err)
		}
		keys = append(keys, Key[T]{at, value})
	}
	return keys, nil
}

// ColorText is the reverse of ParseColor.
func ColorText(c color.NRGBA) string {
	if c.A == 0xff {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

// format returns a value of any field's kind as the file has it.
func format(value any) jsondoc.Value {
	switch v := value.(type) {
	case string:
		return jsondoc.String(v)
	case bool, int:
		return jsondoc.Value(fmt.Sprint(v))
	case float64:
		return jsondoc.Number(v)
	case Range:
		if v.Least == v.Most {
			return format(v.Least)
		}
		return formatList(v.Least, v.Most)
	case Vector:
		o := jsondoc.Edit("", jsondoc.Style{})
		for i, n := range []float64{v.X, v.Y, v.Z} {
			o.SetOptional("xyz"[i:i+1], jsondoc.Number(n), n == 0)
		}
		return o.Value()
	case color.NRGBA:
		return jsondoc.String(ColorText(v))
	case Key[float64]:
		return formatList(v.At, v.Value)
	case Key[color.NRGBA]:
		return formatList[any](v.At, v.Value)
	case Curve:
		return formatList(v...)
	case Gradient:
		return formatList(v...)
	}
	return ""
}

func formatList[T any](values ...T) jsondoc.Value {
	items := make([]jsondoc.Value, len(values))
	for i, v := range values {
		items[i] = format(v)
	}
	return jsondoc.List("", jsondoc.Style{}, items)
}
