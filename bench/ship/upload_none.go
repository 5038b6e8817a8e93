//go:build !cgo

package main

import (
	"io/fs"
	"log"
)

func openUploader(fs.FS) func(string, loaded) error {
	log.Fatal("the rows that make a texture need cgo; build with CGO_ENABLED=1")
	return nil
}
