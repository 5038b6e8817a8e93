package loader_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"io/fs"
	"log"
	"net/http"
	"net/http/httptest"
	"path"
	"testing/fstest"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/examples/game/shipped"
	"github.com/vfxatlas/vfxatlas/loader"
)

func ExampleLoad() {
	atlas, err := loader.Load(context.Background(), loader.FS(samples.FS), "impact")
	if err != nil {
		log.Fatal(err)
	}
	if clip, ok := atlas.Clip("explosion"); ok {
		fmt.Println(clip.ID, clip.LoopMode)
	}
	// Output: explosion oneshot
}

func ExampleHTTP() {
	server := httptest.NewServer(http.FileServerFS(samples.FS))
	defer server.Close()

	src := loader.HTTP(server.URL, loader.HTTPHeader("Authorization", "Bearer token"))
	for _, category := range []string{"muzzle", "weather"} {
		switch atlas, err := loader.Load(context.Background(), src, category); {
		case errors.Is(err, loader.ErrUnavailable):
			fmt.Println("playing without", category)
		case err != nil:
			log.Fatal(err)
		default:
			fmt.Println("loaded", atlas.Category)
		}
	}
	// Output:
	// loaded muzzle
	// playing without weather
}

// printer stands in for a renderer's texture array.
type printer struct{}

func (printer) CreateEmptyAtlas(_, _, _, layerCount int) error {
	fmt.Println("allocate", layerCount, "slices")
	return nil
}

func (printer) UploadLayer(layerIndex, _, _, _ int, _ []byte) error {
	fmt.Println("fill slice", layerIndex)
	return nil
}

func ExampleUpload() {
	atlas, err := loader.Load(context.Background(), loader.FS(samples.FS), "muzzle")
	if err != nil {
		log.Fatal(err)
	}
	if err := loader.Upload(printer{}, atlas); err != nil {
		log.Fatal(err)
	}
	// Output:
	// allocate 3 slices
	// fill slice 0
	// fill slice 1
	// fill slice 2
}

func ExampleWatch() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	for update := range loader.Watch(ctx, loader.FS(samples.FS), "impact") {
		if update.Err != nil {
			fmt.Println("keeping the old effects:", update.Err)
		} else {
			fmt.Println("showing", update.Atlas.Category)
		}
		cancel() // a game would go on until it quits
	}
	// Output: showing impact
}

// A loading screen or a memory budget can ask what an atlas holds before any image is fetched.
func ExampleDescribeFile() {
	atlas, err := loader.DescribeFile(context.Background(), loader.FS(samples.FS), "muzzle.manifest.json")
	if err != nil {
		log.Fatal(err)
	}
	for _, layer := range atlas.Layers {
		fmt.Println(layer.File, "loaded:", layer.Loaded())
	}
	fmt.Println(atlas.TextureBytes()>>10, "KiB on the GPU")
	// Output:
	// muzzle/flash.png loaded: false
	// muzzle/puff.png loaded: false
	// muzzle/charge.png loaded: false
	// 1728 KiB on the GPU
}

func ExampleLimits() {
	limits := loader.Limits(atlasformat.Limits{TextureBytes: 1 << 20})
	_, err := loader.Load(context.Background(), loader.FS(samples.FS), "muzzle", limits)
	if past, ok := errors.AsType[*atlasformat.LimitError](err); ok {
		fmt.Println("refused by Limits." + past.Limit)
	}
	// Output: refused by Limits.TextureBytes
}

func ExampleOnly() {
	atlas, err := loader.Load(context.Background(), loader.FS(samples.FS), "muzzle", loader.Only("charge"))
	if err != nil {
		log.Fatal(err)
	}
	for _, layer := range atlas.Layers {
		fmt.Println(layer.File, "is on slice", layer.Index)
	}
	// Output: muzzle/charge.png is on slice 0
}

