// Command prebuild compiles the WebAssembly that a build with the release tag
// embeds. Run it from the module's root.
package main

import (
	"context"
	"log"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/web"
)

func main() {
	if err := web.Build(context.Background(), "cmd/vfx-workbench/internal/studio/web/built"); err != nil {
		log.Fatal(err)
	}
}
