package gpu

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestAtlasesShareDrawCallsAndKeepTheirOrder(t *testing.T) {
	s := newStage(t, 32, Options{})
	random := rand.New(rand.NewPCG(1, 2))
	var clips []Clip
	for _, count := range []int{1, 2, 3, 4, 5, 8, 9, 19} {
		for i := len(clips); i < count; i++ { // each has a slice size of its own
			layer := fixture.Layer{ID: "c", Tile: 6 + i, Image: fixture.Noise(12+2*i, 6+i, uint64(i))}
			clips = append(clips, s.clip(load(t, layer)))
		}
		sprites := make([]Sprite, 60)
		for i := range sprites {
			sprite := scaled(clips[i%count].Sprite(32*random.Float32(), 32*random.Float32()), 0.7, random.Float32())
			if sprite.Age = time.Duration(random.Int64N(1e9)); i%4 == 0 {
				sprite.Blend, sprite.Tint.A = atlasformat.BlendAdditive, 0.3
			}
			sprites[i] = sprite
		}
		s.clear()
		for _, sprite := range sprites {
			require.NoError(t, s.scene(sprite))
		}
		oneByOne := s.target.Read()

		s.device.draws = 0
		requireAlike(t, oneByOne, s.picture(sprites...), 1, count)
		want := Stats{Sprites: 60, DrawCalls: 1}
		if count > 8 {
			want.DrawCalls = 8 // of eight sprites, since none repeats an atlas sooner
		}
		require.Equal(t, want, s.Stats())
		require.Equal(t, want.DrawCalls, s.device.draws)
	}
}

func TestThereIsNoCapOnSprites(t *testing.T) {
	const side = 400
	s := newStage(t, side, Options{})
	dot := s.clip(load(t, still(tiles(1, 1, white), fields{"blend": "additive"})))
	// Scenes grow and shrink, and each sprite has a pixel to itself.
	for _, count := range []int{1, 70, side * side, 3, 0, 1025} {
		sprites, want := make([]Sprite, count), tiles(side, side, black)
		for i := range sprites {
			c := color.RGBA{byte(i), byte(i >> 8), 100, 255}
			sprites[i] = dot.Sprite(float32(i%side)+0.5, float32(i/side)+0.5)
			sprites[i].Tint = Color{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255, 1}
			want.Set(i%side, i/side, c)
		}
		requireAlike(t, (*image.RGBA)(want), s.picture(sprites...), 0, count)
		require.Equal(t, Stats{count, min(count, 1)}, s.Stats())
	}
}

func TestFramesAllocateNothing(t *testing.T) {
	withAndWithoutMipmaps(t, 8, func(t *testing.T, s *stage) {
		if !s.device.Desktop() {
			t.Skip("syscall/js allocates for each call")
		}
		var clips []Clip
		for range 10 {
			clips = append(clips, s.clip(marker(t)), s.clip(load(t, strip("c", fields{"durations": []int{30, 70}}, red, blue))))
		}
		var failed error
		require.Zero(t, testing.AllocsPerRun(10, func() {
			s.Begin(s.view)
			for i := range 200 {
				sprite := scaled(clips[i/5%len(clips)].Sprite(4, 4), 0.1, float32(i))
				sprite.Age, sprite.CrossFade, sprite.Blend = time.Duration(i)*time.Millisecond, true, atlasformat.BlendAlpha
				if at, _ := sprite.Anchor("mark", Facing(s.view)); !sprite.Done() {
					sprite.Z = at.Z
					s.Draw(sprite)
				}
			}
			failed = s.End()
		}))
		require.NoError(t, failed)
		require.Equal(t, 200, s.Stats().Sprites)
	})
}

