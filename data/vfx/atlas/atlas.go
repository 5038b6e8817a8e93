// Package atlas embeds the sample atlases: muzzle, body, impact and persistent.
// Between them they use every loop mode, both blends and mixed grids.
//
//	impact, err := loader.Load(ctx, loader.FS(atlas.FS), "impact")
//
// Every pixel is drawn by this module's own generator, so the art is under the
// module's licence. Run go generate in this folder to redraw it.
package atlas

import "embed"

//go:generate go run ../../../cmd/vfx-workbench/internal/pipeline/samplegen -o .

// FS is an atlas root: <category>.manifest.json and <category>/<id>.png.
//
//go:embed *.manifest.json */*.png
var FS embed.FS
