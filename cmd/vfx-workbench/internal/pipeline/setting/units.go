package setting

import (
	"fmt"
	"image"
	"strconv"
	"strings"
	"unicode"
)

// Formatted is [Parsed] for a field that format writes.
func Formatted[V comparable](field *V, parse func(string) (V, error), format func(V) string) Value {
	v := Parsed(field, "", parse)
	v.text = func() string {
		if *field == *new(V) {
			return ""
		}
		return format(*field)
	}
	return v
}

var memoryUnits = map[string]float64{
	"": 1, "b": 1, "bytes": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9,
	"k": 1 << 10, "kib": 1 << 10, "m": 1 << 20, "mib": 1 << 20, "g": 1 << 30, "gib": 1 << 30,
}

// Memory is an amount of it in bytes.
func Memory(field *int64) Value { return Formatted(field, ParseMemory, MemoryText) }

// MemoryText is what ParseMemory would take for exactly that many bytes.
func MemoryText(bytes int64) string {
	if bytes%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%d bytes", bytes)
}

// ParseMemory reads bytes, or a number and its unit.
func ParseMemory(text string) (int64, error) {
	number := strings.TrimRightFunc(text, unicode.IsLetter)
	n, ok := Number(number, "")
	n *= memoryUnits[strings.ToLower(text[len(number):])]
	if !ok || n < 1 || n > 1<<62 {
		return 0, fmt.Errorf("%q is no amount of memory; give one such as 64MiB", text)
	}
	return int64(n), nil
}

// Size is a width and a height in pixels.
func Size(field *image.Point) Value {
	return Formatted(field, ParseSize, func(size image.Point) string {
		if size.X == size.Y {
			return strconv.Itoa(size.X)
		}
		return fmt.Sprintf("%dx%d", size.X, size.Y)
	})
}

// ParseSize reads "WxH", or one number for both.
func ParseSize(text string) (image.Point, error) {
	width, height, both := strings.Cut(strings.ToLower(text), "x")
	if !both {
		height = width
	}
	w, widthErr := strconv.Atoi(width)
	h, heightErr := strconv.Atoi(height)
	if widthErr != nil || heightErr != nil || min(w, h) < 1 {
		return image.Point{}, fmt.Errorf("%q is no size; give pixels, such as 2048 or 2048x1024", text)
	}
	return image.Pt(w, h), nil
}
