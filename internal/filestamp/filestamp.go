// Package filestamp tells whether files have changed, without reading them.
package filestamp

import (
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"time"
)

// Settled reports whether a file's next change is sure to give it another time. The
// coarsest file times, those of FAT, go in steps of two seconds.
func Settled(modified, now time.Time) bool { return now.Sub(modified).Abs() > 2*time.Second }

// Of returns a text that changes when a [Settled] file is written or replaced.
func Of(info fs.FileInfo) string {
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano(), inode(info))
}

// Sum returns one stamp for several files on disk, and whether all of them are [Settled].
func Sum(files []string) (stamp uint64, settled bool) {
	sum, settled := fnv.New64a(), true
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			fmt.Fprintln(sum, file, Of(info))
			settled = settled && Settled(info.ModTime(), time.Now())
		}
	}
	return sum.Sum64(), settled
}
