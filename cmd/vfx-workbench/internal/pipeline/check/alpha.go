package check

import (
	"math"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// alphaMode judges a layer of a manifest. Other sheets declare their alpha once, so each run of their
// sprites is judged together, at its last.
func alphaMode(c *clip) {
	i, at := c.index, c.inImage()
	first := i
	if c.layer == nil && len(c.clips) > 1 {
		if i+1 < len(c.clips) && c.clips[i+1].Alpha == c.Alpha {
			return
		}
		at.Clip = ""
		for first > 0 && c.clips[first-1].Alpha == c.Alpha {
			first--
		}
	}
	var t tally
	for _, clip := range c.clips[first : i+1] {
		for frame := range clip.Frames {
			t.add(clip.picture(frame))
		}
	}
	switch declared := c.Alpha == atlasformat.Premultiplied; {
	case !declared && t.looksPremultiplied():
		c.report(at, "the colour looks multiplied by alpha already, so soft edges will draw too dark; %s, or export with straight alpha", c.declare(atlasformat.Premultiplied))
	case declared && t.looksStraight() && !c.baked().Premultiplied: // art that says so itself may glow all over
		c.report(at, "the art is declared premultiplied but its colour does not fade with alpha, so edges will glow; %s, or export it premultiplied", c.declare(atlasformat.Straight))
	}
}

// declare says how this kind of atlas states its alpha mode.
func (c *checker) declare(mode atlasformat.Alpha) advice.Text {
	s, on := c.atlas.Sheet, mode == atlasformat.Premultiplied
	switch {
	case s == nil && catalog.IsBare(c.atlas):
		return advice.Textf("bake it with %s %s", setting.Alpha, mode)
	case s == nil && on:
		return advice.Textf("%s", setting.SetPremultiplied)
	case s == nil:
		return advice.Textf("%s", setting.SetStraight)
	}
	return advice.Textf(pageFlags[s.Format], on)
}

// pageFlags says where each format marks a premultiplied page.
var pageFlags = map[sheet.Format]string{
	sheet.JSON:          `set "premultiplied": %t in each of "pages"`,
	sheet.CSV:           `give each row a premultiplied column of %t`,
	sheet.XML:           `set premultiplied="%t" on each page element`,
	sheet.Kurot:         `set "premultiplied": %t beside "file"`,
	sheet.TexturePacker: `set "premultiplied": %t in "meta"`,
	sheet.Aseprite:      `set "premultiplied": %t in "meta"`,
	sheet.Phaser:        `set "premultiplied": %t in each of "textures"`,
	sheet.LibGDX:        `put the line "pma:%t" under each page's name`,
	sheet.Starling:      `set premultiplied="%t" on the TextureAtlas element`,
}

// tally describes the pixels of each alpha value.
type tally [256]group

type group struct {
	count, alpha, brightness int // sums
	over                     int // how many are brighter than multiplying could leave them
}

func (t *tally) add(p *picture) {
	const rounding = 1
	for _, v := range p.within(p.Rect) {
		g, top := &t[v.A], brightness(v)
		g.count++
		g.brightness += top
		if top > int(v.A)+rounding {
			g.over++
		}
	}
}

// between sums the pixels whose alpha is from low to high.
func (t *tally) between(low, high int) (sum group) {
	for a := low; a <= high; a++ {
		g := t[a]
		sum = group{sum.count + g.count, sum.alpha + a*g.count, sum.brightness + g.brightness, sum.over + g.over}
	}
	return sum
}

// mean returns the mean brightness, which is NaN for no pixels.
func (g group) mean() float64 { return float64(g.brightness) / float64(g.count) }

// enough is how many pixels it takes to tell anything.
const enough = 24

// halves splits the visible pixels at half of the highest alpha.
func (t *tally) halves() (thin, thick group) {
	top := math.MaxUint8
	for top > 0 && t[top].count == 0 {
		top--
	}
	return t.between(1, top/2), t.between(top/2+1, top)
}

// looksPremultiplied wants colour that never exceeds alpha. So far that is true
// of dark smoke and of shadows too, so it must also be there, and rise with alpha.
func (t *tally) looksPremultiplied() bool {
	thin, thick := t.halves()
	return thin.count >= enough && 500*t.between(0, 254).over <= t.between(1, 254).count &&
		5*thin.brightness >= thin.alpha && thin.mean() < 0.7*thick.mean()
}

// looksStraight wants colour that exceeds alpha. So far that is true of a
// premultiplied glow too, so it must also fail to fade, or fill the background.
func (t *tally) looksStraight() bool {
	thin, thick := t.halves()
	if background := t[0]; background.count >= enough && thick.count > 0 && 10*background.over > 9*background.count {
		return true
	}
	return thin.count >= enough && 3*thin.over > thin.count && thin.mean() > 0.5*thick.mean()
}
