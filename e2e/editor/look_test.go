package editor

import (
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/browser"
)

var screenshots = flag.String("screenshots", "", "a `folder` to save pictures of the editor in")

func TestLightAndDarkAtBothWidths(t *testing.T) {
	u := open(t)
	u.do(chromedp.EmulateViewport(1280, 800))
	u.screenshot("empty")
	u.typeIn(option("MaxHeight"), "800")
	u.typeIn(option("MaxWidth"), "800")
	u.choose(sampleFrames(t)...)
	u.click(row(2))
	u.hover("#picture")
	for _, device := range []string{"desktop", "phone"} {
		if device == "phone" {
			u.usePhone()
		}
		for scheme, surface := range map[string]string{"light": "rgb(255, 255, 255)", "dark": "rgb(25, 28, 34)"} {
			u.prefer(scheme)
			assert.Equal(t, surface, u.get("body", `computedStyleMap().get("background-color")`))
			for _, selector := range []string{"html", "#preview", "#options"} {
				assert.Equal(t, u.get(selector, "clientWidth"), u.get(selector, "scrollWidth"), "%s scrolls sideways on a %s", selector, device)
			}
			u.screenshot(device + "-" + scheme)
		}
	}
}

func TestASmallPhoneHidesNothingThatMatters(t *testing.T) {
	u := open(t)
	lineUp(u)
	u.choose(writePNG(t, filepath.Join(t.TempDir(), strings.Repeat("explosion_", 9)+"0042.png"), sprite(4, 5, 5)))
	u.do(chromedp.EmulateViewport(375, 667, chromedp.EmulateMobile, chromedp.EmulateTouch))
	edge := func(selector, side string) float64 {
		return browser.Eval[float64](t, u.tab, fmt.Sprintf(`document.querySelector(%q).getBoundingClientRect().%s`, selector, side))
	}
	u.click(row(3))
	assert.InDelta(t, edge(row(3)+" span", "left"), edge(row(3)+" b", "left"), 1, "a long name keeps its start")
	assert.Equal(t, "ion_0042", u.text(row(3)+" b + b"))
	assert.LessOrEqual(t, edge(row(3)+" b + b", "right"), edge(row(3), "right"), "and its end")

	u.typeIn("#x", "-5")
	require.NotEmpty(t, u.text("#refusal p"))
	u.middle("header")
	assert.GreaterOrEqual(t, edge("#refusal", "top"), edge("#preview", "bottom"), "it covers nothing of the atlas")
	assert.LessOrEqual(t, edge("#refusal", "bottom"), edge("#panel", "top"))
	u.screenshot("small-phone")
	u.click("#undo")
	for _, sprite := range []int{0, 1} {
		u.click(row(sprite))
		u.pick("#page", "N")
	}
	assert.Equal(t, "3", u.get("#tabs", "children.length"))
	assert.Equal(t, u.get("#tabs", "clientWidth"), u.get("#tabs", "scrollWidth"), "three tabs fit")
	u.screenshot("small-phone-tabs")
	u.click("#undo")
	u.click("#undo")

	u.typeIn(option("MaxWidth"), "70")
	assert.Contains(t, u.text("#notice p"), "moved")
	assert.GreaterOrEqual(t, edge("#notice", "top"), 0.0, "it follows the scrolling")
}

func (u user) screenshot(name string) {
	if *screenshots != "" {
		data, err := chromedp.Run(u.tab, chromedp.FullScreenshot(100))
		require.NoError(u, err)
		writeFile(u.T, filepath.Join(*screenshots, name+".png"), data)
	}
}

// sampleFrames writes a few frames of each sample effect as loose sprites.
func sampleFrames(t *testing.T) (files []string) {
	const root = "../../data/vfx/atlas"
	dir := t.TempDir()
	for _, category := range []string{"body", "impact", "muzzle", "persistent"} {
		data, err := os.ReadFile(filepath.Join(root, category+".manifest.json"))
		require.NoError(t, err)
		manifest, err := atlasformat.Parse(data)
		require.NoError(t, err)
		for _, layer := range manifest.Layers {
			f, err := os.Open(filepath.Join(root, category, layer.ComponentID+".png"))
			require.NoError(t, err)
			m, err := png.Decode(f)
			f.Close()
			require.NoError(t, err)
			if grid, ok := m.(*image.NRGBA); ok { // the others are opaque
				for _, i := range []int{1, 3, 6, 9} {
					tile := image.Rect(0, 0, layer.TileSize, layer.TileSize).Add(image.Pt(i%layer.GridCols, i/layer.GridCols).Mul(layer.TileSize))
					if i < layer.FrameCount {
						files = append(files, writePNG(t, filepath.Join(dir, fmt.Sprintf("%s_%02d.png", layer.ComponentID, i)), grid.SubImage(tile)))
					}
				}
			}
		}
	}
	return files
}
