// Package ktx2 reads and writes one page of an atlas as a KTX 2.0 file: a 2D
// texture of 4x4 blocks with its mipmap levels, each level deflated with zstd.
//
// It reads no other kind of KTX2 file, and says so by name. Beside the standard's
// own fields a file has four keys of ours, which other readers pass over:
//
//   - vfxatlasPage is the page's position in the manifest, counted from 1, in 32 bits.
//   - vfxatlasSource is a digest of the pixels and the encoder, by which compact reuses the file.
//   - vfxatlasChecksum is the CRC-32 of the rest of the file.
//   - vfxatlasFrames has 21 numbers of 16 bits for each frame. The first 12 are three rectangles, as left,
//     top, right and bottom: the frame, the part that shows under alpha blending, and the part that shows
//     under additive blending. Then come the four empty corners of each part, as loader's Layer.EmptyCorners
//     describes them. The last is 1 if the art was premultiplied already.
package ktx2
