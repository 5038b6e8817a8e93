// Package pngdec decodes PNG files to straight RGBA8, in memory that the caller supplies. It reads every kind
// of still PNG, and verifies every checksum that bears on the pixels.
//
// It is our own because image/png is several times slower, allocates an image of a type that depends on the
// file, reads an animated PNG as a still and cannot be cancelled. A C decoder would bring in cgo, and rule
// out the browser.
//
// # How it works
//
// A file is inflated a strip at a time into a small window that stays in cache, and each row goes from there
// to its place in the output. The only scratch space is that window and a few rows, from a pool.
//
//   - Chunks (header.go, chunk.go). The CRCs are checked and the palette is read before any pixel.
//   - Inflate (inflate.go, bits.go). The context is checked at each strip and block. A stream that is longer
//     than its image is stopped within one strip.
//   - Symbols (huffman.go, symbols). Bits come from a 64-bit buffer, and one table entry holds up to two
//     literals. Matches are copied in whole vectors. A slower path crosses from one chunk to the next.
//   - Direct rows (direct.go). 8-bit grey, grey with alpha, RGB and RGBA are widened to four bytes before
//     unfiltering, so one set of filters serves them all.
//   - Other rows (general.go, convert). Indexed, low-depth, 16-bit, colour-keyed and interlaced rows are
//     unfiltered as they are stored, and then converted.
//   - Filters (filter, band). Paeth and Average depend on the pixel to the left, so AVX2 does eight rows at
//     once along a diagonal, each with its own filter. Flat background is skipped.
//
// kernels.go lists the hot loops with their contracts. Each exists in plain Go and, for amd64 with AVX2 and
// BMI2 and without the purego tag, in assembly that gives the same bytes. The symbol loop branches between
// literals and matches, since a loop without that branch is slower. Non-temporal stores gain too little to
// pay for a second path through every filter.
//
// After a change, run the fuzz targets FuzzAgainstImagePNG and FuzzKernelSets, and go run -tags peers
// ./bench/decode.
//
// # Differences from image/png
//
// On every valid still PNG the two give the same pixels, once 16-bit samples are cut to their high byte. On
// other files:
//
//   - We refuse an animation, an unknown critical chunk, and a zlib header that names a preset dictionary.
//   - We ignore a wrong CRC on a chunk that has no bearing on the pixels, PLTE in an image that is not
//     indexed, more palette entries than the depth can reach, tRNS beside an alpha channel, and bytes after
//     the zlib stream or inside IEND.
//   - We mask off the bits of a grey tRNS value that lie above a depth of 1, 2 or 4.
package pngdec
