// Package profile tells whether an image's file asks for another colour space than sRGB.
package profile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"

	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Space is what a file says of its colours. The zero Space is sRGB.
type Space struct {
	Foreign string // names what gives the file another colour space
	Linear  bool   // that space's numbers are linear light
}

// Advice says what follows for the file, and what to do about it.
func (s Space) Advice(file string) advice.Text {
	if s.Linear {
		return advice.Textf("%s has %s, which is ignored, so its linear light looks too dark; bake it with %s linear",
			file, s.Foreign, setting.SourceSpace)
	}
	return advice.Textf("%s has %s, which is ignored, so colours will differ from an image editor's; convert the art to sRGB", file, s.Foreign)
}

// Of returns the space of a PNG, a JPEG or a WebP.
func Of(file io.Reader) Space {
	const webpProfileAt = 30 // straight after the VP8X chunk
	r := bufio.NewReader(file)
	start, _ := r.Peek(webpProfileAt + 8)
	var profile []byte
	switch head := string(start); {
	case strings.HasPrefix(head, "\x89PNG"):
		return foreignChunk(colorChunks(r))
	case strings.HasPrefix(head, "\xff\xd8"):
		profile = jpegProfile(r)
	case strings.HasPrefix(head, "RIFF") && len(head) == webpProfileAt+8 && head[webpProfileAt:][:4] == "ICCP":
		size := binary.LittleEndian.Uint32(start[webpProfileAt+4:])
		_, _ = r.Discard(len(head)) // it has been peeked at
		profile, _ = io.ReadAll(io.LimitReader(r, int64(min(size, mostProfileBytes))))
	}
	return OfICC(profile)
}

// OfICC returns the space of an ICC profile, which may be empty.
func OfICC(profile []byte) Space {
	if len(profile) == 0 || isSRGB(profile) {
		return Space{}
	}
	return Space{"a colour profile for another colour space", isLinear(profile)}
}

// OfTransfer returns the space of a video, from its tone curve as ffmpeg names it. The curves
// of ordinary video pass for sRGB, as they do in a browser.
func OfTransfer(name string) Space {
	switch name {
	case "linear":
		return Space{"a linear tone curve", true}
	case "smpte2084", "arib-std-b67", "log100", "log316":
		return Space{Foreign: fmt.Sprintf("a tone curve for high dynamic range (%s)", name)}
	}
	return Space{}
}

// jpegProfile joins the parts of an ICC profile in a JPEG's APP2 segments.
func jpegProfile(r *bufio.Reader) (profile []byte) {
	const app2, startOfScan, label = 0xe2, 0xda, "ICC_PROFILE\x00"
	_, _ = r.Discard(2) // the signature, which has been peeked at
	for len(profile) < mostProfileBytes {
		var head [4]byte
		if _, err := io.ReadFull(r, head[:]); err != nil || head[0] != 0xff || head[1] == startOfScan {
			break
		}
		body, _ := io.ReadAll(io.LimitReader(r, int64(binary.BigEndian.Uint16(head[2:]))-2))
		if part, ok := bytes.CutPrefix(body, []byte(label)); ok && head[1] == app2 && len(part) > 2 {
			profile = append(profile, part[2:]...) // after the part's number and their count
		}
	}
	return profile
}

// colorChunks returns the chunks of a PNG that describe its colour space, by
// name. They come before the pixels, so only the start of the file is read.
func colorChunks(r *bufio.Reader) map[string][]byte {
	const signature, checksum = 8, 4
	chunks := map[string][]byte{}
	for skip := signature; ; {
		var head [8]byte
		if _, err := r.Discard(skip); err != nil {
			return chunks
		}
		if _, err := io.ReadFull(r, head[:]); err != nil || string(head[4:]) == "IDAT" {
			return chunks
		}
		size, name := int(binary.BigEndian.Uint32(head[:])), string(head[4:])
		if slices.Contains([]string{"cICP", "iCCP", "sRGB", "gAMA", "cHRM"}, name) {
			chunks[name], _ = io.ReadAll(io.LimitReader(r, int64(min(size, mostProfileBytes))))
		}
		skip = size - len(chunks[name]) + checksum
	}
}

// foreignChunk names the chunk in effect, unless that says sRGB. The cases are
// in the order of precedence that the PNG standard gives.
func foreignChunk(chunks map[string][]byte) Space {
	gamma := chunks["gAMA"]
	switch {
	case chunks["cICP"] != nil:
		if !bytes.Equal(chunks["cICP"], []byte{1, 13, 0, 1}) {
			const linear = 8
			return Space{"a cICP chunk for another colour space", bytes.HasPrefix(chunks["cICP"][min(len(chunks["cICP"]), 1):], []byte{linear})}
		}
	case chunks["iCCP"] != nil:
		name, packed, _ := bytes.Cut(chunks["iCCP"], []byte{0, 0})
		if profile := inflate(packed); !isSRGB(profile) {
			return Space{fmt.Sprintf("the colour profile %.80q (iCCP)", name), isLinear(profile)}
		}
	case chunks["sRGB"] != nil:
	case len(gamma) == 4 && !near(gamma, 500, 45455):
		return Space{fmt.Sprintf("a gamma of %.3g (gAMA)", 1e5/float64(binary.BigEndian.Uint32(gamma))), near(gamma, 1000, 100000)}
	case chunks["cHRM"] != nil && !near(chunks["cHRM"], 500, 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000):
		return Space{Foreign: "primaries that are not sRGB's (cHRM)"}
	}
	return Space{}
}

// near reports whether data starts with 32-bit numbers close to those wanted.
func near(data []byte, tolerance int, want ...int) bool {
	for i, w := range want {
		if got := word(data, 4*i); got < w-tolerance || got > w+tolerance {
			return false
		}
	}
	return true
}

// word returns the signed big-endian number at an offset, or 0 past the end.
func word(data []byte, at int) int {
	if at < 0 || at > len(data)-4 {
		return 0
	}
	return int(int32(binary.BigEndian.Uint32(data[at:])))
}
