// Package shipped embeds the sample effects as a game ships them: trimmed, scaled to
// a quality, and block-compressed for every kind of device. Run go generate in this
// folder to make them again; that needs astcenc.
package shipped

import "embed"

//go:generate go run ../../../cmd/vfx-workbench compact ../../../data/vfx/atlas --codec bc7,bc3,astc --quality 30 -o .

// FS is an atlas root.
//
//go:embed *.manifest.json *.effects.json */*.png */*.ktx2
var FS embed.FS
