// Package check finds what is wrong with an atlas: errors that keep it from
// loading or from a budget, and warnings about art that will look wrong.
//
// [Atlas] checks one that is loaded, and [Run] loads and checks several. The
// table in rules.go lists every rule.
//
// # What the warnings let pass
//
//   - cut-off: stills, clips with the nearest filter, and art that fades or narrows toward the edge. Nor for
//     the edge that the pivot is on, feet that stand on the bottom edge, or an edge that bake --crop made. On
//     a sheet, nor for an edge that the art reaches in every frame.
//   - loop-seam: loops of under 4 frames, and art that is not baked yet.
//   - abrupt-end: flashes of under 4 frames, clips with the nearest filter, and other tools' sheets.
//   - blank-frame: a blank first frame, unless all the frames are blank, and a still on a sheet.
//   - repeated-frame: parameterized clips, and clips with the nearest filter, since pixel art holds a pose by
//     repeating a frame.
//   - unplayed-art: black cells and faint noise.
//   - alpha-mode: dark smoke, shadows, premultiplied glows and hard edges.
//   - opaque: solid stills.
//   - pivot-outside: a pivot on the edge.
//   - pivot-fraction: the pivot 0,0, and a canvas of under 4 px.
//   - stale: a source that is missing, since a checkout of the game need not hold the art.
//   - stale-image: pages that were renamed.
//   - unused-image: hidden files and subfolders.
//   - mostly-empty: less than 256 KiB of waste.
//   - color-profile: a profile of any name that has sRGB's values, and a gamma of 2.2.
//   - frame-files: hidden files, and files that are not images.
//   - old-version: fields of your own that have those names but another shape.
package check
