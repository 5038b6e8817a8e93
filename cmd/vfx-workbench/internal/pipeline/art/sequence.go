package art

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"image"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Sequence is the frames of one effect. Files are decoded only when
// asked for, so a long export of large frames need not fit in memory.
type Sequence struct {
	Files     []string
	Sizes     []image.Point // of each frame
	Durations []float64     // milliseconds for each frame; nil unless the art is timed
	Hash      string        // as [Hash] gives it

	decoded   []Image
	animation *animatedGIF
	data      [][]byte // nil for a file that has to be read again
	sums      [][sha256.Size]byte
}

// keptBytes is how much of its files a Sequence holds on to.
const keptBytes = 256 << 20

// Open reads files that [List] gave: a frame from each, or all those of a lone GIF.
func Open(ctx context.Context, files []string) (*Sequence, error) {
	s := &Sequence{Files: files, Sizes: make([]image.Point, len(files)), data: make([][]byte, len(files))}
	var total atomic.Int64
	err := s.scan(ctx, func(i int, data []byte) (err error) {
		if total.Add(int64(len(data))) <= keptBytes || len(files) == 1 {
			s.data[i] = data
		}
		_, s.Sizes[i], err = inspect(files[i], data)
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(files) == 1 && countGIFFrames(s.data[0]) > 1 {
		if s.animation, err = openGIF(s.Sizes[0], s.data[0]); err != nil {
			return nil, fmt.Errorf("%s: %w", files[0], err)
		}
		s.Durations = slices.Clone(s.animation.durations)
		s.Sizes = slices.Repeat(s.Sizes, len(s.Durations))
	}
	return s, nil
}

// FromImages returns frames that came from no file.
func FromImages(frames []Image) *Sequence {
	s := &Sequence{decoded: frames}
	for _, m := range frames {
		s.Sizes = append(s.Sizes, image.Pt(m.Width, m.Height))
	}
	return s
}

// Hash returns a digest of the files' contents and order. Their names play no part.
func Hash(ctx context.Context, files []string) (string, error) {
	s := &Sequence{Files: files}
	err := s.scan(ctx, func(int, []byte) error { return nil })
	return s.Hash, err
}

func (s *Sequence) scan(ctx context.Context, visit func(i int, data []byte) error) error {
	s.sums = make([][sha256.Size]byte, len(s.Files))
	err := Each(ctx, len(s.Files), func(i int) error {
		data, err := readFile(s.Files[i])
		if err != nil {
			return err
		}
		s.sums[i] = sha256.Sum256(data)
		return visit(i, data)
	})
	all := sha256.New()
	for _, sum := range s.sums {
		all.Write(sum[:])
	}
	s.Hash = hex.EncodeToString(all.Sum(nil))
	return err
}

// Frame returns frame i, which the caller must not change. It is safe for concurrent use.
func (s *Sequence) Frame(ctx context.Context, i int) (m Image, err error) {
	if s.decoded != nil {
		return s.decoded[i], nil
	}
	if s.animation != nil {
		if m, err = s.animation.frame(ctx, i); err != nil {
			err = fmt.Errorf("%s: %w", s.Files[0], err)
		}
		return m, err
	}
	data := s.data[i]
	if data == nil {
		if data, err = readFile(s.Files[i]); err != nil {
			return m, err
		}
		if sha256.Sum256(data) != s.sums[i] {
			return m, fmt.Errorf("%s changed while it was being read; try again when the export is over", s.Files[i])
		}
	}
	return Decode(ctx, s.Files[i], data)
}

// Canvas returns the smallest size that holds each of sizes.
func Canvas(sizes []image.Point) (canvas image.Point) {
	for _, size := range sizes {
		canvas = image.Pt(max(canvas.X, size.X), max(canvas.Y, size.Y))
	}
	return canvas
}

// Centre returns where something of that size lies in the middle of canvas.
func Centre(size, canvas image.Point) image.Rectangle {
	return image.Rectangle{Max: size}.Add(canvas.Sub(size).Div(2))
}

// Each calls do for 0 to n-1 on every core, until one fails. The error is that
// of the lowest i, so that the same files always give the same message.
func Each(ctx context.Context, n int, do func(i int) error) error {
	var group errgroup.Group
	var failed atomic.Bool
	group.SetLimit(runtime.GOMAXPROCS(0))
	errs := make([]error, n)
	for i := 0; i < n && !failed.Load() && ctx.Err() == nil; i++ {
		group.Go(func() error {
			if errs[i] = do(i); errs[i] != nil {
				failed.Store(true)
			}
			return errs[i]
		})
	}
	if group.Wait() == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return errs[slices.IndexFunc(errs, func(err error) bool { return err != nil })]
}
