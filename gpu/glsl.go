package gpu

import (
	"errors"
	"slices"
	"strings"
)

// checkSource names the mistakes in a material that drivers describe badly.
func checkSource(glsl string) error {
	switch code := withoutComments(glsl); {
	case strings.ContainsRune(glsl, 0):
		return errors.New("the material's source has zero bytes in it; save it as UTF-8")
	case strings.Contains(code, "#version"):
		return errors.New("the material has a #version line; remove it, since each platform needs its own")
	case !slices.Contains(words(code), "shade"):
		return errors.New("the material has no function shade; " + defineShade)
	}
	return nil
}

const defineShade = "define vec4 shade(Fragment f)"

// declaredUniforms lists the words of a source's uniform declarations, after their types.
func declaredUniforms(glsl string) (names []string) {
	for statement := range strings.SplitSeq(withoutComments(glsl), ";") {
		all := words(statement)
		if i := slices.Index(all, "uniform"); i >= 0 {
			names = append(names, all[min(i+2, len(all)):]...)
		}
	}
	return names
}

// declaredBlocks lists the names of a source's uniform blocks.
func declaredBlocks(glsl string) (names []string) {
	for before := range strings.SplitSeq(withoutComments(glsl), "{") {
		if all := words(before); len(all) >= 2 && all[len(all)-2] == "uniform" {
			names = append(names, all[len(all)-1])
		}
	}
	return names
}

func withoutComments(glsl string) string {
	var code strings.Builder
	for {
		before, rest, found := strings.Cut(glsl, "/")
		code.WriteString(before + " ")
		glsl = rest
		switch {
		case !found:
			return code.String()
		case strings.HasPrefix(rest, "/"):
			_, glsl, _ = strings.Cut(rest, "\n")
		case strings.HasPrefix(rest, "*"):
			_, glsl, _ = strings.Cut(rest[1:], "*/")
		}
	}
}

func words(code string) []string { return strings.FieldsFunc(code, isSeparator) }

func isSeparator(c rune) bool {
	return c != '_' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z')
}

// explain rewords a driver's log. Drivers start a message about line 7 with "0:7(3): ",
// "ERROR: 0:7: " or "0(7) : ".
func explain(log string) string {
	lines, located := strings.Split(strings.Trim(log, "\n\x00"), "\n"), false
	for i, line := range lines {
		place, message, _ := strings.Cut(strings.TrimPrefix(line, "ERROR: "), ": ")
		if numbers := words(place); len(numbers) > 1 && numbers[0] == "0" {
			lines[i], located = "line "+numbers[1]+": "+message, true
		}
	}
	if !located { // it failed to link
		lines = append(lines, defineShade+", and every function that it calls")
	}
	return strings.Join(lines, "\n")
}
