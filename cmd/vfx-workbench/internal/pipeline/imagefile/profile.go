package imagefile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Profile is what a file says of its colours. The zero Profile is sRGB.
type Profile struct {
	Foreign string // names what gives the file another colour space
	Linear  bool   // that space's numbers are linear light
}

// Advice says what follows for the file, and what to do about it.
func (p Profile) Advice(file string) advice.Text {
	if p.Linear {
		return advice.Textf("%s has %s, which is ignored, so its linear light looks too dark; bake it with %s linear",
			file, p.Foreign, setting.SourceSpace)
	}
	return advice.Textf("%s has %s, which is ignored, so colours will differ from an image editor's; convert the art to sRGB", file, p.Foreign)
}

// ProfileOf returns the space of a PNG, a JPEG or a WebP.
func ProfileOf(file io.Reader) Profile {
	const webpProfileAt = 30 // straight after the VP8X chunk
	r := bufio.NewReader(file)
	start, _ := r.Peek(webpProfileAt + 8)
	var profile []byte
	switch head := string(start); {
	case strings.HasPrefix(head, pngSignature):
		return foreignChunk(leadingChunks(r, "cICP", "iCCP", "sRGB", "gAMA", "cHRM"))
	case strings.HasPrefix(head, "\xff\xd8"):
		const app2, numbering = 0xe2, 2 // each part has its number and their count
		profile = jpegMetadata(r, app2, "ICC_PROFILE\x00", numbering)
	case strings.HasPrefix(head, "RIFF") && len(head) == webpProfileAt+8 && head[webpProfileAt:][:4] == "ICCP":
		size := binary.LittleEndian.Uint32(start[webpProfileAt+4:])
		_, _ = r.Discard(len(head)) // it has been peeked at
		profile, _ = io.ReadAll(io.LimitReader(r, int64(min(size, mostProfileBytes))))
	}
	return profileOfICC(profile)
}

// profileOfICC returns the space of an ICC profile, which may be empty.
func profileOfICC(profile []byte) Profile {
	if len(profile) == 0 || isSRGB(profile) {
		return Profile{}
	}
	return Profile{"a colour profile for another colour space", isLinear(profile)}
}

// ProfileOfTransfer returns the space of a video, from its tone curve as ffmpeg names it. The curves
// of ordinary video pass for sRGB, as they do in a browser.
func ProfileOfTransfer(name string) Profile {
	switch name {
	case "linear":
		return Profile{"a linear tone curve", true}
	case "smpte2084", "arib-std-b67", "log100", "log316":
		return Profile{Foreign: fmt.Sprintf("a tone curve for high dynamic range (%s)", name)}
	}
	return Profile{}
}

// jpegMetadata joins the segments of a JPEG that have a marker and start with a label. It leaves
// out the label, and so many bytes after it.
func jpegMetadata(r *bufio.Reader, marker byte, label string, skip int) (joined []byte) {
	const startOfScan = 0xda
	_, _ = r.Discard(2) // the signature, which the caller has seen
	for len(joined) < mostProfileBytes {
		var head [4]byte
		if _, err := io.ReadFull(r, head[:]); err != nil || head[0] != 0xff || head[1] == startOfScan {
			break
		}
		body, _ := io.ReadAll(io.LimitReader(r, int64(binary.BigEndian.Uint16(head[2:]))-2))
		if part, ok := bytes.CutPrefix(body, []byte(label)); ok && head[1] == marker && len(part) > skip {
			joined = append(joined, part[skip:]...)
		}
	}
	return joined
}

// foreignChunk names the chunk in effect, unless that says sRGB. The cases are
// in the order of precedence that the PNG standard gives.
func foreignChunk(chunks map[string][]byte) Profile {
	gamma := chunks["gAMA"]
	switch {
	case chunks["cICP"] != nil:
		if !bytes.Equal(chunks["cICP"], []byte{1, 13, 0, 1}) {
			const linear = 8
			return Profile{"a cICP chunk for another colour space", bytes.HasPrefix(chunks["cICP"][min(len(chunks["cICP"]), 1):], []byte{linear})}
		}
	case chunks["iCCP"] != nil:
		name, packed, _ := bytes.Cut(chunks["iCCP"], []byte{0, 0})
		if profile := inflate(packed); !isSRGB(profile) {
			return Profile{fmt.Sprintf("the colour profile %.80q (iCCP)", name), isLinear(profile)}
		}
	case chunks["sRGB"] != nil:
	case len(gamma) == 4 && !near(gamma, 500, 45455):
		return Profile{fmt.Sprintf("a gamma of %.3g (gAMA)", 1e5/float64(binary.BigEndian.Uint32(gamma))), near(gamma, 1000, 100000)}
	case chunks["cHRM"] != nil && !near(chunks["cHRM"], 500, 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000):
		return Profile{Foreign: "primaries that are not sRGB's (cHRM)"}
	}
	return Profile{}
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
