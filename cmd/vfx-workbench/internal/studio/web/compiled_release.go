//go:build release

package web

import (
	"context"
	"embed"
	"io/fs"
)

// built is filled by "go run ./cmd/vfx-workbench/internal/studio/web/prebuild".
//
//go:embed built
var built embed.FS

func compiled(context.Context, func()) (fs.FS, error) { return fs.Sub(built, "built") }
