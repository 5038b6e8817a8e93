// Command start, in a browser, is the part of that benchmark that measures.
package main

import (
	"encoding/json"
	"log"
	"os"
	"syscall/js"

	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/loader"
)

func main() {
	gl := js.Global().Get("OffscreenCanvas").New(side, side).Call("getContext", "webgl2")
	// A browser's finish does not wait, but reading a pixel does.
	finish := func() {
		gl.Call("readPixels", 0, 0, 1, 1, gl.Get("RGBA"), gl.Get("UNSIGNED_BYTE"), js.Global().Get("Uint8Array").New(4))
	}
	finish()
	took, err := start(gpu.WebGL(gl), loader.HTTP("atlas"), finish)
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(took)
	}
	if err != nil {
		log.Fatal(err)
	}
}
