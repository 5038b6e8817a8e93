// Package sampler picks the frame of a clip to show. Package gpu does that for its sprites, so
// call this package if you draw with a renderer of your own, or act on certain frames.
//
//	sample := sampler.At(clip, age, 0)
//	frame := clip.Frames[sample.Frame]
//
// [At] plays a clip by its own timing. [AtProgress] fits it to a lifetime instead. [Entered] lists
// the frames that began between two ages, for sounds and hits. Nothing here keeps state, and At
// and AtProgress never allocate, so one clip serves any number of effects on any goroutine.
//
// # The frame rule
//
// With N frames the position is x = (age + 1µs) × fps, or x = param × N + 1e-9 for a
// parameterized clip. The whole part of x is the frame, and its fraction is the mix toward the
// next. The small additions keep an exact boundary, such as 29/25 s at 25 fps, on the new frame.
package sampler
