package check

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestIgnoringARule(t *testing.T) {
	faulty := func(id string, ignore any) fixture.Layer {
		return sound(id, fields{"pivot": fields{"x": 99, "y": 0}, "ignore": ignore})
	}
	assert.Equal(t, "b", only(t, inGrid(t, faulty("a", []string{"pivot-outside"}), faulty("b", []string{"cut-off"})), "pivot-outside").Clip)
	assert.Empty(t, onDisk(t, fixture.Atlas("cat", faulty("a", nil)), Options{Ignore: []string{"pivot-outside"}}))
	assert.Empty(t, inGrid(t, plain("fx", 8, 257, fields{"ignore": []string{"webgl2-limit"}})), "a rule for its image")
}

func TestBadIgnore(t *testing.T) {
	only(t, inGrid(t, sound("fx", fields{"ignore": []string{"cutoff"}})), "bad-ignore", `no rule "cutoff"`, "cut-off")
	only(t, inGrid(t, sound("fx", fields{"ignore": "cut-off"})), "bad-ignore", "not a list")
	assert.Empty(t, inGrid(t, sound("fx", fields{"ignore": Optional()})))
}

func TestAFailedLoadCannotBeIgnored(t *testing.T) {
	files := fixture.Atlas("cat", sound("fx", fields{"ignore": []string{"load"}}))
	delete(files, "cat/fx.png")
	assert.Equal(t, []string{"load", "bad-ignore"}, ruleNames(onDisk(t, files, Options{Ignore: []string{"load"}})))
}
