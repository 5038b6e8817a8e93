// Package blocks compresses pages for the GPU, and expands them again. BC7 and
// BC3 are encoded here, and ASTC by Arm's astcenc.
//
// Compressed data is rows of 16-byte blocks, top row first, each of 4x4 texels.
// In every codec a block whose colour is all 0 keeps that colour exactly, and so
// does one that is all transparent black or all opaque black.
//
// # What the encoders promise
//
// Effects are mostly empty space, and overlapping sprites add up their errors: an error of 1 in an empty
// texel becomes a visible box once a hundred sprites overlap. Texels are premultiplied, so colour above alpha
// is added light, and is kept.
//
//   - In BC7 and BC3 a block with colour but no alpha gains no alpha, an opaque block stays opaque, and in a
//     mixed block the empty texels are favoured. Their bytes are the same on any CPU and any number of cores.
//     ASTC promises none of this.
//   - A grey block stays grey in BC3, within the rounding of green, and nearly so in BC7.
//   - A block of one colour is exact, but for BC3's colour, which is within 2.
//
// # Changing an encoder
//
// compact reuses a stored page if the same encoder made it, and blocks.Identity is how it knows. So if your
// change alters any output, TestBytesChangeOnlyWithTheIdentity fails. Raise that encoder's version in
// codecs.go, and record the new hash. make test runs that test in plain Go too, and make cross runs it on
// arm64.
//
// The tests use Mesa as an independent decoder. They upload random blocks, and our own in every mode,
// rotation and index order, and compare what GL reads back. To profile, run go test -run '^$' -bench Encode
// -cpuprofile cpu.out in the package's folder.
package blocks
