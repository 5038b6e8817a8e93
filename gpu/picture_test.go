package gpu

import (
	"image"
	"image/color"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

const frameTime = 100 * time.Millisecond // of the fixtures

func TestFramesNeverBleed(t *testing.T) {
	withAndWithoutMipmaps(t, 96, func(t *testing.T, s *stage) {
		for _, tile := range []int{1, 3, 7, 16, 33, 65} {
			// Red among green, and red beside storage that was never written.
			ringed := tiles(3*tile, 3*tile, green)
			fill(ringed, image.Rect(tile, tile, 2*tile, 2*tile), red)
			texture := s.upload(load(t,
				fixture.Layer{ID: "ringed", Tile: tile, Cols: 3, Rows: 3, Image: ringed},
				fixture.Layer{ID: "small", Tile: tile, Cols: 2, Image: tiles(tile, tile, green, red)},
			))
			for id, frame := range map[string]time.Duration{"ringed": 4, "small": 1} {
				for _, scale := range []float32{0.05, 0.09, 0.17, 0.25, 0.4, 0.5, 0.77, 1, 1.3, 2, 8} {
					for _, rotation := range []float32{0, 0.6, math.Pi / 2} {
						// Each corner comes into view, however large the sprite.
						reach := max(20, scale*float32(tile)/2)
						var sprites []Sprite
						for _, at := range [][2]float32{{48.5, 48.5}, {40.3 - reach, 40.1 - reach}, {56.8 + reach, 56.6 + reach}} {
							sprite := scaled(clipOf(t, texture, id).Sprite(at[0], at[1]), scale, rotation)
							sprite.Age, sprite.Blend = frame*frameTime, atlasformat.BlendAdditive
							sprites = append(sprites, sprite)
						}
						require.Equal(t, red, brightest(s.picture(sprites...)), "%s, %d px, scale %v, rotation %v", id, tile, scale, rotation)
					}
				}
			}
		}
	})
}

func TestFramesNeverBleedFarAlongAPage(t *testing.T) {
	s := newStage(t, 64, Options{})
	const width = 2039 // no power of two, so coordinates round
	page := tiles(width, 3, green)
	clip := atlasformat.Clip{ID: "far", Width: 2, Height: 1, FPS: 10}
	for x := width - 200; x < width-3; x += 3 {
		clip.Frames = append(clip.Frames, atlasformat.Frame{X: x, Y: 1, W: 2, H: 1})
		fill(page, image.Rect(x, 1, x+2, 2), red)
	}
	sprite := scaled(s.clip(sheet(page, clip)).Sprite(8, 8), 8, 0.2)
	for frame := range clip.Frames {
		sprite.Age = time.Duration(frame) * frameTime
		require.Equal(t, red, brightest(s.picture(sprite)), "frame %d", frame)
	}
}

func TestWhiteKeepsNoDarkFringe(t *testing.T) {
	withAndWithoutMipmaps(t, 64, func(t *testing.T, s *stage) {
		clip := s.clip(load(t, still(tiles(4, 8, white, color.RGBA{}), nil)))
		for _, scale := range []float32{0.3, 3.7, 8} {
			sprite := scaled(clip.Sprite(32.3, 32.4), scale, 0.3)
			s.background = black
			require.NotZero(t, brightest(s.picture(sprite)).R)
			s.background = white
			require.Equal(t, tiles(64, 64, white).Pix, s.picture(sprite).Pix, "scale %v", scale)
		}
	})
}

func TestPremultipliedArtHasNoDarkFringeInLinearSpace(t *testing.T) {
	atlas := load(t, strip("exported", fields{"alpha": "premultiplied"}, color.RGBA{128, 128, 128, 128}), strip("straight", nil, color.RGBA{255, 255, 255, 128}))
	prepared, err := atlas.Prepare(loader.Preparation{Linear: true})
	require.NoError(t, err)
	require.Equal(t, prepared.Layers[1].Pixels, prepared.Layers[0].Pixels)
}

func TestPremultipliedArtIsNotMultipliedAgain(t *testing.T) {
	withAndWithoutMipmaps(t, 8, func(t *testing.T, s *stage) {
		s.background = slate
		half, glow := color.RGBA{100, 50, 0, 128}, color.RGBA{90, 0, 30, 0}
		texture := s.upload(load(t, strip("premultiplied", fields{"alpha": "premultiplied"}, half, glow), strip("straight", nil, half, glow)))
		for id, want := range map[string][]color.RGBA{
			"premultiplied": {{120, 80, 40, 255}, {130, 60, 110, 255}},
			"straight":      {{70, 55, 40, 255}, slate},
		} {
			for frame, colour := range want {
				sprite := scaled(clipOf(t, texture, id).Sprite(4.5, 4.5), 0.4, 0)
				sprite.Age = time.Duration(frame) * frameTime
				requireColor(t, colour, s.pixel(sprite), id, frame)
			}
		}
	})
}

// requireEveryFrame compares with straight alpha blended on the CPU.
func requireEveryFrame(t *testing.T, s *stage, atlas *loader.Atlas) {
	texture := s.upload(atlas)
	defer texture.Release()
	for i, model := range atlas.Clips {
		layer := &atlas.Layers[i]
		width, _ := layer.Size()
		for n, frame := range model.Frames {
			want := (*image.RGBA)(tiles(s.target.Width, s.target.Height, s.background))
			for y := range frame.H {
				for x := range frame.W {
					from, to := layer.Pixels[4*((frame.Y+y)*width+frame.X+x):], want.Pix[want.PixOffset(x+2, y+1):]
					keep := 255 - int(from[3])
					if model.Blend == atlasformat.BlendAdditive {
						keep = 255
					}
					for c := range 3 {
						to[c] = byte(min(255, (int(from[c])*int(from[3])+int(to[c])*keep+127)/255))
					}
				}
			}
			sprite := clipOf(t, texture, model.ID).Sprite(float32(model.Pivot.X+2), float32(model.Pivot.Y+1))
			sprite.Param = (float64(n) + 0.5) / float64(len(model.Frames))
			sprite.Age = time.Duration(sprite.Param * float64(model.Duration()))
			requireAlike(t, want, s.picture(sprite), 1, model.ID, n)
		}
	}
}

func TestFramesMatchTheCPU(t *testing.T) {
	withAndWithoutMipmaps(t, 24, func(t *testing.T, s *stage) {
		s.background = slate
		requireEveryFrame(t, s, load(t,
			fixture.Layer{ID: "loop", Tile: 13, Cols: 3, Rows: 2},
			fixture.Layer{ID: "oneshot", Tile: 20, Fields: fields{"loopMode": "oneshot", "blend": "additive"}},
			fixture.Layer{ID: "charge", Tile: 9, Rows: 2, Fields: fields{"loopMode": "parameterized", "filter": "nearest", "pivot": fields{"x": 1, "y": 8}}},
		))
	})
}

func TestRealFramesMatchTheCPU(t *testing.T) {
	atlases := realAtlases(t)
	s := newStage(t, 360, Options{})
	s.background = slate
	for _, atlas := range atlases {
		requireEveryFrame(t, s, atlas)
	}
}

// withoutBounds returns the same prepared pixels in layers built by hand.
func withoutBounds(t *testing.T, atlas *loader.Atlas, options Options) *loader.Atlas {
	prepared, err := atlas.Prepare(options.Preparation())
	require.NoError(t, err)
	bare := &loader.Atlas{Clips: prepared.Clips}
	for _, l := range prepared.Layers {
		bare.Layers = append(bare.Layers, loader.Layer{
			Index: l.Index, TileSize: l.TileSize, GridCols: l.GridCols, GridRows: l.GridRows,
			Pixels: l.Pixels, Prepared: l.Prepared, Mipmaps: l.Mipmaps,
		})
	}
	return bare
}

// blankEdge clears the pixels whose centres are within a tenth of a pixel of the
// canvas's edge, where the snapping of a turned quad decides if they are drawn.
func blankEdge(s Sprite, pictures ...*image.RGBA) {
	clip, scale := s.Clip.Model(), float64(s.ScaleX)
	sin, cos := math.Sincos(float64(s.Rotation))
	for i := 0; i < len(pictures[0].Pix); i += 4 {
		x, y := float64(i%pictures[0].Stride/4)+0.5-float64(s.X), float64(i/pictures[0].Stride)+0.5-float64(s.Y)
		left, top := x*cos+y*sin+clip.Pivot.X*scale, y*cos-x*sin+clip.Pivot.Y*scale
		if inside := min(left, top, float64(clip.Width)*scale-left, float64(clip.Height)*scale-top); math.Abs(inside) < 0.1 {
			for _, m := range pictures {
				clear(m.Pix[i : i+4])
			}
		}
	}
}

func TestBoundsDrawTheSameAsTheFullTile(t *testing.T) {
	withAndWithoutMipmaps(t, 128, func(t *testing.T, s *stage) {
		s.background = slate
		m := image.NewNRGBA(image.Rect(0, 0, 4*45, 45))
		fill(m, image.Rect(15, 23, 25, 33), white)
		fill(m, image.Rect(30, 3, 40, 9), black) // shows under alpha alone
		fill(m, image.Rect(45, 31, 52, 45), red) // at the tile's corner; the third is blank
		fill(m, image.Rect(135+16, 16, 135+17, 17), white)
		for _, extra := range []fields{nil, {"blend": "additive"}, {"filter": "nearest"}} {
			atlas := load(t, fixture.Layer{ID: "marks", Tile: 45, Cols: 4, Image: m, Fields: extra})
			bounded, full := s.clip(atlas), s.clip(withoutBounds(t, atlas, s.options))
			require.NotEqual(t, box{0, 0, 45, 45}, bounded.state.frames[0].outlines[0].box)
			require.Equal(t, box{0, 0, 45, 45}, full.state.frames[0].outlines[0].box)
			for _, scale := range []float32{0.125, 0.3, 0.6, 1, 2.5} {
				for step := range 4 * 2 * 3 {
					sprite := scaled(bounded.Sprite(64.3, 63.6), scale, 0)
					if extra["filter"] == nil { // else rounding may pick either of two texels
						sprite.Rotation = float32(step) / 7
					} else if scale == 0.3 || scale == 0.6 {
						continue
					}
					sprite.Age, sprite.CrossFade = time.Duration(step%4)*frameTime+frameTime/3, step/4%2 == 1
					sprite.Blend = []atlasformat.Blend{"", atlasformat.BlendAlpha, atlasformat.BlendAdditive}[step/8]
					got := s.picture(sprite)
					sprite.Clip = full
					// Corners snap to a fraction of a pixel, so two quads differ a little.
					want := s.picture(sprite)
					if sprite.Rotation != 0 {
						blankEdge(sprite, want, got)
					}
					requireAlike(t, want, got, 3, extra, scale, step)
				}
			}
		}
	})
}

func TestTrimmedAndTurnedFramesStayInPlace(t *testing.T) {
	const width, height = 12, 10
	placed := []image.Rectangle{image.Rect(3, 2, 8, 5), image.Rect(0, 4, 4, 10), image.Rect(7, 0, 12, 1)}
	build := func(filter atlasformat.Filter, trim bool, turn atlasformat.Rotation) *loader.Atlas {
		page := tiles(48, 16, green)
		clip := atlasformat.Clip{ID: "c", Width: width, Height: height, Pivot: atlasformat.Point{X: 4, Y: 7}, FPS: 10, LoopMode: atlasformat.Loop, Filter: filter}
		for i, art := range placed {
			kept, noise := image.Rect(0, 0, width, height), fixture.Noise(width, height, uint64(i))
			if trim {
				kept = art
			}
			w, h := kept.Dx(), kept.Dy()
			frame := atlasformat.Frame{X: 1 + 15*i, Y: 2, W: w, H: h, Rotation: turn, OffsetX: kept.Min.X, OffsetY: kept.Min.Y}
			if turn%2 != 0 {
				frame.W, frame.H = h, w
			}
			for y := range h {
				for x := range w {
					var c color.NRGBA
					if p := kept.Min.Add(image.Pt(x, y)); p.In(art) {
						c = noise.NRGBAAt(p.X, p.Y)
					}
					to := [...]image.Point{{y, w - 1 - x}, {x, y}, {h - 1 - y, x}, {w - 1 - x, h - 1 - y}}[turn+1]
					page.SetNRGBA(frame.X+to.X, frame.Y+to.Y, c)
				}
			}
			clip.Frames = append(clip.Frames, frame)
		}
		return sheet(page, clip)
	}
	withAndWithoutMipmaps(t, 128, func(t *testing.T, s *stage) {
		s.background = slate
		for filter, rotation := range map[atlasformat.Filter]float32{atlasformat.FilterLinear: 0.4, atlasformat.FilterNearest: 0} {
			whole := s.clip(build(filter, false, atlasformat.Upright))
			for _, turn := range []atlasformat.Rotation{atlasformat.Upright, atlasformat.Clockwise, atlasformat.CounterClockwise, atlasformat.HalfTurn} {
				for _, trim := range []bool{false, true} {
					packed := s.clip(build(filter, trim, turn))
					for step := range 3 * 2 * 2 {
						sprite := scaled(whole.Sprite(64, 64), 6, rotation)
						sprite.Age, sprite.CrossFade, sprite.FlipX = time.Duration(step%3)*frameTime+frameTime/2, step/3%2 == 1, step >= 6
						want := s.picture(sprite)
						require.NotEqual(t, slate, brightest(want))
						sprite.Clip = packed
						requireAlike(t, want, s.picture(sprite), 3, filter, turn, trim, step)
					}
				}
			}
		}
	})
}

func TestFilterIsPerClip(t *testing.T) {
	s := newStage(t, 32, Options{})
	edge := tiles(1, 2, black, white)
	texture := s.upload(load(t, still(edge, nil), fixture.Layer{ID: "pixels", Tile: 2, Cols: 1, Image: edge, Fields: fields{"filter": "nearest"}}))
	m := s.picture(scaled(clipOf(t, texture, "still").Sprite(8, 8), 8, 0), scaled(clipOf(t, texture, "pixels").Sprite(8, 24), 8, 0))
	for x := range 16 {
		require.InDelta(t, 255*min(max((float64(x)-3.5)/8, 0), 1), m.RGBAAt(x, 8).R, 1.5, "linear at %d", x)
		require.EqualValues(t, x/8*255, m.RGBAAt(x, 24).R, "nearest at %d", x)
	}
}

func checkers(side int) *image.NRGBA {
	m := tiles(side, side, black)
	for i := range side * side {
		if (i%side+i/side)%2 == 0 {
			m.Set(i%side, i/side, white)
		}
	}
	return m
}

func TestMipmapsSmoothSmallSprites(t *testing.T) {
	withAndWithoutMipmaps(t, 8, func(t *testing.T, s *stage) {
		// Each pixel falls on the centre of a white texel.
		got := s.pixel(scaled(s.clip(load(t, still(checkers(32), nil))).Sprite(4.125, 4.125), 0.25, 0))
		if s.options.Mipmaps {
			requireColor(t, color.RGBA{128, 128, 128, 255}, got)
		} else {
			requireColor(t, white, got)
		}
	})
}

func TestLinearOutputsLight(t *testing.T) {
	s := newStage(t, 8, Options{Linear: true, Mipmaps: true})
	// sRGB 188 is half the light of white, and the target stores light as it is.
	sprite := s.clip(load(t, strip("grey", nil, color.RGBA{188, 188, 188, 255}, color.RGBA{255, 188, 0, 128}))).Sprite(4, 4)
	requireColor(t, color.RGBA{128, 128, 128, 255}, s.pixel(sprite))
	sprite.Age = frameTime
	requireColor(t, color.RGBA{128, 64, 0, 255}, s.pixel(sprite), "premultiplied as light")
	small := scaled(s.clip(load(t, still(checkers(32), nil))).Sprite(4, 4), 0.25, 0)
	requireColor(t, color.RGBA{128, 128, 128, 255}, s.pixel(small), "averaged as light")

	other, err := load(t, strip("grey", nil, white)).Prepare(loader.Preparation{})
	require.NoError(t, err)
	_, err = s.Upload(other)
	require.ErrorContains(t, err, "prepared with Linear: false")
}

// With a pivot in the middle of an odd canvas, every pixel's centre lies just between two texels.
func TestOddPixelArtAtAWholePlaceShowsEachTexelOnce(t *testing.T) {
	withAndWithoutMipmaps(t, 48, func(t *testing.T, s *stage) {
		art := fixture.Noise(37, 37, 1)
		clip := s.clip(load(t, fixture.Layer{ID: "odd", Tile: 37, Cols: 1, Rows: 1, Image: art, Fields: fields{"filter": "nearest", "pivot": fields{"x": 18.5, "y": 18.5}}}))
		for at := float32(20); at < 28; at++ {
			for _, flipped := range []bool{false, true} {
				for turns := range 4 {
					tied := clip.Sprite(at, at)
					tied.FlipX, tied.Rotation = flipped, float32(turns)*math.Pi/2
					aligned := tied
					aligned.X, aligned.Y = at-0.5, at-0.5
					requireAlike(t, s.picture(aligned), s.picture(tied), 0, at, flipped, turns)
				}
			}
		}
	})
}
