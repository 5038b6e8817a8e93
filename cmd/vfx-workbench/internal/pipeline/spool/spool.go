// Package spool keeps frames in a temporary file, so that more of them than fit in
// memory can be made once and read many times.
package spool

import (
	"errors"
	"io"
	"os"
	"sync"

	"github.com/klauspost/compress/snappy"

	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// MostBytes bounds the pixels that a spool is given for one clip: 4,000 frames of 1920x1080 px.
// They are compressed, and an effect is mostly empty, so the file is far smaller.
const MostBytes = 32 << 30

// Spool is numbered frames. It is safe for concurrent use.
type Spool struct {
	file   *os.File
	listed bool // the file still has a name

	mu     sync.Mutex
	end    int64
	places map[int]place
}

type place struct {
	at                    int64
	length, width, height int
}

// New returns an empty spool, which the caller closes.
func New() (*Spool, error) {
	file, err := os.CreateTemp("", "vfxatlas-frames-")
	if err != nil {
		return nil, unwritable(err)
	}
	// A file without a name cannot outlive the process, even a killed one. Windows refuses this.
	listed := os.Remove(file.Name()) != nil
	return &Spool{file: file, listed: listed, places: map[int]place{}}, nil
}

func unwritable(cause error) error {
	return advice.Errorf("the frames cannot be kept in a temporary file (%w); make room in %s, or set TMPDIR to another folder",
		cause, os.TempDir())
}

// Put stores a copy of m as frame i.
func (s *Spool) Put(i int, m texel.Image) error {
	packed := snappy.Encode(nil, m.Pix)
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := s.file.WriteAt(packed, s.end); err != nil {
		return unwritable(err)
	}
	s.places[i] = place{s.end, len(packed), m.Width, m.Height}
	s.end += int64(len(packed))
	return nil
}

// Get returns frame i, which must have been put.
func (s *Spool) Get(i int) (texel.Image, error) {
	s.mu.Lock()
	p := s.places[i]
	s.mu.Unlock()
	m, packed := texel.NewImage(p.width, p.height), make([]byte, p.length)
	_, err := s.file.ReadAt(packed, p.at)
	if err == nil {
		m.Pix, err = snappy.Decode(m.Pix, packed)
	}
	if err != nil {
		return texel.Image{}, advice.Errorf("reading frame %d back from a temporary file: %w", i, err)
	}
	return m, nil
}

// Close removes the file.
func (s *Spool) Close() error {
	err := s.file.Close()
	if s.listed {
		err = errors.Join(err, os.Remove(s.file.Name()))
	}
	return err
}

// Reader returns the pixels of the first frames, one after another.
func (s *Spool) Reader(frames int) io.Reader { return &reader{spool: s, end: frames} }

type reader struct {
	spool     *Spool
	next, end int
	rest      []byte
}

func (r *reader) Read(p []byte) (int, error) {
	if len(r.rest) == 0 {
		if r.next == r.end {
			return 0, io.EOF
		}
		m, err := r.spool.Get(r.next)
		if err != nil {
			return 0, err
		}
		r.rest, r.next = m.Pix, r.next+1
	}
	n := copy(p, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}
