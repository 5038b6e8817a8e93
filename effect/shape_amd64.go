//go:build !purego

package effect

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

func evaluate(r *run) {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		evaluateAVX2(r)
	} else {
		evaluatePlainly(r)
	}
}

//go:noescape
func evaluateAVX2(r *run)

// prefetch starts to bring a list into the cache.
func prefetch[T any](list []T) {
	prefetchBytes(unsafe.Pointer(unsafe.SliceData(list)), uintptr(len(list))*unsafe.Sizeof(list[0]))
}

//go:noescape
func prefetchBytes(start unsafe.Pointer, size uintptr)
