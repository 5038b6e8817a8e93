package pngdec

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// fuzzLimit bounds the bytes that one fuzz input may decode to.
const fuzzLimit = 1 << 19

// FuzzAgainstImagePNG mutates whole files. Both decoders must give the same
// pixels or both refuse, apart from the differences that doc.go lists.
func FuzzAgainstImagePNG(f *testing.F) {
	r := newRand()
	for i, kind := range kinds {
		for _, level := range []int{zlib.NoCompression, zlib.DefaultCompression} {
			kind.Header, kind.interlaced = Header{9 + i, 10}, r.IntN(4) == 0
			f.Add(sample(r, kind, level, allFilters...))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = ReadHeader(data)
		chunks := repair(data)
		data = assemble(chunks...)
		header, err := readFormat(data)
		if err != nil || header.Width*header.Height > fuzzLimit/8 {
			return
		}
		got, err := decodeWith(fastest, data)
		if errors.Is(err, ErrAnimated) || errors.Is(err, errCriticalChunk) {
			return
		}
		want, wantErr := reference(assemble(withoutHarmlessFaults(header, chunks)...))
		if wantErr != nil {
			require.Error(t, err, "image/png says: %v", wantErr)
			return
		}
		require.NoError(t, err)
		requireSame(t, want, got, header.String())
	})
}

// repair returns the chunks of a mutated file, with one IDAT chunk for the first
// run of them. Its stream, if valid, gets the right header and checksum.
func repair(data []byte) (chunks []chunk) {
	first := -1
	for data = data[min(len(data), len(signature)):]; ; {
		name, body, rest, ok := splitChunk(data)
		if !ok {
			break
		}
		data = rest
		if string(name) == "IDAT" && first < 0 {
			first = len(chunks)
		} else if string(name) == "IDAT" && first == len(chunks)-1 {
			chunks[first].body = append(chunks[first].body, body...)
			continue
		}
		chunks = append(chunks, chunk{string(name), slices.Clone(body)})
	}
	if first >= 0 && len(chunks[first].body) > 2 {
		stream, raw, _ := referenceInflate(chunks[first].body[2:])
		chunks[first].body = wrapZlib(stream, raw)
	}
	return chunks
}

// referenceInflate returns the deflate stream at the start of data, and what
// compress/flate makes of it, up to fuzzLimit bytes.
func referenceInflate(data []byte) (stream, raw []byte, err error) {
	in := bytes.NewReader(data)
	raw, err = io.ReadAll(io.LimitReader(flate.NewReader(in), fuzzLimit))
	if err != nil {
		return data, raw, err
	}
	return data[:len(data)-in.Len()], raw, nil
}

// withoutHarmlessFaults removes what this package ignores and image/png does not.
func withoutHarmlessFaults(f format, chunks []chunk) (kept []chunk) {
	for _, c := range chunks {
		c.body = slices.Clone(c.body)
		switch {
		case c.name == "PLTE" && f.color != indexed, c.name == "tRNS" && f.channels()%2 == 0:
			continue
		case c.name == "PLTE" && len(c.body)%3 == 0 && len(c.body) <= 3*256:
			c.body = c.body[:min(len(c.body), 3<<f.depth)]
		case c.name == "tRNS" && f.color == grey && f.depth < 8 && len(c.body) == 2:
			c.body[1] &= 1<<f.depth - 1
		case c.name == "IEND":
			c.body = nil
		}
		kept = append(kept, c)
	}
	return kept
}

// FuzzKernelSets reads its input both as a deflate stream and as the residuals
// of an image, so that every input reaches the kernels.
func FuzzKernelSets(f *testing.F) {
	r := newRand()
	for i := range kinds {
		d := new(deflater)
		if i%3 == 0 {
			d.beginFixed()
		} else {
			d.beginDynamic(randomLengths(r, 286), randomLengths(r, 30))
		}
		for range 30 {
			d.literals(noise(r, 1+r.IntN(6)))
			d.match(1+r.IntN(min(len(d.raw), 1<<r.IntN(12))), 3+r.IntN(256))
		}
		d.end()
		f.Add(d.zlib()[2:], uint8(i), uint8(20+7*i), uint8(20), uint8(255))
	}
	f.Fuzz(func(t *testing.T, data []byte, kind, width, height, split uint8) {
		chunkSize := 1 + int(split)*int(split)/16
		compareInflaters(t, data, chunkSize)

		image := kinds[int(kind)%len(kinds)]
		image.Header, image.interlaced = Header{1 + int(width), 1 + int(height%32)}, kind >= 192
		extra := colorChunks(newRand(), image, kind%64 >= 48, make([]byte, 8))
		file := encode(image, expandResiduals(image, data), zlib.NoCompression, 64*chunkSize, extra...)
		want, err := decodeWith(&plain, file)
		require.NoError(t, err)
		got, err := decodeWith(fastest, file)
		require.NoError(t, err)
		requireSame(t, want, got, image.String())
	})
}

// compareInflaters holds every kernel set to compress/flate.
func compareInflaters(t *testing.T, data []byte, chunkSize int) {
	stream, want, wantErr := referenceInflate(data)
	if len(want) == fuzzLimit {
		return
	}
	if wantErr != nil {
		stream = append([]byte{0x78, 0x9c}, stream...)
	} else {
		stream = wrapZlib(stream, want)
	}
	for set, k := range kernelSets {
		got, err := inflate(t.Context(), t, k, stream, chunkSize, len(want))
		if wantErr != nil {
			require.Error(t, err, "%s; compress/flate says: %v", set, wantErr)
			continue
		}
		require.NoError(t, err, set)
		requireSame(t, want, got, set)
	}
}

// expandResiduals fills the rows of f from data, over and over. One value in
// eight stands for a run of zeros.
func expandResiduals(f format, data []byte) (rows []byte) {
	data = append(slices.Clip(data), filterPaeth)
	i := 0
	next := func() byte {
		i++
		return data[(i-1)%len(data)]
	}
	zeros := 0
	for _, pass := range passSizes(f) {
		for range pass.Height {
			rows = append(rows, next()%(filterPaeth+1))
			for range f.rowBytes(pass.Width) {
				var residual byte
				if zeros > 0 {
					zeros--
				} else if residual = next(); residual%8 == 7 {
					zeros = int(residual) * int(residual) / 32
				}
				rows = append(rows, residual)
			}
		}
	}
	return rows
}