// The same call loads blocks from an atlas that has them, and PNG from one that has not.
func ExampleCodecs() {
	codecs := loader.Codecs(atlasformat.ASTC, atlasformat.BC3) // what this device draws, the best first
	for _, root := range []fs.FS{shipped.FS, samples.FS} {
		atlas, err := loader.Load(context.Background(), loader.FS(root), "muzzle", codecs)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("codec %q from %s files\n", atlas.Codec, path.Ext(atlas.Layers[0].File))
	}
	// Output:
	// codec "astc" from .ktx2 files
	// codec "" from .png files
}

func ExamplePageByPage() {
	// With one worker, the images come in the manifest's order.
	atlas, err := loader.Load(context.Background(), loader.FS(samples.FS), "muzzle", loader.PageByPage(), loader.Workers(1))
	if err != nil {
		log.Fatal(err)
	}
	if err := loader.Upload(printer{}, atlas); err != nil { // this fetches the images
		log.Fatal(err)
	}
	fmt.Println("pixels kept:", atlas.Layers[0].Loaded())
	// Output:
	// allocate 3 slices
	// fill slice 0
	// fill slice 1
	// fill slice 2
	// pixels kept: false
}

// An engine with an upload queue of its own takes the images as they arrive.
func ExampleAtlas_Fetch() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	atlas, err := loader.Load(ctx, loader.FS(samples.FS), "muzzle", loader.PageByPage())
	if err != nil {
		log.Fatal(err)
	}
	for fetched := range atlas.Fetch(ctx) {
		if fetched.Err != nil {
			log.Fatal(fetched.Err)
		}
		fmt.Println("slice", fetched.Layer.Index, "has", len(fetched.Layer.Pixels), "bytes")
	}
	// Unordered output:
	// slice 0 has 589824 bytes
	// slice 1 has 589824 bytes
	// slice 2 has 589824 bytes
}

func ExampleUploadScaled() {
	atlas, err := loader.Load(context.Background(), loader.FS(shipped.FS), "impact")
	if err != nil {
		log.Fatal(err)
	}
	if err := loader.UploadScaled(printer{}, atlas); err != nil {
		log.Fatal(err)
	}
	boom, _ := atlas.Clip("explosion")
	fmt.Println("scaled:", boom.Scaled(), "and still", boom.Width, "px wide") // draw it with Clip.Quad
	// Output:
	// allocate 1 slices
	// fill slice 0
	// scaled: true and still 176 px wide
}

// A renderer of your own uploads the motion vectors into a second texture array.
func ExampleUpload_motionVectors() {
	atlas, err := loader.Load(context.Background(), loader.FS(samples.FS), "impact")
	if err != nil {
		log.Fatal(err)
	}
	if atlas.Motion != nil {
		if err := loader.Upload(printer{}, atlas.Motion); err != nil {
			log.Fatal(err)
		}
	}
	boom, _ := atlas.Clip("explosion")
	fmt.Println("from frame 1 to 2:", boom.Motion.Fields[1].Stored(), "moves:", !atlas.MotionBounds(boom, 1).Empty())
	// Output:
	// allocate 1 slices
	// fill slice 0
	// from frame 1 to 2: (44,0)-(88,44) moves: true
}

func ExamplePageFormat() {
	var page bytes.Buffer
	if err := jpeg.Encode(&page, image.NewGray(image.Rect(0, 0, 32, 16)), nil); err != nil {
		log.Fatal(err)
	}
	files := fstest.MapFS{
		"sky.jpg": {Data: page.Bytes()},
		"sky.xml": {Data: []byte(`<TextureAtlas imagePath="sky.jpg">
			<SubTexture name="cloud" x="0" y="0" width="32" height="16"/>
		</TextureAtlas>`)},
	}

	jpegPages := loader.PageFormat(".jpg", jpeg.Decode, jpeg.DecodeConfig)
	atlas, err := loader.LoadFile(context.Background(), loader.FS(files), "sky.xml", jpegPages)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(atlas.Clips[0].ID, "is on", atlas.Layers[0].File)
	// Output: cloud is on sky.jpg
}