func TestMistakesAreErrorsAndSpareTheRest(t *testing.T) {
	s := newStage(t, 8, Options{})
	good := s.clip(load(t, strip("c", nil, red))).Sprite(4, 4)
	texture := s.upload(load(t, strip("gone", nil, green)))
	released := clipOf(t, texture, "gone").Sprite(4, 4)
	texture.Release()
	other, err := New(Context{gl: s.device}, Options{})
	require.NoError(t, err)
	defer other.Release()
	foreign, err := other.Upload(load(t, strip("far", nil, green)))
	require.NoError(t, err)
	badBlend := good
	badBlend.Blend = "screen"

	for want, bad := range map[string]Sprite{
		"the zero Clip":                      {},
		`clip "gone" was used after Release`: released,
		`"far" belongs to another Renderer`:  clipOf(t, foreign, "far").Sprite(4, 4),
		`Sprite.Blend is "screen"`:           badBlend,
	} {
		s.clear()
		require.ErrorContains(t, s.scene(good, bad), want)
		require.Equal(t, red, s.target.Read().RGBAAt(4, 4))
	}
	require.ErrorIs(t, s.scene(released), ErrReleased)
	require.True(t, released.Done())

	require.ErrorContains(t, s.End(), "without Begin")
	s.Draw(good)
	require.ErrorContains(t, s.scene(), "outside Begin and End")
	s.Begin(s.view)
	require.ErrorContains(t, s.scene(), "called twice")
	s.Begin([16]float32{})
	require.ErrorContains(t, s.End(), "all zeros")

	nan, far := float32(math.NaN()), float32(math.Inf(1))
	for _, v := range []float32{nan, far, -far, math.MaxFloat32} {
		moved, turned, tinted, faded := good, scaled(good, 1, v), good, good
		tinted.Tint.G, faded.Tint.A = v, v
		moved.X, moved.Param, moved.Age = v, float64(v), math.MinInt64
		s.Begin(s.view)
		for _, sprite := range []Sprite{moved, turned, tinted, faded, scaled(good, v, 0), good} {
			s.Draw(sprite)
		}
		if err := s.End(); v != math.MaxFloat32 {
			require.ErrorContains(t, err, "NaN or infinity in its position")
			require.Equal(t, 1, s.Stats().Sprites)
		}
	}
	s.Begin(Ortho(0, 0, 0, 0))
	require.ErrorContains(t, s.End(), "holds NaN or infinity")
	s.BeginIn(s.view, Plane{Right: Vec3{X: 1}, Up: Vec3{Y: nan}})
	require.ErrorContains(t, s.End(), "Plane holds NaN")
	s.BeginIn(s.view, Plane{})
	require.ErrorContains(t, s.End(), "Right or Up is zero")

	half, over := good, good
	half.Tint, over.Tint = Color{0.5, 0, 0, 1}, Color{0.5, 0, 0, 2}
	require.Equal(t, s.pixel(half), s.pixel(over), "alpha is held to 1")
}

func TestZeroAndReleasedValuesNeverPanic(t *testing.T) {
	_, err := New(Context{}, Options{})
	require.ErrorContains(t, err, "gpu.Current")

	s := newStage(t, 8, Options{})
	atlas := load(t, strip("c", nil, red))
	_, err = s.Upload(nil)
	require.ErrorContains(t, err, "the Atlas is nil")
	texture := s.upload(atlas)
	sprite := clipOf(t, texture, "c").Sprite(4, 4)
	transfer, err := s.StartUpload(atlas)
	require.NoError(t, err)
	s.Begin(s.view)
	s.Draw(sprite)
	s.Release()

	for _, r := range []*Renderer{nil, {}, s.Renderer} {
		r.Begin(s.view)
		r.Draw(sprite)
		require.ErrorIs(t, r.End(), ErrReleased)
		_, err := r.Upload(atlas)
		require.ErrorIs(t, err, ErrReleased)
		require.Zero(t, r.Stats())
		r.Release()
	}
	for _, texture := range []*Texture{nil, {}, texture} {
		require.ErrorIs(t, texture.Replace(atlas), ErrReleased)
		clip, ok := texture.Clip("c")
		require.False(t, ok)
		require.Nil(t, clip.Model())
		_, ok = clip.Sprite(0, 0).Anchor("mark", Plane{})
		require.False(t, ok)
		texture.Release()
	}
	for _, transfer := range []*Transfer{nil, {}, transfer} {
		_, err := transfer.Step(1)
		require.Error(t, err)
		require.Nil(t, transfer.Texture())
		transfer.Cancel()
	}
}

func TestAThousandCyclesLeakNothing(t *testing.T) {
	corpus.Long(t)
	s := newStage(t, 8, Options{Mipmaps: true})
	layer := fixture.Layer{ID: "c", Tile: 16, Image: tiles(16, 16, red, blue)}
	var held []Clip // a game may keep these, and they must pin no atlas
	goroutines := runtime.NumGoroutine()
	cycles := func(n int) (objects, running int, heap int64) {
		for range n {
			texture := s.upload(load(t, layer))
			clip := clipOf(t, texture, "c")
			require.NoError(t, texture.Replace(load(t, layer)))
			require.Equal(t, red, s.pixel(clip.Sprite(4, 4)))
			texture.Release()
			if len(held) < 100 {
				held = append(held, clip)
			}
		}
		// Workers that have reported may still be exiting.
		for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > goroutines && time.Now().Before(deadline); {
			runtime.Gosched()
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties pools
		runtime.ReadMemStats(&memory)
		return s.device.objects, runtime.NumGoroutine(), int64(memory.HeapAlloc)
	}
	objects, _, heap := cycles(10)
	n := 1000
	if !s.device.Desktop() {
		n = 100 // each waits many times for the browser's GPU process
	}
	objectsAfter, goroutinesAfter, heapAfter := cycles(n)
	require.Equal(t, objects, objectsAfter)
	require.LessOrEqual(t, goroutinesAfter, goroutines)
	require.Less(t, heapAfter-heap, int64(96<<10))
	require.Nil(t, held[0].Model())
}
