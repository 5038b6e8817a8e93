//go:build !amd64 || purego

package effect

func evaluate(r *run) { evaluatePlainly(r) }

func prefetch[T any]([]T) {}
