//go:build linux

package limits

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

const largestSide = 16384

var artCommands = append(slices.Clone(atlasCommands), bakeCommand, packCommand)

func claimingPNG(side int) []byte {
	return fixture.Claiming(fixture.PNG(fixture.Noise(4, 4, 1)), side, side)
}

func claimingGIF(t *testing.T, side, frames int) []byte {
	dot := image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{color.White})
	var file bytes.Buffer
	require.NoError(t, gif.EncodeAll(&file, &gif.GIF{
		Config: image.Config{Width: side, Height: side}, Image: slices.Repeat([]*image.Paletted{dot}, frames), Delay: make([]int, frames),
	}))
	return file.Bytes()
}

// claiming returns a tiny file of each kind whose header says side by side px.
func claiming(t *testing.T, side int) map[string][]byte {
	le, be := binary.LittleEndian, binary.BigEndian
	var photo bytes.Buffer
	require.NoError(t, jpeg.Encode(&photo, fixture.Noise(8, 8, 1), nil))
	frame := photo.Bytes()[bytes.Index(photo.Bytes(), []byte{0xff, 0xc0}):]
	be.PutUint32(frame[5:], uint32(side<<16|side))

	tga := append([]byte{2: 10, 16: 32, 17: 8}, 0xff, 1, 2, 3, 4)
	le.PutUint32(tga[12:], uint32(side<<16|side))

	chunk := le.AppendUint64([]byte("VP8L\x0a\x00\x00\x00\x2f"), uint64((side-1)<<14|(side-1)))
	if side > largestSide { // which only the extended header can say
		chunk = le.AppendUint64([]byte("VP8X\x0a\x00\x00\x00\x00\x00\x00\x00"), uint64((side-1)<<24|(side-1)))
	}
	webp := slices.Concat([]byte("RIFF\x16\x00\x00\x00WEBP"), chunk, []byte{0})

	return map[string][]byte{"png": claimingPNG(side), "jpg": photo.Bytes(), "gif": claimingGIF(t, side, 1), "webp": webp, "tga": tga}
}

// save writes a file into a folder of its own, and returns its path.
func save(t *testing.T, name string, data []byte) string {
	return filepath.Join(fixture.Write(t, t.TempDir(), fstest.MapFS{name: {Data: data}}), name)
}

func TestTinyImagesThatClaimAHugeSize(t *testing.T) {
	// 16,000 px square is within every limit, and with the rest of the program over the cap.
	for _, side := range []int{16000, largestSide, 40000} {
		for kind, data := range claiming(t, side) {
			t.Run(fmt.Sprint(kind, side), func(t *testing.T) {
				file, want := save(t, "huge."+kind, data), fmt.Sprintf(`(?s)huge.*(%dx%[1]d|cut short|over the limit)`, side)
				refused(t, file, want, artCommands...)
				refused(t, filepath.Dir(file), want, atlasCommands[0], bakeCommand)
			})
		}
	}
}

func TestAnimationPastTheLimits(t *testing.T) {
	for _, data := range [][]byte{claimingGIF(t, 4096, 33), claimingGIF(t, 1, 65537)} {
		refused(t, save(t, "long.gif", data), `long.gif: .*(over the limit|animated GIF)`, artCommands...)
	}
}

func TestAnimationWithinTheLimitsThatFitsNoTexture(t *testing.T) {
	refused(t, save(t, "s.gif", claimingGIF(t, 4096, 32)), `32 frames of 4096|animated GIF`, artCommands...)
}

func TestABatchOfTinyImagesTooLargeForAPage(t *testing.T) {
	// 4096 px square. A lossless WebP of one opaque colour takes no bits for its pixels.
	webp := []byte("RIFF\x16\x00\x00\x00WEBPVP8L\x09\x00\x00\x00\x2f\xff\xcf\xff\x03\x88\x88\xfe\x07\x00")
	mayBeClear := slices.Clone(webp)
	mayBeClear[24] |= 1 << 4 // so that only its pixels show that trimming does not help
	for _, data := range [][]byte{webp, mayBeClear} {
		for count, want := range map[int]string{60: `sprite "0": 4096x4096.*does not fit a page`, 200: "over the limit of"} {
			files := fstest.MapFS{}
			for i := range count {
				files[fmt.Sprint(i, ".webp")] = &fstest.MapFile{Data: data}
			}
			refused(t, fixture.Write(t, t.TempDir(), files), want, packCommand)
		}
	}
}

func TestImageFilePastTheLimit(t *testing.T) {
	for _, kind := range []string{"png", "tga"} {
		file := save(t, "long."+kind, claiming(t, 4)[kind])
		require.NoError(t, os.Truncate(file, 2<<30)) // a hole, which takes no disk
		refused(t, file, `long\..* larger than the limit`, artCommands...)
	}
}
