//go:build !js && (!peers || !cgo)

package main

// peers returns nothing in a build without the C decoders.
func peers() []decoder { return nil }
