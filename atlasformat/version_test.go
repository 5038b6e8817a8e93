package atlasformat

import (
	"image"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const shipped = `{"version": 2, "category": "fx", "format": "png-packed", "linearBlocks": true,
"pages": [{"file": "0.png", "width": 64, "height": 64, "codecs": {"bc7": "0.a.ktx2", "astc": "0.b.ktx2", "later": "0.c.ktx2"}},
 {"file": "1.png", "width": 64, "height": 64, "codecs": {"bc7": "1.a.ktx2", "astc": "1.b.ktx2"}}],
"layers": [{"componentId": "a", "loopMode": "loop", "width": 10, "height": 8, "texelSize": {"x": 3.3333, "y": 2},
 "frames": [{"page": 1, "x": 4, "y": 0, "w": 2, "h": 3, "offsetX": 1, "offsetY": 1}]}]}
`

func reparse(t *testing.T, m *Manifest) string {
	t.Helper()
	data, err := m.Marshal()
	require.NoError(t, err)
	_, err = Parse(data)
	require.NoError(t, err)
	return string(data)
}

func TestVersion2IsReadAndWrittenBack(t *testing.T) {
	m, err := Parse([]byte(shipped))
	require.NoError(t, err)
	assert.NoError(t, compileSchema(t).Validate(decodeJSON(t, shipped)))
	assert.Equal(t, []Codec{BC7, ASTC}, m.Codecs())
	assert.Equal(t, "1.b.ktx2", m.Pages[1].Codecs.File(ASTC))
	assert.True(t, m.LinearBlocks)
	assert.Nil(t, m.Layers[0].Extra("texelSize"))
	clip := m.Clips()[0]
	assert.True(t, clip.Scaled())
	assert.Equal(t, image.Pt(3, 4), clip.Texels())
	quad := clip.Quad(clip.Frames[0], 1, 1)
	assert.InDeltaSlice(t, []float64{5, 4, 6, 3}, []float64{quad[3].X, quad[3].Y, quad[3].U, quad[3].V}, 1e-3)
	text := reparse(t, m)
	assert.Equal(t, shipped, text)
}

func TestCodecsThatNoLinearRendererMayConvertStaySo(t *testing.T) {
	m, err := Parse([]byte(shipped))
	require.NoError(t, err)
	assert.Empty(t, m.ConvertibleCodecs(), "they are made for it")
	m.LinearBlocks, m.SRGBOnly = false, []Codec{BC3, ASTC}
	text := reparse(t, m)
	assert.Contains(t, text, `"version": 2`)
	assert.Equal(t, 2, strings.Count(text, `"srgbOnly": ["astc"]`), text)
	assert.NoError(t, compileSchema(t).Validate(decodeJSON(t, text)))
	_, err = Parse([]byte(strings.ReplaceAll(text, `["astc"]`, `[3]`)))
	assert.ErrorContains(t, err, "codecs.srgbOnly is 3; it must be a list of codecs")
	m, err = Parse([]byte(strings.ReplaceAll(text, `["astc"]`, `["ASTC", "etc2"]`)))
	require.NoError(t, err)
	assert.Equal(t, []Codec{BC7}, m.ConvertibleCodecs())
	m.SRGBOnly = nil
	assert.NotContains(t, reparse(t, m), "srgbOnly")
}

func TestAManifestThatUsesNothingNewIsVersion1(t *testing.T) {
	m, err := Parse([]byte(shipped))
	require.NoError(t, err)
	m.Pages[0].Codecs, m.Pages[1].Codecs, m.Layers[0].TexelSize = CodecFiles{}, CodecFiles{}, Point{}
	text := reparse(t, m)
	assert.Contains(t, text, `"version": 1`)
	assert.NotRegexp(t, "codecs|linearBlocks|texelSize", text)
}

func TestVersion1KeepsTheNewNamesForItsUser(t *testing.T) {
	own := strings.NewReplacer(`"version": 2`, `"version": 1`, "texelSize", "texel_size").Replace(shipped)
	m, err := Parse([]byte(own))
	require.NoError(t, err)
	assert.Empty(t, m.Codecs())
	assert.False(t, m.LinearBlocks || m.Clips()[0].Scaled())
	assert.JSONEq(t, `{"x": 3.3333, "y": 2}`, string(m.Layers[0].Extra("texel_size")))
	text := reparse(t, m)
	assert.Equal(t, own, text)

	m.Layers[0].TexelSize = Point{2, 2}
	_, err = m.Marshal()
	for _, field := range []string{`"linearBlocks" is a field of your own`, `pages[1]."codecs" is`, `layers[0] "a": "texel_size" is`} {
		assert.ErrorContains(t, err, field)
	}
}

func TestVersion2Faults(t *testing.T) {
	for _, c := range [][3]string{
		{`"bc7": "1.a.ktx2", `, ``, `pages[1].codecs has no "bc7"`},
		{`"0.a.ktx2"`, `"../0.ktx2"`, `pages[0].codecs.bc7 is "../0.ktx2"; it must be a path below`},
		{`"0.a.ktx2"`, `7`, `pages[0].codecs.bc7 is 7`},
		{`"width": 64`, `"width": 60`, `multiples of 64, not 60x64`},
		{`"y": 2}`, `"y": 0.5}`, `texelSize is 3.3333 by 0.5`},
		{`"y": 2}`, `"y": 1e300}`, `each must be from 1 to that side of the canvas`},
		{`"offsetX": 1`, `"offsetX": 2`, `past the edge of the 3x4 canvas`},
		{`"linearBlocks": true`, `"linearBlocks": 3`, `linearBlocks is 3`},
	} {
		_, err := Parse([]byte(strings.Replace(shipped, c[0], c[1], 1)))
		assert.ErrorContains(t, err, c[2])
	}
}

const bright = `{"version": 3, "category": "fx", "format": "png-packed",
"pages": [{"file": "0.png", "width": 64, "height": 64}],
"layers": [{"componentId": "a", "loopMode": "loop", "width": 10, "height": 8, "pivot": {"x": 0, "y": 0}, "texelSize": {"x": 4, "y": 4},
 "texelOrigin": {"x": -3, "y": -1}, "peak": 16, "ship": {"quality": 38, "minScale": 0.5, "why": "the boss"},
 "frames": [{"page": 0, "x": 4, "y": 0, "w": 2, "h": 2, "offsetX": 2, "offsetY": 1}]}]}
`

func TestVersion3IsReadAndWrittenBack(t *testing.T) {
	m, err := Parse([]byte(bright))
	require.NoError(t, err)
	assert.NoError(t, compileSchema(t).Validate(decodeJSON(t, bright)))
	clip := m.Clips()[0]
	assert.Equal(t, []any{16.0, Ship{38, 0.5}, image.Pt(4, 3)}, []any{clip.Peak, m.Layers[0].Ship, clip.Texels()})
	assert.Equal(t, Corner{5, 3, 4, 0}, clip.Quad(clip.Frames[0], 1, 1)[0])
	assert.Equal(t, bright, reparse(t, m))

	l := &m.Layers[0]
	l.Peak, l.Ship, l.TexelOrigin, l.Frames[0] = 1, Ship{}, Point{}, Frame{W: 1, H: 1}
	assert.Contains(t, reparse(t, m), `"version": 2`)
	assert.NotRegexp(t, "peak|ship|texelOrigin", reparse(t, m))
}

func TestVersion2KeepsTheNewNamesForItsUser(t *testing.T) {
	own := strings.Replace(shipped, `"width": 10,`, `"peak": "Everest", "width": 10,`, 1)
	m, err := Parse([]byte(own))
	require.NoError(t, err)
	assert.Equal(t, own, reparse(t, m))
	m.Layers[0].Ship.Quality = 40
	_, err = m.Marshal()
	assert.ErrorContains(t, err, `layers[0] "a": "peak" is a field of your own`)
}

func TestVersion3Faults(t *testing.T) {
	for _, c := range [][3]string{
		{`"peak": 16`, `"peak": 0.5`, `peak is 0.5; give how many times brighter`},
		{`"peak": 16`, `"peak": 65`, `from 1 to 64`},
		{`"quality": 38`, `"quality": 0`, `ship.quality is 0`},
		{`"minScale": 0.5`, `"minScale": 2`, `ship.minScale is 2`},
		{`{"quality": 38, "minScale": 0.5, "why": "the boss"}`, `38`, `ship is 38`},
		{`"x": -3`, `"x": -4`, `texelOrigin is -4, -1`},
		{`"x": -3`, `"x": 1`, `texelOrigin is 1, -1`},
	} {
		_, err := Parse([]byte(strings.Replace(bright, c[0], c[1], 1)))
		assert.ErrorContains(t, err, c[2])
	}
}
