// Package grid cuts a sheet into cells, and finds a grid that nobody wrote down.
//
// A grid is possible only if its cuts lie in empty gutters, though a few frames of a strip may touch. Its
// cells must also look like an animation: the art is centred, each cell resembles the next, and no cell holds
// several frames. If several grids separate the frames in the same way, [Find] takes the one in which the art
// moves most steadily.
//
// It stops and offers its best guess in these cases:
//
//   - Frames touch, two grids fit equally well, or each cell could be a run of several frames.
//   - The cells of a strip do not match the separate pieces of its art.
//   - The art shifts from cell to cell, and the cause could be either real movement or a gap between the
//     cells.
//   - The gaps differ across and down, or the spacing and the margin have different widths.
//   - A padded sheet has several rows of cells that are not square.
//   - The shapes or the colours of the frames suggest that they run by columns, or from the bottom row up.
//   - Each cell holds several separate pictures, or seems to have a gap on one side only.
//
// A file name such as fire_6x5.png or fire_64x64.png settles the first two cases, if the pixels allow that
// grid. A name never overrules the pixels: if they allow its grid but favour another, it stops.
//
// Frames that would follow each other about as well by columns are read by rows, with a notice.
package grid
