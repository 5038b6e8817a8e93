package gpu

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (s *stage) pictureIn(sprite Sprite, plane Plane) *image.RGBA {
	s.t.Helper()
	s.clear()
	s.Begin(s.view)
	s.DrawIn(sprite, plane)
	require.NoError(s.t, s.End())
	return s.target.Read()
}

func TestDrawInIsBeginInForOneSprite(t *testing.T) {
	withAndWithoutMipmaps(t, 64, func(t *testing.T, s *stage) {
		s.view = multiply(perspective, orbit(0.7, 0.4, 0))
		sprite, ground := scaled(s.clip(marker(t)).Sprite(0, 0), 2, 0.5), Plane{Right: Vec3{X: 1}, Up: Vec3{Z: -1}, Clockwise: true}
		s.clear()
		s.BeginIn(s.view, ground)
		s.Draw(sprite)
		require.NoError(t, s.End())
		want := s.target.Read()
		require.NotEmpty(t, extent(want, blue))
		requireAlike(t, want, s.pictureIn(sprite, ground), 0)

		for want, plane := range map[string]Plane{"is zero": {}, "NaN": {Up: Vec3{X: float32(math.NaN())}}} {
			s.Begin(s.view)
			s.DrawIn(sprite, plane)
			assert.ErrorContains(t, s.End(), want)
		}
	})
}

func TestAStretchedSpriteFollowsItsVelocity(t *testing.T) {
	s := newStage(t, 64, Options{})
	sprite := s.square(red)
	sprite.X, sprite.Y = 0, 0
	for _, projection := range [][16]float32{perspective, orthographic} {
		s.view = multiply(projection, orbit(math.Pi/2, 0, 0)) // looking along x
		for velocity, want := range map[Vec3]image.Rectangle{
			{}:        image.Rect(28, 28, 36, 36),
			{X: 100}:  image.Rect(28, 28, 36, 36),
			{Y: 100}:  image.Rect(28, 23, 36, 41),
			{Z: -200}: image.Rect(18, 28, 46, 36),
		} {
			assert.Equal(t, want, extent(s.pictureIn(sprite.Stretched(s.view, velocity, 0.1)), red), velocity)
		}
	}
}

func TestStretchingKeepsTheSenseOfRotation(t *testing.T) {
	s := newStage(t, 64, Options{})
	sprite := scaled(s.clip(marker(t)).Sprite(0, 0), 1, math.Pi/2)
	for _, s.view = range [][16]float32{Ortho(-32, 32, -32, 32), Ortho(-32, 32, 32, -32), multiply(perspective, orbit(0, 0, 0))} {
		requireAlike(t, s.picture(sprite), s.pictureIn(sprite.Stretched(s.view, Vec3{X: 1}, 0)), 0)
	}
}

func TestABeamJoinsItsEndsAndFacesTheCamera(t *testing.T) {
	s := newStage(t, 64, Options{})
	sprite := s.clip(load(t, still(tiles(4, 8, red, blue), fields{"pivot": fields{"x": 1, "y": 2}, "filter": "nearest"}))).Sprite(9, 9)
	for _, view := range [][16]float32{Ortho(-32, 32, -32, 32), Ortho(-32, 32, 32, -32), multiply(perspective, orbit(0, 1.1, 0))} {
		s.view, sprite.FlipX = view, false
		from, to := Vec3{X: -20}, Vec3{X: 12}
		m := s.pictureIn(sprite.Beam(view, from, to))
		assert.Equal(t, image.Rect(12, 30, 28, 38), extent(m, red))
		assert.Equal(t, image.Rect(28, 30, 44, 38), extent(m, blue))
		sprite.FlipX = true
		assert.Equal(t, image.Rect(28, 30, 44, 38), extent(s.pictureIn(sprite.Beam(view, from, to)), red))
		assert.Equal(t, black, brightest(s.pictureIn(sprite.Beam(view, to, to))))
		s.pictureIn(sprite.Beam(view, Vec3{}, Vec3{Z: 1})) // end on, in the first two
	}
}

func TestABeamHonoursAQuarterTurn(t *testing.T) {
	s := newStage(t, 64, Options{})
	art := tiles(8, 8, white)
	fill(art, image.Rect(0, 0, 8, 2), red) // its head is at the top
	sprite := s.clip(load(t, still(art, fields{"filter": "nearest", "pivot": fields{"x": 4, "y": 7}}))).Sprite(0, 0)
	sprite.ScaleY = 0.5
	for rotation, head := range map[float32]image.Rectangle{math.Pi / 2: image.Rect(40, 18, 50, 22), 1.4: image.Rect(40, 18, 50, 22), -math.Pi / 2: image.Rect(10, 18, 20, 22)} {
		sprite.Rotation = rotation
		s.clear()
		s.Begin(s.view)
		s.DrawIn(sprite.Beam(s.view, Vec3{X: 10, Y: 20}, Vec3{X: 50, Y: 20}))
		require.NoError(t, s.End())
		picture := s.target.Read()
		require.Equal(t, head, extent(picture, red))
		require.Equal(t, image.Rect(10, 18, 50, 22), head.Union(extent(picture, white)))
	}
}
