//go:build !unix

package filestamp

import "io/fs"

func inode(fs.FileInfo) uint64 { return 0 }
