package sheet

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestStarlingFloatsTrimAndPivots(t *testing.T) {
	s := mustParse(t, `<TextureAtlas>
		<SubTexture name="a0" x="1.4" y="-0" width="2.4" height="3.0" frameX="-0" frameY="-1.0" frameWidth="4" frameHeight="8" pivotX="1" pivotY="8"/>
		<SubTexture name="a1" x="0" y="0" width="2" height="4" frameX="-5" frameY="-5" frameWidth="0" frameHeight="9"/>
		<SubTexture name="b1" x="0" y="0" width="2" height="4" frameX="-5"/>
	</TextureAtlas>`)
	assert.Equal(t, []Sprite{
		{Name: "a0", Frame: frame{X: 1, W: 3, H: 3, OffsetY: 1}, Width: 4, Height: 8, Pivot: &point{X: 0.25, Y: 1}},
		{Name: "a1", Frame: frame{W: 2, H: 4}, Width: 2, Height: 4, Pivot: &point{X: 0.5, Y: 2}},
		{Name: "b1", Frame: frame{W: 2, H: 4}, Width: 2, Height: 4},
	}, s.Sprites)
	refused(t, "<TextureAtlas>\n"+`<SubTexture name="a" x="NaN" y="0" width="-1" height="1"/></TextureAtlas>`, `line 2: x is "NaN"`, `width is "-1"`)
}

func TestFlipsAreRefused(t *testing.T) {
	const start = `<TextureAtlas><SubTexture name="a" x="0" y="0" width="4" height="4" `
	mustParse(t, start+`flipX="false" flipY=""/></TextureAtlas>`)
	refused(t, start+`flipX="true"/></TextureAtlas>`, "flipX and flipY cannot be applied")
	refused(t, start+`flipY="1"/></TextureAtlas>`, "flipX and flipY cannot be applied")
}
