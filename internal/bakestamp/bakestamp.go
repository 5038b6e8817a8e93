// Package bakestamp ties a baked PNG to the manifest that says how to read it.
//
// The two are separate files, so a reader can get one from before a bake and the other from
// after it. The stamp is a short digest that is both in the PNG and in its clip's record.
// Comparing them costs no hashing.
//
// The chunk that holds it is marked as unsafe to copy, so an editor that changes the pixels
// drops it. An image with no stamp passes.
package bakestamp

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"
)

// Field is the field of a manifest's layer that holds its record.
const Field = "bakedFrom"

// Length is that of every stamp, and HeadSize how much of a file it takes to read one.
const (
	Length   = 16
	HeadSize = stampAt + Length + crc32.Size
)

const (
	chunkAt = 33 // just after the header
	stampAt = chunkAt + 8
)

// Add returns a PNG with a stamp.
func Add(png []byte, stamp string) []byte {
	return slices.Concat(png[:chunkAt], chunk(stamp), png[chunkAt:])
}

// Read returns the stamp of a PNG, or "".
func Read(png []byte) string {
	if len(png) < HeadSize {
		return ""
	}
	stamp := string(png[stampAt:][:Length])
	if !bytes.HasPrefix(png[chunkAt:], chunk(stamp)) {
		return ""
	}
	return stamp
}

// Contradicts reports whether a PNG comes from another bake than a record, which is JSON or empty.
func Contradicts(png []byte, record string) bool {
	return record != "" && !strings.Contains(record, Read(png))
}

func chunk(stamp string) []byte {
	data := append(binary.BigEndian.AppendUint32(nil, Length), "vfXB"+stamp...)
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data[4:]))
}
