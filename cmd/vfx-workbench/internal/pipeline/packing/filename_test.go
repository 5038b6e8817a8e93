package packing

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryNameHasAFileOnEverySystem(t *testing.T) {
	long := strings.Repeat("é", 200)
	for sprite, want := range map[string][2]string{
		"ui/ok":      {"ui/ok.png", "ui/ok.png"},
		`ui\ok.png`:  {"ui/ok.png", "ui/ok.png"},
		"c:a":        {"c:a.png", "c_a.png"},
		`C:\a`:       {"C:_a.png", "C__a.png"},
		`\a\..\..\b`: {"_a_.._.._b.png", "_a_.._.._b.png"},
		"tab\t?":     {"tab_?.png", "tab__.png"},
		"a./Con":     {"a./Con.png", "a._/_Con.png"},
		long:         {long[:244] + ".png", long[:244] + ".png"},
	} {
		for i, system := range []string{"linux", "windows"} {
			got, _, err := fileName(sprite, system)
			assert.NoError(t, err)
			assert.Equal(t, want[i], got, system)
		}
	}
}
