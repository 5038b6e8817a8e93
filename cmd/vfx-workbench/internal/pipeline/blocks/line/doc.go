// Package line fits a line of colours to some of a block's texels: two endpoints
// on a coarse grid, and for each texel the index of a step between them. Every
// mode of BC7 and both halves of BC3 are such lines.
//
// Endpoints are found in three steps:
//
//  1. Find the principal axis of the texels, and spread the steps evenly over their extent along it.
//  2. Solve for the endpoints by least squares. Then, in each channel, try the 4x4 pairs of codes around that
//     answer, with the decoder's own rounding. This also settles the lowest bit, where BC7 shares it between
//     channels.
//  3. Give each texel its nearest step.
//
// Fit does that once. Improve repeats steps 2 and 3. It also starts again with one step left unused at either
// end, since a longer line may suit the grid better. That gains more than a wider search of partitions would.
// Polish leaves still more steps unused, and then moves single codes.
//
// The error that they minimise is the sum of squares. To favour emptiness, the colour of a black texel counts
// eight times, and so does an alpha of 0. Any other error of alpha counts twice, since in smoke it is all
// that shows. The finalists are judged as they look over black, over white and on a linear renderer, which
// brightens faint texels and their errors. That is Eye, which also gives each texel the step that looks best.
//
// All the arithmetic is in integers. Go fuses a floating-point multiply and add on some CPUs, so floats would
// give different bytes on different machines. Sixteen texels of one channel fill an AVX2 register, so the six
// loops over texels are also written in assembly. Other CPUs, and builds with the purego tag, use the same
// loops in plain Go.
package line
