//go:build !amd64 || purego

package motion

// This build has no vector code.
var (
	vectors          = false
	linearizeVectors = linearizePlainly
	gatherVectors    = gatherPlainly
)
