// Package astc encodes and decodes ASTC 4x4 by running Arm's astcenc.
//
// It is run at -medium in a temporary folder, on strips of half a million texels, so that progress can be
// shown. It also does the decoding.
//
// astcenc can give a colour of 1 to a black block whose alpha varies. We replace those blocks with our own,
// which have a line of 16 alphas.
package astc
