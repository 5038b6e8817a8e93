//go:build !purego

package motion

import "golang.org/x/sys/cpu"

// vectors says whether the functions below may be called.
var vectors = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// linearizeVectors is [linearizePlainly].
//
//go:noescape
func linearizeVectors(out *[scale * scale]products, c *cell)

// gatherVectors is [gatherPlainly].
//
//go:noescape
func gatherVectors(links []products, stride int, pixels *[scale * scale]products, weights *[scale * scale]float32)
