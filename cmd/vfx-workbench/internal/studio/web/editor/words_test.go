package editor

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOptionsThatMoveHandPlacedSpritesSaySo(t *testing.T) {
	s := twoSquares(t)
	assert.Empty(t, accepted(t, s, options(`{"MaxWidth": 10}`), options(`{"MaxWidth": 500}`)).Notice, "an automatic layout moves freely")
	placed := accepted(t, s, Request{Op: "move", Sprite: small, X: 200, Y: 100}, Request{Op: "move", Sprite: large, X: 100, Y: 100}).View.Sprites
	for change, notice := range map[string]string{
		`{"MaxWidth": 300}`: "",
		`{"MaxWidth": 150}`: `1 sprite, "c", moved to fit these options. Undo puts it back.`,
		`{"MaxHeight": 50}`: `2 sprites moved to fit these options, "a b" among them. Undo puts them back.`,
	} {
		assert.Equal(t, notice, accepted(t, s, options(change)).Notice)
		assert.Equal(t, placed, accepted(t, s, Request{Op: "undo"}).View.Sprites)
	}
}

func TestADroppedLayoutAndAnIdleOrderAreExplained(t *testing.T) {
	byHand, up := Request{Op: "move", Sprite: small, X: 40, Y: 40}, Request{Op: "shift", Sprite: small, Index: -1}
	inOrder := options(`{"ListOrder": true}`)
	for notice, steps := range map[string][]Request{
		"^Your hand layout was dropped.*Undo": {byHand, {Op: "preset", Name: "exact"}},
		"^Your hand layout was dropped":       {byHand, options(`{"Padding": 2}`)},
		"^The format is now kurot":            {{Op: "remove", Sprite: large}, {Op: "preset", Name: "kurot"}},
		"^This preset clears the colour":      {{Op: "preset", Name: "tight"}},
		"manual.*Auto-pack places":            {byHand, inOrder},
		"manual.*Turn on":                     {byHand, up},
		"until you turn on":                   {up},
		"^$":                                  {inOrder, up},
	} {
		assert.Regexp(t, notice, accepted(t, twoSquares(t), steps...).Notice)
	}
}

func TestAdviceCanBeFollowedInThePage(t *testing.T) {
	add := func(name string) Request { return Request{Op: "add", Sources: []Source{square(t, name, 6)}} }
	kurot, download := options(`{"Format": "kurot"}`), Request{Op: "download", Name: "zip"}
	for advice, steps := range map[string][]Request{
		`"c" is rotated, which kurot cannot say; turn that sprite back with Rotate in its panel, or choose another format`: {kurot, {Op: "rotate", Sprite: small}, download},

		"; raise the maximum page size or choose another format":              {kurot, {Op: "toPage", Sprite: small, Page: 1}, download},
		"; select it and press Rename":                                        {{Op: "preset", Name: "kurot"}},
		"; choose another format, or select it and press Rename":              {add("x\ty.png"), options(`{"Format": "xml"}`), download},
		"; undo the drop, make this choice first, then drop the folder again": {{Op: "remove", Sprite: large}, add("ui/x.png"), {Op: "preset", Name: "kurot"}},
	} {
		s, last := twoSquares(t), len(steps)-1
		accepted(t, s, steps[:last]...)
		refused := s.Handle(t.Context(), steps[last]).Refusal
		require.NotNil(t, refused, advice)
		assert.Contains(t, refused.Reason, advice)
		assert.NotContains(t, refused.Reason, "--")
	}
	view := accepted(t, New(), add("ui/x.png"), Request{Op: "undo"}, Request{Op: "preset", Name: "kurot"}, add("ui/x.png")).View
	assert.Equal(t, []string{"ui_x"}, names(view))
}

func TestAZIPIsToBeUnzipped(t *testing.T) {
	reply := accepted(t, New(), Request{Op: "add", Sources: []Source{{Name: "art.ZIP", Size: 1 << 30}}})
	assert.Equal(t, []Skipped{{"art.ZIP", "art.ZIP is an archive; unzip it, then add its images"}}, reply.Skipped)
}
