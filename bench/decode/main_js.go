// Command decode, in a browser, is the part of that benchmark that measures.
package main

import (
	"log"
	"os"

	"github.com/vfxatlas/vfxatlas/loader"
)

// main is what bench/wasm runs in a browser, where our only kernels are the plain ones.
func main() {
	if err := compare(goDecoders()[:ours+1], loader.HTTP("flipbooks"), os.Args[1:], 5); err != nil {
		log.Fatal(err)
	}
}
