package loader

import (
	"os"
	"syscall"
	"unsafe"
)

// allocate returns zeroed memory for pixels that are about to be written.
// Faulting it in 4 KiB at a time costs more than decoding into it, so it asks
// for huge pages, and for all of them in one call.
func allocate(n int) []byte {
	const (
		hugePage        = 2 << 20
		populateWrite   = 23       // MADV_POPULATE_WRITE, since Linux 5.14
		mostAtOnce      = 64 << 20 // the call cannot be cancelled
		leastWorthACall = 128 << 10
	)
	pixels := make([]byte, n)
	if n >= hugePage/4 {
		advise(pixels, hugePage, syscall.MADV_HUGEPAGE)
	}
	if n >= leastWorthACall {
		advise(pixels[:min(n, mostAtOnce)], uintptr(os.Getpagesize()), populateWrite)
	}
	return pixels
}

// advise rounds memory outward to whole pages, so that buffers made one after
// another share the page between them. The memory works without it, so errors are ignored.
func advise(memory []byte, page, advice uintptr) {
	at := uintptr(unsafe.Pointer(&memory[0]))
	start, end := at&^(page-1), (at+uintptr(len(memory))+page-1)&^(page-1)
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, start, end-start, advice)
}
