package panel

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// printable composes accents, which macOS file names keep apart, and blanks
// control characters.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, norm.NFC.String(text))
}

// Width returns the width of one line of text.
func (u *UI) Width(text string, f Font) (width float32) {
	for _, r := range printable(text) {
		width += u.glyphs.advance(f, r)
	}
	return width
}

// fitting returns the length of the longest start of text within width.
func (u *UI) fitting(text string, f Font, width float32) int {
	for i, r := range text {
		width -= u.glyphs.advance(f, r)
		if width < -0.01 {
			return i
		}
	}
	return len(text)
}

// Text paints one line, centred in r's height. What does not fit gives way to
// an ellipsis.
func (u *UI) Text(r Rect, text string, f Font, c Color, align Align) {
	if !u.drawing || !u.Visible(r) {
		return
	}
	text = printable(text)
	if u.fitting(text, f, r.W) < len(text) {
		text = strings.TrimSpace(text[:u.fitting(text, f, r.W-u.Width("…", f))]) + "…"
	}
	const capHeight = 0.72
	pen := round((r.X + (r.W-u.Width(text, f))*float32(align)) * u.Scale)
	baseline := round((r.Y + (r.H+capHeight*fontSizes[f])/2) * u.Scale)
	for _, letter := range text {
		whole, fraction := math.Modf(float64(pen))
		u.glyph(glyphKey{font: f, r: letter, phase: uint8(max(fraction, 0) * phases)}, float32(whole), baseline, c)
		pen += u.glyphs.advance(f, letter) * u.Scale
	}
}

// Name paints a name as Text does, but cuts a long one in the middle, since
// names tend to differ at their ends.
func (u *UI) Name(r Rect, name string, f Font, c Color) {
	const ending = 6
	if letters := []rune(printable(name)); len(letters) > 2*ending && u.Width(name, f) > r.W {
		start, end := string(letters[:len(letters)-ending]), "…"+string(letters[len(letters)-ending:])
		name = start[:u.fitting(start, f, r.W-u.Width(end, f))] + end
	}
	u.Text(r, name, f, c, Start)
}

// ending returns as much of the end of text as fits.
func (u *UI) ending(text string, f Font, width float32) string {
	if text = printable(text); u.Width(text, f) <= width {
		return text
	}
	letters := []rune(text)
	slices.Reverse(letters)
	kept := u.fitting(string(letters), f, width-u.Width("…", f))
	return "…" + text[len(text)-kept:]
}

// Wrap breaks text into at most that many lines of a width, at spaces where it
// can. The last line takes all that is left, for [UI.Text] to cut short.
func (u *UI) Wrap(text string, f Font, width float32, most int) (lines []string) {
	for paragraph := range strings.Lines(text) {
		if len(lines) == most {
			lines[most-1] += " …"
			break
		}
		for rest := strings.TrimSpace(printable(paragraph)); rest != ""; {
			n := u.fitting(rest, f, width)
			if space := strings.LastIndexByte(rest[:min(n+1, len(rest))], ' '); n < len(rest) && space > 0 {
				n = space
			} else if n == 0 {
				_, n = utf8.DecodeRuneInString(rest)
			}
			if len(lines) == most-1 {
				n = len(rest)
			}
			lines, rest = append(lines, rest[:n]), strings.TrimSpace(rest[n:])
		}
	}
	return lines
}

// Lines paints the result of [UI.Wrap], cutting its room off the top of r.
func (u *UI) Lines(r *Rect, lines []string, f Font, c Color, align Align) {
	for _, line := range lines {
		u.Text(r.Top(LineHeight), line, f, c, align)
	}
}
