package atlasformat_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

const impact = `{"category": "impact", "format": "png-grid", "layers": [
  {"componentId": "puff", "artist": "kept as it is",
   "layerIndex": 0, "tileSize": 32, "gridCols": 3, "gridRows": 2,
   "frameCount": 5, "fps": 10, "loopMode": "oneshot"}
]}`

func ExampleParse() {
	manifest, err := atlasformat.Parse([]byte(impact))
	if err != nil {
		log.Fatal(err)
	}
	clip := manifest.Clips()[0]
	fmt.Println(clip.ID, clip.Duration(), clip.Pivot, clip.Frames[4].Stored())
	// Output: puff 500ms {16 16} (32,32)-(64,64)
}

func ExampleManifest_Marshal() {
	manifest, err := atlasformat.Parse([]byte(impact))
	if err != nil {
		log.Fatal(err)
	}
	manifest.Layers[0].FPS = 24
	data, err := manifest.Marshal()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", data)
	// Output:
	// {"category": "impact", "format": "png-grid", "layers": [
	//   {"componentId": "puff", "artist": "kept as it is",
	//    "layerIndex": 0, "tileSize": 32, "gridCols": 3, "gridRows": 2,
	//    "frameCount": 5, "fps": 24, "loopMode": "oneshot"}
	// ]}
}

// A frame may be trimmed, turned and scaled down. Its quad puts it back in its place.
func ExampleClip_Quad() {
	frame := atlasformat.Frame{X: 64, W: 8, H: 16, Rotation: atlasformat.Clockwise, OffsetX: 8, OffsetY: 24}
	clip := atlasformat.Clip{
		Width: 64, Height: 64, Pivot: atlasformat.Point{X: 32, Y: 64},
		TexelSize: atlasformat.Point{X: 2, Y: 2}, Frames: []atlasformat.Frame{frame},
	}
	for _, corner := range clip.Quad(frame, 128, 128) {
		fmt.Printf("%+v\n", corner)
	}
	// Output:
	// {X:-16 Y:-16 U:0.5625 V:0}
	// {X:16 Y:-16 U:0.5625 V:0.125}
	// {X:-16 Y:0 U:0.5 V:0}
	// {X:16 Y:0 U:0.5 V:0.125}
}

func ExampleLimitError() {
	_, err := atlasformat.Limits{Frames: 4}.Parse([]byte(impact))
	if past, ok := errors.AsType[*atlasformat.LimitError](err); ok {
		fmt.Println("the atlas is past Limits." + past.Limit)
	}
	// Output: the atlas is past Limits.Frames
}

// A quarter of the way to the next frame, this frame has moved a quarter of the way along u,
// and the next is still three quarters of v short of its place.
func ExampleMotion_Weights() {
	motion := atlasformat.Motion{Range: 8, Fields: make([]atlasformat.MotionField, 2)}
	w := motion.Weights(0, 0.25)
	fmt.Printf("read frame 0 at x%+gu%+gv, and frame 1 at x%+gu%+gv\n", w[0], w[1], w[2], w[3])
	// Output: read frame 0 at x-2u+0v, and frame 1 at x+0u+6v
}
