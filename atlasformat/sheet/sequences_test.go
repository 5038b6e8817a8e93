package sheet

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNumberedSpritesPlayTogetherOrSaySo(t *testing.T) {
	// Each sprite is "name width". The clips are spelled by their frames' places.
	for sprites, want := range map[string]string{
		"a1 20,a2 21,a3 20":                      "a:012",
		"a1 20,a2 30,a3 20":                      "a:012",
		"a1 20,a2 20,a3 30":                      "a:012",
		"a1 20,a2 20,a3 20,a4 30":                "a:0123",
		"a1 20,a2 90,a3 20":                      "a:012",
		"a1 20,a2 30,a3 20,a4 30,a5 20":          "a:01234",
		"a1 4,a2 12,a3 20,a4 28":                 "a:0123",
		"tile_1 20,tile_2 30":                    "",
		"a_000.png 10,a_001.png 15,a_002.png 28": "a:012",
		"a_000.png 10,a_001.png 15,a_002.png 90": "",
		"a0000 4,a0001 90,a0007 9":               "a:012",
		"a1 20,a2 0,a3 20":                       "a:012",

		"hit10000 4,hit10001 4,hit20000 4,hit20001 4,hit0000 4,hit0001 4": "hit1:01 hit2:23 hit:45",
		"b1.png 4,b2.PNG 4,b3.png 4,b4.tga 4":                             "b:0123",
		"b1.tga 4,b2.png 4,b3.png 4":                                      "b:012",
		"b1.png 4,b2.png 4,b1.jpg 4,b3.mask 4":                            "b:01",
		"b1.png 4,b2.png 4,b1.jpg 4,b2.jpg 4":                             "b:01 b#2:23",
		"b1.png 4,b2.png 4,b3.tga 4,b4.tga 4":                             "b:0123",

		"hit10000 4,hit20000 4":         "",
		"f_00000 4,f_00001 4":           "f:01",
		"f09999 4,f10000 4,f10001 4":    "f:012",
		"#0000 4,#0001 4":               "#:01",
		"a 4,a 4,a 4,take#1 4,take#2 4": "take#:34",
	} {
		text := "<TextureAtlas>"
		for i, sprite := range strings.Split(sprites, ",") {
			name, width, _ := strings.Cut(sprite, " ")
			text += fmt.Sprintf(`<SubTexture name="%s" x="%d" y="0" width="%s" height="4"/>`, name, i, width)
		}
		s := mustParse(t, text+"</TextureAtlas>")
		var got []string
		sequences, _ := s.sequences()
		for i, clip := range s.Clips(0)[:len(sequences)] {
			got = append(got, clip.ID+":"+strings.Trim(strings.ReplaceAll(fmt.Sprint(sequences[i].Sprites), " ", ""), "[]"))
		}
		assert.Equal(t, want, strings.Join(got, " "), sprites)
	}
}

func TestASequenceKeepsTheFramesThatAnAnimationBorrows(t *testing.T) {
	s := row("r_1", "r_2", "r_3", "r_4")
	s.Animations = []Animation{{Name: "go", Sprites: []int{1}}}
	clip := s.Clips(0)[1]
	assert.Equal(t, "r", clip.ID)
	assert.Equal(t, []int{0, 1, 2, 3}, order(clip))
}

func TestASymbolDoesNotTakeAnothersPivot(t *testing.T) {
	const cell = `x="0" y="0" width="4" height="4"`
	s := mustParse(t, `<TextureAtlas><SubTexture name="a 10000" `+cell+` pivotX="1" pivotY="2"/>
		<SubTexture name="a 10001" `+cell+`/><SubTexture name="a 20000" `+cell+`/></TextureAtlas>`)
	assert.Equal(t, &point{X: 0.25, Y: 0.5}, s.Sprites[1].Pivot)
	assert.Nil(t, s.Sprites[2].Pivot)
}
