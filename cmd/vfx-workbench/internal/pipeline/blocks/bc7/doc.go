// Package bc7 encodes and decodes BC7, which OpenGL calls BPTC.
//
// BC7 can split a block's texels into up to three subsets, each with a line of its own. Each way to split
// them is a partition. There are eight modes, which trade the number of lines against the precision of
// endpoints and steps. The encoder uses them all.
//
//   - Mode 6 has one line of 16 steps. It is always tried, and first.
//   - Modes 4 and 5 have a line for three channels and one for the fourth. Each channel is tried as the
//     fourth.
//   - Mode 7 has two lines with alpha, and is tried on the 8 best partitions.
//   - Modes 1 and 3 have two opaque lines, and are tried on the 3 and 4 best.
//   - Modes 0 and 2 have three opaque lines, and are tried on the 2 best.
//
// Fitting all 64 partitions would be slow, so they are ranked first. The texels are projected onto the plane
// of their two principal axes. In that plane, the error of a subset's best line has a closed form, which
// needs five sums that are looked up row by row.
//
// A mode is skipped if the error so far is already too small for it to beat. Up to four of the best fits are
// then improved, and the winner is polished. Of two equal fits, the mode that was tried first wins.
//
// A block's bytes depend on its own texels alone. So equal blocks give equal bytes, which zstd finds, and the
// work can be shared among cores in any way. Favouring a neighbour's mode would not make the files smaller.
package bc7
