// Package exr reads the structure of an OpenEXR file, and leaves its pixels to ffmpeg.
//
// ffmpeg misplaces some data windows, takes depth or a vector for a colour, and fills a
// file that is cut short with black. So it is given only the plain files that [File.Plain] makes.
package exr

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strings"
)

var le = binary.LittleEndian

const magic = "\x76\x2f\x31\x01"

// Flags in the version field.
const (
	tiledFlag     = 1 << 9
	deepFlag      = 1 << 11
	multiPartFlag = 1 << 12
)

// Is reports whether data starts as an EXR does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }

// File is the part of an EXR that holds its colour.
type File struct {
	Size image.Point     // of the picture, which is its display window
	Data image.Rectangle // where its pixels lie on the picture. It may be smaller or larger
	// Channels describes the channels of the plain file. Files that have the same are decoded alike.
	Channels string
	Layer    string // the one that was found; "rgba" for a finished picture of any name
	HasAlpha bool
	// Alpha is that channel as a grey picture, if ffmpeg cannot read it with the colour:
	// it lies in another part, or has another depth.
	Alpha *File

	header header
	chunks [][]byte // each from its coordinates on
}

// header is the attributes of a part, by name.
type header map[string][]byte

var errTruncated = errors.New("the EXR is cut short; export or copy it again")

func damaged(how string) error {
	return fmt.Errorf("the EXR is damaged: %s; export or copy it again", how)
}

// structure is a whole file with its headers read.
type structure struct {
	data     []byte
	parts    []header
	channels [][]channel
	table    int64 // where the offsets of the first part's chunks start
	multi    bool
}

func readStructure(data []byte) (s structure, err error) {
	const version = 8 // where it ends
	if !Is(data) || len(data) < version {
		return s, errTruncated
	}
	flags := le.Uint32(data[4:])
	s.data, s.multi = data, flags&multiPartFlag != 0
	if flags&deepFlag != 0 {
		return s, errors.New("the EXR holds deep data; flatten it")
	}
	rest := data[version:]
	for len(s.parts) == 0 || s.multi && !bytes.HasPrefix(rest, []byte{0}) {
		h, after, err := readHeader(rest)
		if err != nil {
			return s, err
		}
		if flags&tiledFlag == 0 && string(h["type"]) != "tiledimage" {
			delete(h, "tiles")
		}
		s.parts, rest = append(s.parts, h), after
	}
	s.table = int64(len(data) - len(rest))
	s.channels = make([][]channel, min(len(s.parts), mostChannels))
	for i := 0; i < len(s.channels) && err == nil; i++ {
		s.channels[i], err = readChannels(s.parts[i]["channels"])
	}
	return s, err
}

// Layers names the pictures in an EXR. A file that cannot be read has none.
func Layers(data []byte) []string {
	s, err := readStructure(data)
	if err != nil {
		return nil
	}
	return namesOf(s.layers())
}

// Parse finds one of its [Layers] in an EXR, or for no name the finished picture, and checks that all
// of it is there. It takes no memory for pixels, and the result refers to data.
func Parse(data []byte, name string) (*File, error) {
	s, err := readStructure(data)
	if err != nil {
		return nil, err
	}
	l, err := choose(s.layers(), name)
	if err != nil {
		return nil, err
	}
	places := l.places()
	color := l.channels[slices.Min(slices.Collect(maps.Keys(places)))]
	part, index, hasAlpha := alphaOf(l, s.channels)
	together := hasAlpha && part == l.part && le.Uint32(l.channels[index].details) == le.Uint32(color.details)
	if together {
		places[index] = "A"
	}
	f, err := s.file(l.part, places)
	if err == nil && hasAlpha && !together {
		f.Alpha, err = s.file(part, map[int]string{index: "Y"})
	}
	if err != nil {
		return nil, err
	}
	f.Layer, f.HasAlpha = l.name(), hasAlpha
	if l.isFinished() {
		f.Layer = "rgba"
	}
	return f, nil
}

// file returns some of a part's channels.
func (s structure) file(part int, roles map[int]string) (f *File, err error) {
	f = &File{header: s.parts[part]}
	if f.Channels, err = plainList(f.header, s.channels[part], roles); err != nil {
		return nil, err
	}
	table, partNumber := s.table, 0
	if s.multi {
		table, partNumber = table+1, 4
		for _, before := range s.parts[:part] {
			table += 8 * int64(uint32(before.number("chunkCount", 0)))
		}
	}
	display := f.header.window("displayWindow")
	f.Size, f.Data = display.Size(), f.header.window("dataWindow").Sub(display.Min)
	if display.Empty() || f.Data.Empty() {
		return nil, damaged("it has no size")
	}
	return f, f.findChunks(s.data, table, partNumber)
}

// Shown returns the size of the picture in square pixels.
func (f *File) Shown() image.Point {
	aspect := float64(math.Float32frombits(uint32(f.header.number("pixelAspectRatio", 0))))
	if !(aspect > 0) {
		return f.Size
	}
	return image.Pt(int(min(max(math.Round(float64(f.Size.X)*aspect), 1), math.MaxInt32)), f.Size.Y)
}

func readHeader(data []byte) (h header, rest []byte, err error) {
	for h = (header{}); ; {
		name, after, ok := bytes.Cut(data, []byte{0})
		if ok && len(name) == 0 {
			if h["channels"] == nil {
				return nil, nil, damaged("it has no channels")
			}
			return h, after, nil
		}
		_, after, _ = bytes.Cut(after, []byte{0}) // its type
		if len(after) < 4 || int64(le.Uint32(after)) > int64(len(after)-4) {
			return nil, nil, errTruncated
		}
		end := 4 + int(le.Uint32(after))
		h[string(name)], data = after[4:end], after[end:]
	}
}

