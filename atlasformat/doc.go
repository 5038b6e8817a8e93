// Package atlasformat defines the clip, which is how every kind of atlas is played, and reads
// and writes the manifest that describes a baked atlas.
//
// # Clips
//
// A [Clip] is one animation. It has a canvas, which is its size in pixels; a pivot, which is the
// point that sits at a sprite's position; timing; and frames. A [Frame] is a rectangle of texels
// on one slice of a texture array. It may have been trimmed, turned or scaled down to save
// memory, so draw it with [Clip.Quad], which undoes all three:
//
//	frame := clip.Frames[sampler.At(clip, age, 0).Frame]
//	quad := clip.Quad(frame, sliceWidth, sliceHeight)
//
// A game gets its clips from package loader, and needs no more of this package than that.
//
// # Manifests
//
// A folder of atlases holds a <category>.manifest.json for each, and the images that those list.
// A tool reads a manifest with [Parse], changes its fields, and writes it with
// [Manifest.Marshal], which leaves the rest of the file as it was. The manifest calls each clip's
// entry a [Layer], and [Manifest.Clips] turns the entries into clips.
//
// The file manifest.schema.json in this folder describes the same format to editors.
package atlasformat
