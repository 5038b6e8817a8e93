// Package atlas embeds the sample atlases: muzzle, body, impact, persistent and particle.
// Between them they use every loop mode, both blends and mixed grids. The set of effects "samples" plays them.
//
//	impact, err := loader.Load(ctx, loader.FS(atlas.FS), "impact")
//	set, err := effect.Load(ctx, loader.FS(atlas.FS), "samples")
//
// Every pixel is drawn by this module's own generator, so the art is under the
// module's licence. Run go generate in this folder to redraw it.
package atlas

import "embed"

//go:generate go run ../../../cmd/vfx-workbench/internal/pipeline/samplegen -o .

// FS is an atlas root: <category>.manifest.json, <category>/<id>.png and samples.effects.json.
//
//go:embed *.json */*.png
var FS embed.FS
