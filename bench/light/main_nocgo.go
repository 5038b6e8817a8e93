//go:build !cgo

package main

import "log"

func main() {
	log.SetFlags(0)
	log.Fatal("light: the renderer needs cgo; build with CGO_ENABLED=1 and a C compiler")
}
