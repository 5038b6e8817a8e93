package editor

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// claiming returns a PNG whose header gives it that side. A decoder would find too few pixels.
func claiming(side uint32) []byte {
	data := append(fixture.PNG(sprite(1, 4, 4)), make([]byte, 4<<20)...)
	binary.BigEndian.PutUint32(data[16:], side)
	binary.BigEndian.PutUint32(data[20:], side)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

func TestImagesThatAreTooLargeLeaveTheLayout(t *testing.T) {
	u, dir := open(t), t.TempDir()
	lineUp(u)
	names, place := u.names(), u.place(u.names()[1])
	for side, count := range map[uint32]int{8192: 8, 16384: 2, 24000: 1} {
		var files []string
		for i := range count {
			files = append(files, writeFile(t, filepath.Join(dir, fmt.Sprint(side, "_", i, ".png")), claiming(side)))
		}
		u.choose(files...)
		for _, file := range files {
			assert.Regexp(t, fmt.Sprintf("%s is (too large at )?%dx", filepath.Base(file), side), u.text("#skipped"))
		}
		assert.Equal(t, []any{names, place}, []any{u.names(), u.place(names[1])})
	}
}

func TestManyLargeFramesTakeEdits(t *testing.T) {
	u, dir := open(t), t.TempDir()
	var files []string
	for i := range 256 {
		frame := image.NewPaletted(image.Rect(0, 0, 1024, 1024), color.Palette{color.NRGBA{uint8(i), 0, 0, 255}})
		var data bytes.Buffer
		require.NoError(t, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, frame))
		files = append(files, writeFile(t, filepath.Join(dir, fmt.Sprintf("f%03d.png", i)), data.Bytes()))
	}
	u.choose(files...)
	for padding := range 2 {
		u.typeIn(option("Padding"), strconv.Itoa(padding+1))
	}
	for range 2 {
		u.click(row(0))
		u.click("#remove")
		assert.Empty(t, u.text("#refusal p"))
	}
	assert.Len(t, u.names(), 254)
}

// dieAtRotate ends Go's program as running out of memory does, when it is first asked to rotate.
const dieAtRotate = `
const run = Go.prototype.run;
Go.prototype.run = function (instance) {
  const ended = run.call(this, instance), handle = globalThis.handle;
  return Promise.race([ended, new Promise((end) => {
    globalThis.handle = (request, ...rest) => request.includes('"rotate"') && !globalThis.hasDied ? end(globalThis.hasDied = true) : handle(request, ...rest);
  })]);
};`

func TestAPackerThatDiesComesBackWithTheLayout(t *testing.T) {
	u := openWith(t, dieAtRotate)
	lineUp(u)
	u.click(row(0))
	name := u.names()[0]
	before := u.place(name)
	u.typeIn("#y", "200")
	u.typeIn("#y", "300")
	u.click("#undo")
	moved, want := u.place(name), u.download("metadata", 1)
	u.click("#rotate")
	assert.Contains(t, u.text("#refusal p"), "started again, with your layout")
	assert.Equal(t, moved, u.place(name))
	assert.Equal(t, want, u.download("metadata", 1))
	u.click("#undo")
	assert.Equal(t, before, u.place(name))
}

func TestNoClickOrReasonIsLost(t *testing.T) {
	u, dir := open(t), t.TempDir()
	lineUp(u)
	u.step("a tab, after typing", func(u user) {
		u.click(row(0))
		u.pick("#page", "N")
		u.typeOver(option("MaxWidth"), "2000")
		at := u.middle("#tabs button")
		u.mouse(chromedp.MousePressed, at, 1)
		u.settle()
		u.mouse(chromedp.MouseReleased, at, 0)
		assert.Equal(u, "true", u.get("#tabs button", "ariaSelected"))
	})
	u.step("the reason, after Rotate", func(u user) {
		u.click(row(0))
		u.typeOver("#x", "-5")
		u.click("#rotate")
		assert.Contains(u, u.text("#refusal p"), "left edge")
		u.typeIn("#x", "5")
		assert.Empty(u, u.text("#refusal p"))
	})
	u.step("a file that was left out, once it is added", func(u user) {
		u.choose(writeFile(u.T, filepath.Join(dir, "late.png"), nil))
		require.Contains(u, u.text("#skipped"), "1 file was left out")
		u.choose(writePNG(u.T, filepath.Join(dir, "late.png"), sprite(9, 8, 8)))
		assert.Empty(u, u.text("#skipped"))
	})
	u.step("a page's ending", func(u user) {
		u.typeIn(option("File"), "hero")
		assert.Equal(u, "hero.png", u.get(option("File"), "value"))
	})
}
