package gpu

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/loader"
)

var (
	black = color.RGBA{0, 0, 0, 255}
	white = color.RGBA{255, 255, 255, 255}
	red   = color.RGBA{255, 0, 0, 255}
	green = color.RGBA{0, 255, 0, 255}
	blue  = color.RGBA{0, 0, 255, 255}
	slate = color.RGBA{40, 60, 80, 255}
)

// stage is a renderer with a square target, seen in pixels with y down.
type stage struct {
	*Renderer
	t          *testing.T
	device     *device
	target     *glapi.Target
	view       [16]float32
	background color.RGBA
}

func newStage(t *testing.T, side int, options Options) *stage {
	t.Helper()
	return stageOn(t, newDevice(t), side, options)
}

func stageOn(t *testing.T, d *device, side int, options Options) *stage {
	t.Helper()
	s := &stage{t: t, device: d, view: Ortho(0, float32(side), float32(side), 0), background: black}
	var err error
	s.target, err = glapi.NewTarget(s.device.API, glapi.RGBA8, side, side)
	require.NoError(t, err)
	t.Cleanup(s.target.Release)
	s.Renderer, err = New(Context{gl: s.device}, options)
	require.NoError(t, err)
	t.Cleanup(func() {
		s.Release()
		require.Zero(t, s.device.objects, "GL objects left after Release")
	})
	return s
}

// withAndWithoutMipmaps runs a test on a stage of each kind.
func withAndWithoutMipmaps(t *testing.T, side int, test func(*testing.T, *stage)) {
	t.Run("plain", func(t *testing.T) { test(t, newStage(t, side, Options{})) })
	t.Run("mipmaps", func(t *testing.T) { test(t, newStage(t, side, Options{Mipmaps: true})) })
}

func (s *stage) upload(atlas *loader.Atlas) *Texture {
	s.t.Helper()
	texture, err := s.Upload(atlas)
	require.NoError(s.t, err)
	return texture
}

// clip uploads an atlas and returns its first clip.
func (s *stage) clip(atlas *loader.Atlas) Clip {
	s.t.Helper()
	return clipOf(s.t, s.upload(atlas), atlas.Clips[0].ID)
}

func clipOf(t *testing.T, texture *Texture, id string) Clip {
	t.Helper()
	clip, ok := texture.Clip(id)
	require.True(t, ok, id)
	return clip
}

func (s *stage) clear() {
	c := s.background
	s.device.Clear(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, float32(c.A)/255)
}

// scene draws over whatever the target holds.
func (s *stage) scene(sprites ...Sprite) error {
	s.Begin(s.view)
	for _, sprite := range sprites {
		s.Draw(sprite)
	}
	return s.End()
}

// picture returns the sprites drawn over the background.
func (s *stage) picture(sprites ...Sprite) *image.RGBA {
	s.t.Helper()
	s.clear()
	require.NoError(s.t, s.scene(sprites...))
	return s.target.Read()
}

// pixel returns what the sprites make of the pixel at 4, 4.
func (s *stage) pixel(sprites ...Sprite) color.RGBA {
	s.t.Helper()
	return s.picture(sprites...).RGBAAt(4, 4)
}

// device is the real context, watched: it counts objects and calls, and can
// play a smaller GPU.
type device struct {
	glapi.API
	objects, draws, copied    int
	limits                    map[uint32]int32
	allocations               int
	fullOnAllocate            bool
	fullOnCopy                bool
	vertices                  int32 // of each instance of the last draw
	raised                    uint32
	links, waits, errorChecks int
	linking                   bool // as far as it tells
}

func newDevice(t *testing.T) *device { return &device{API: gltest.Context(t)} }

func (d *device) made(name uint32) uint32 { d.objects++; return name }

func (d *device) CreateTexture() uint32                   { return d.made(d.API.CreateTexture()) }
func (d *device) CreateBuffer() uint32                    { return d.made(d.API.CreateBuffer()) }
func (d *device) CreateVertexArray() uint32               { return d.made(d.API.CreateVertexArray()) }
func (d *device) DeleteTexture(id uint32)                 { d.objects--; d.API.DeleteTexture(id) }
func (d *device) DeleteBuffer(id uint32)                  { d.objects--; d.API.DeleteBuffer(id) }
func (d *device) DeleteVertexArray(id uint32)             { d.objects--; d.API.DeleteVertexArray(id) }
func (d *device) DeleteProgram(id uint32)                 { d.objects--; d.API.DeleteProgram(id) }
func (d *device) CreateSampler(p map[uint32]int32) uint32 { return d.made(d.API.CreateSampler(p)) }
func (d *device) DeleteSampler(id uint32)                 { d.objects--; d.API.DeleteSampler(id) }

func (d *device) DrawStrips(vertices, instances int32) {
	d.draws, d.vertices = d.draws+1, vertices
	d.API.DrawStrips(vertices, instances)
}

func (d *device) LinkProgram(vertex, fragment string) uint32 {
	d.links++
	return d.made(d.API.LinkProgram(vertex, fragment))
}

func (d *device) ProgramLinking(uint32) bool { return d.linking }

func (d *device) ProgramError(program uint32) error {
	d.waits++
	return d.API.ProgramError(program)
}