// number returns the i'th 32-bit number of an attribute, or 0 if it has none.
func (h header) number(name string, i int) int {
	if len(h[name]) < 4*i+4 {
		return 0
	}
	return int(int32(le.Uint32(h[name][4*i:])))
}

func (h header) window(name string) image.Rectangle {
	if len(h[name]) != 16 {
		return image.Rectangle{}
	}
	return image.Rectangle{image.Pt(h.number(name, 0), h.number(name, 1)), image.Pt(h.number(name, 2)+1, h.number(name, 3)+1)}
}

// rowsInChunk is indexed by compression: none, RLE, ZIPS, ZIP, PIZ, PXR24, B44, B44A, DWAA and DWAB.
var rowsInChunk = []int{1, 1, 1, 16, 32, 16, 32, 32, 32, 256}

func isDWA(h header) bool { return slices.Contains([]string{"\x08", "\x09"}, string(h["compression"])) }

// findChunks follows the table of offsets. Of a tiled file it takes the first level, which is the whole picture.
func (f *File) findChunks(data []byte, table int64, partNumber int) error {
	h := f.header
	if len(h["compression"]) != 1 || int(h["compression"][0]) >= len(rowsInChunk) {
		return errors.New("the EXR has a compression that cannot be read; export it with ZIP or PIZ")
	}
	block, coordinates := image.Pt(f.Data.Dx(), rowsInChunk[h["compression"][0]]), 4
	if h["tiles"] != nil {
		block, coordinates = image.Pt(h.number("tiles", 0), h.number("tiles", 1)), 16
	}
	if min(block.X, block.Y) < 1 {
		return damaged("its tiles have no size")
	}
	across, down := (f.Data.Dx()+block.X-1)/block.X, (f.Data.Dy()+block.Y-1)/block.Y
	if float64(table)+8*float64(across)*float64(down) > float64(len(data)) {
		return errTruncated
	}
	total, top := 0, h.window("dataWindow").Min.Y
	for i := range across * down {
		offset := le.Uint64(data[table+8*int64(i):])
		if offset == 0 || offset > uint64(len(data)) || len(data)-int(offset) < partNumber+coordinates+4 {
			return errTruncated // a renderer that was stopped leaves the table blank
		}
		chunk := data[int(offset)+partNumber:]
		length := int64(coordinates) + 4 + int64(le.Uint32(chunk[coordinates:]))
		if length > int64(len(chunk)) {
			return errTruncated
		}
		place := numbers(top + i*block.Y)
		if h["tiles"] != nil {
			place = numbers(i%across, i/across, 0, 0)
		}
		total += int(length)
		if !bytes.HasPrefix(chunk, place) || total > len(data) {
			return damaged("its pixels are not where its table says")
		}
		f.chunks = append(f.chunks, chunk[:length])
	}
	return nil
}

func numbers(values ...int) (data []byte) {
	for _, v := range values {
		data = le.AppendUint32(data, uint32(v))
	}
	return data
}

// ForeignPrimaries names the attribute by which the file states primaries that are not sRGB's, as ACES does.
func (f *File) ForeignPrimaries() (attribute string) {
	if space := strings.ToLower(string(f.header["oiio:ColorSpace"])); strings.Contains(space, "aces") || strings.Contains(space, "_ap") {
		return "oiio:ColorSpace"
	}
	if id := string(f.header["colorInteropID"]); id != "" && id != "unknown" {
		if id == "data" || strings.Contains(id, "rec709") || strings.Contains(id, "lin_srgb") {
			return ""
		}
		return "colorInteropID"
	}
	for i, want := range []float64{0.64, 0.33, 0.30, 0.60, 0.15, 0.06} {
		got := math.Float32frombits(uint32(f.header.number("chromaticities", i)))
		if f.header["chromaticities"] != nil && math.Abs(float64(got)-want) > 0.02 {
			return "chromaticities"
		}
	}
	if f.header.number("acesImageContainerFlag", 0) == 1 {
		return "acesImageContainerFlag"
	}
	return ""
}

// Plain returns an EXR of one part, whose colour is in R, G, B and A, or Y and A. Its pixels
// are those of f.Data, at the top left of a picture of that size, which must hold them.
func (f *File) Plain(size image.Point) []byte {
	version, h := 2, f.header
	if h["tiles"] != nil {
		version |= tiledFlag
	}
	out := append([]byte(magic), numbers(version)...)
	attribute := func(name, kind string, value []byte) {
		out = append(fmt.Appendf(out, "%s\x00%s\x00%s", name, kind, numbers(len(value))), value...)
	}
	attribute("channels", "chlist", []byte(f.Channels))
	attribute("compression", "compression", h["compression"])
	attribute("dataWindow", "box2i", numbers(0, 0, f.Data.Dx()-1, f.Data.Dy()-1))
	attribute("displayWindow", "box2i", numbers(0, 0, size.X-1, size.Y-1))
	attribute("lineOrder", "lineOrder", []byte{0})
	attribute("pixelAspectRatio", "float", numbers(int(math.Float32bits(1))))
	if h["tiles"] != nil {
		attribute("tiles", "tiledesc", append(numbers(h.number("tiles", 0), h.number("tiles", 1)), 0))
	}
	out = append(out, 0)
	offset := len(out) + 8*len(f.chunks)
	for _, chunk := range f.chunks {
		out, offset = le.AppendUint64(out, uint64(offset)), offset+len(chunk)
	}
	out = slices.Grow(out, offset-len(out))
	for i, chunk := range f.chunks {
		out = append(out, chunk...)
		if h["tiles"] == nil {
			le.PutUint32(out[len(out)-len(chunk):], uint32(i*rowsInChunk[h["compression"][0]]))
		}
	}
	return out
}
