// Package bc3 encodes and decodes BC3, which OpenGL calls S3TC DXT5. A block is
// eight bytes of alpha, then eight of colour.
//
// BC3 has one line of four steps for colour, and another for alpha. The alpha line has either eight steps, or
// six steps plus 0 and 255. The encoder fits both kinds.
//
//   - The greater colour endpoint always comes first, since some GPUs read the other order as three colours
//     and black.
//   - Vendors round the steps between the endpoints differently. Decode rounds to the nearest, and Mesa is
//     within 2 of that. So if a texel's alpha equals a value that is stored in the block, it always uses that
//     one.
//   - Green has six bits where red and blue have five, so a faint grey halo would add up to a green rim. In a
//     block with no value above 16, green therefore gives up its sixth bit.
package bc3
