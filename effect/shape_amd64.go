//go:build !purego

package effect

import "golang.org/x/sys/cpu"

func evaluate(r *run) {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		evaluateAVX2(r)
	} else {
		evaluatePlainly(r)
	}
}

//go:noescape
func evaluateAVX2(r *run)

// prefetch starts to bring some births into the cache.
//
//go:noescape
func prefetch(births []birth)
