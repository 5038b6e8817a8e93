package setting

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Value reads and writes one field as text. A field that is zero is off, and its text is empty.
type Value struct {
	Kind
	set  func(string) error
	text func() string
}

// Kind is what a front end must know to offer an option.
type Kind struct {
	None    string   // the word that turns it off, if it has one
	Choices []string // every word that it takes, if it is a choice
	List    bool     // whether it takes several of them, with commas between
	Switch  bool     // whether it is only on or off
}

// The words for a switch.
const (
	On  = "true"
	Off = "off"
)

// Parsed is a field that parse reads, and that [fmt.Sprint] writes.
func Parsed[V comparable](field *V, none string, parse func(string) (V, error)) Value {
	var zero V
	return Custom(Kind{None: none}, func(text string) (err error) {
		value := zero
		if text != "" && !strings.EqualFold(text, none) {
			value, err = parse(text)
		}
		if err == nil {
			*field = value
		}
		return err
	}, func() string {
		if *field == zero {
			return ""
		}
		return fmt.Sprint(*field)
	})
}

// Custom is a field that [Parsed] does not suit, such as a list.
func Custom(kind Kind, set func(string) error, text func() string) Value {
	return Value{kind, set, text}
}

// Switch is on or off.
func Switch(field *bool) Value {
	v := Parsed(field, Off, func(text string) (bool, error) {
		on, err := strconv.ParseBool(text)
		if err != nil {
			return false, fmt.Errorf("%q is no setting of a switch; give true or false", text)
		}
		return on, nil
	})
	v.Switch = true
	return v
}

// Choice is one of some words, in any case and with or without hyphens. If none is not
// empty, it is the first choice, and stands for the empty string.
func Choice[S ~string](field *S, none string, words ...S) Value {
	var choices []string
	if none != "" {
		choices = append(choices, none)
	}
	for _, word := range words {
		choices = append(choices, string(word))
	}
	plain := func(word string) string { return strings.ReplaceAll(word, "-", "") }
	v := Parsed(field, none, func(text string) (S, error) {
		i := slices.IndexFunc(words, func(word S) bool { return strings.EqualFold(plain(string(word)), plain(text)) })
		if i < 0 {
			return "", fmt.Errorf("%q is not a choice; choose from %q", text, choices)
		}
		return words[i], nil
	})
	v.Choices = choices
	return v
}

// Count is a whole number from 1 to most, or the word none.
func Count(field *int, none string, most int) Value {
	return Parsed(field, none, func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 || n > most {
			return 0, fmt.Errorf("%q is no count; give a whole number from 1 to %d, or %q", text, most, none)
		}
		return n, nil
	})
}

// Number reads a finite number, with a decimal point or comma, and with or without its unit.
func Number(text, unit string) (n float64, ok bool) {
	text = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), unit)
	n, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	return n, err == nil && !math.IsNaN(n) && !math.IsInf(n, 0)
}
