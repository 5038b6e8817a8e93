package sampler_test

import (
	"fmt"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/sampler"
)

func ExampleAt() {
	clip := &atlasformat.Clip{LoopMode: atlasformat.OneShot, FPS: 10, Frames: make([]atlasformat.Frame, 4)}
	for _, age := range []time.Duration{0, 125 * time.Millisecond, time.Second} {
		s := sampler.At(clip, age, 0)
		fmt.Printf("%v: frame %d, %.2f toward %d, done %v\n", age, s.Frame, s.Mix, s.Next, s.Done)
	}
	// Output:
	// 0s: frame 0, 0.00 toward 1, done false
	// 125ms: frame 1, 0.25 toward 2, done false
	// 1s: frame 3, 0.00 toward 3, done true
}

// A particle that lives for two seconds shows each frame once, whatever the clip's own rate.
func ExampleAtProgress() {
	clip := &atlasformat.Clip{LoopMode: atlasformat.Loop, FPS: 30, Frames: make([]atlasformat.Frame, 8)}
	const lifetime = 2 * time.Second
	for _, age := range []time.Duration{0, time.Second, lifetime} {
		fmt.Println(age, "frame", sampler.AtProgress(clip, age.Seconds()/lifetime.Seconds()).Frame)
	}
	// Output:
	// 0s frame 0
	// 1s frame 4
	// 2s frame 7
}

// A slow update steps over frames, but each is still reported once.
func ExampleEntered() {
	clip := &atlasformat.Clip{LoopMode: atlasformat.Loop, FPS: 10, Frames: make([]atlasformat.Frame, 4)}
	before := time.Duration(-1) // negative, so that frame 0 counts too
	for _, age := range []time.Duration{16 * time.Millisecond, 32 * time.Millisecond, 450 * time.Millisecond} {
		fmt.Println(age, slices.Collect(sampler.Entered(clip, before, age)))
		before = age
	}
	// Output:
	// 16ms [0]
	// 32ms []
	// 450ms [1 2 3 0]
}
