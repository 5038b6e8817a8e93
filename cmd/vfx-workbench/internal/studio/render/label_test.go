package render

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/image/font/basicfont"
)

func TestLongLabelsKeepTheirEnds(t *testing.T) {
	const fiveLetters = 5 * 7
	assert.Equal(t, "fx/a1", ending(basicfont.Face7x13, "fx/a1", fiveLetters))
	assert.Equal(t, "…lk12", ending(basicfont.Face7x13, "robot/walk12", fiveLetters))
}