func (d *device) GetInteger(name uint32) int32 {
	if limit, ok := d.limits[name]; ok {
		return limit
	}
	return d.API.GetInteger(name)
}

func (d *device) GetError() uint32 {
	d.errorChecks++
	if code := d.raised; code != 0 {
		d.raised = 0
		return code
	}
	return d.API.GetError()
}

// AllocatePixels fills new storage with green, which no test draws by accident:
// GL leaves it undefined, but drivers tend to hide that behind zeros.
func (d *device) AllocatePixels(levels, format, width, height, depth int32) {
	d.allocations++
	if d.fullOnAllocate {
		d.raised = glapi.OutOfMemory
		return
	}
	d.API.AllocatePixels(levels, format, width, height, depth)
	for level := range levels {
		if w, h := width>>level, height>>level; w*h <= 1<<18 {
			poison := tiles(int(w), int(h), green).Pix
			for slice := range depth {
				d.API.TexSubImage3D(level, 0, slice, w, h, poison)
			}
		}
	}
}

func (d *device) TexSubImage3D(level, y, slice, width, height int32, pixels []byte) {
	if d.copied += len(pixels); d.fullOnCopy {
		d.raised = glapi.OutOfMemory
		return
	}
	d.API.TexSubImage3D(level, y, slice, width, height, pixels)
}

// tiles returns a row of tiles, each of one colour. The bytes are as given.
func tiles(width, height int, colours ...color.RGBA) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width*len(colours), height))
	for i, c := range colours {
		fill(m, image.Rect(i*width, 0, (i+1)*width, height), c)
	}
	return m
}

func fill(m *image.NRGBA, r image.Rectangle, c color.RGBA) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			m.SetNRGBA(x, y, color.NRGBA(c))
		}
	}
}

type fields = map[string]any

// strip returns a layer whose 8 px frames have those colours, at 10 fps.
func strip(id string, extra fields, colours ...color.RGBA) fixture.Layer {
	return fixture.Layer{ID: id, Tile: 8, Cols: len(colours), Image: tiles(8, 8, colours...), Fields: extra}
}

// still returns a layer of one square frame.
func still(m *image.NRGBA, extra fields) fixture.Layer {
	return fixture.Layer{ID: "still", Tile: m.Rect.Dx(), Cols: 1, Image: m, Fields: extra}
}

// load takes layers through the loader, with no options.
func load(t *testing.T, layers ...fixture.Layer) *loader.Atlas {
	t.Helper()
	atlas, err := loader.Load(t.Context(), loader.FS(fixture.Atlas("test", layers...)), "test")
	require.NoError(t, err)
	return atlas
}

func realAtlases(t *testing.T) (atlases []*loader.Atlas) {
	t.Helper()
	source := realSource(t)
	for _, category := range []string{"muzzle", "body", "impact", "persistent"} {
		atlas, err := loader.Load(t.Context(), source, category)
		require.NoError(t, err)
		atlases = append(atlases, atlas)
	}
	return atlases
}

// sheet builds an atlas of one page by hand.
func sheet(page *image.NRGBA, clips ...atlasformat.Clip) *loader.Atlas {
	layer := loader.Layer{TileSize: 1, GridCols: page.Rect.Dx(), GridRows: page.Rect.Dy(), Pixels: page.Pix}
	return &loader.Atlas{Category: "sheet", Layers: []loader.Layer{layer}, Clips: clips}
}

func scaled(s Sprite, scale, rotation float32) Sprite {
	s.ScaleX, s.ScaleY, s.Rotation = scale, scale, rotation
	return s
}

// extent returns the box around the pixels of a colour.
func extent(m *image.RGBA, c color.RGBA) (box image.Rectangle) {
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			if m.RGBAAt(x, y) == c {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// brightest returns the highest value of each channel.
func brightest(m *image.RGBA) color.RGBA {
	var top [4]byte
	for i, v := range m.Pix {
		top[i%4] = max(top[i%4], v)
	}
	return color.RGBA{top[0], top[1], top[2], top[3]}
}

func requireAlike(t *testing.T, want, got *image.RGBA, tolerance int, about ...any) {
	t.Helper()
	most, at := gltest.Difference(t, want, got)
	require.LessOrEqual(t, most, tolerance, "%v: want %v at %v, got %v", about, want.At(at.X, at.Y), at, got.At(at.X, at.Y))
}

func requireColor(t *testing.T, want, got color.RGBA, about ...any) {
	t.Helper()
	require.InDeltaSlice(t, []byte{want.R, want.G, want.B, want.A}, []byte{got.R, got.G, got.B, got.A}, 1, "%v: want %v, got %v", about, want, got)
}

// colorTexture returns a host's texture of one texel.
func colorTexture(c color.RGBA) Texture2D {
	return hostTexture(0x8058, 0x1908, 0x1401, 1, 1, []byte{c.R, c.G, c.B, c.A}) // RGBA8
}

// depthTexture returns a host's depth buffer, with all its values or one for all. Its
// filter is left at GL's default, under which it cannot be read.
func depthTexture(width, height int, depths ...float32) Texture2D {
	data, _ := binary.Append(nil, binary.NativeEndian, slices.Repeat(depths, width*height/len(depths)))
	return hostTexture(0x8CAC, 0x1902, 0x1406, width, height, data) // DEPTH_COMPONENT32F
}
