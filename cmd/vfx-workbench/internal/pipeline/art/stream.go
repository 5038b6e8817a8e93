package art

import (
	"cmp"
	"context"
	"errors"
	"sort"
	"sync"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/spool"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// run is neighbouring frames that one start of ffmpeg decodes.
type run struct {
	end    int // it starts where the one before it ends
	decode func(ctx context.Context, put func(i int, m texel.Image) error) error
	// A paced run keeps only a little ahead of its readers, and they may have its frames as they
	// come. Any other is decoded whole first, so that no frame is used before ffmpeg has vouched for it.
	paced bool

	started bool
	ready   int // the frames before this one can be read
	err     error
}

// stream serves frames that are dear to decode, in any order and as often as they are asked
// for. A run starts when one of its frames is first wanted, and leaves them in a spool.
type stream struct {
	mu      sync.Mutex
	changed sync.Cond
	runs    []run
	wanted  int // the highest frame that was asked for
	spool   *spool.Spool

	life    context.Context // of the runs, which outlast the call that starts them
	stop    context.CancelFunc
	running sync.WaitGroup
}

func newStream(runs []run) *stream {
	s := &stream{runs: runs}
	s.changed.L = &s.mu
	s.life, s.stop = context.WithCancel(context.Background())
	return s
}

var errClosed = errors.New("the art has been closed")

func (s *stream) frame(ctx context.Context, i int) (texel.Image, error) {
	if err := s.await(ctx, i); err != nil {
		return texel.Image{}, err
	}
	return s.spool.Get(i)
}

func (s *stream) await(ctx context.Context, i int) (err error) {
	defer context.AfterFunc(ctx, func() { s.update(func() {}) })()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.life.Err() != nil {
		return errClosed
	}
	if s.spool == nil {
		if s.spool, err = spool.New(); err != nil {
			return err
		}
	}
	r := &s.runs[sort.Search(len(s.runs), func(n int) bool { return s.runs[n].end > i })]
	if !r.started {
		r.started = true
		s.running.Go(func() { s.decode(r) })
	}
	s.wanted = max(s.wanted, i)
	s.changed.Broadcast()
	for r.ready <= i && r.err == nil && ctx.Err() == nil {
		s.changed.Wait()
	}
	return cmp.Or(ctx.Err(), r.err)
}

func (s *stream) decode(r *run) {
	const ahead = 8 // frames. A damaged one is found this long before it is used
	err := r.decode(s.life, func(i int, m texel.Image) error {
		if err := s.spool.Put(i, m); err != nil || !r.paced {
			return err
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		r.ready = i + 1 - ahead
		s.changed.Broadcast()
		for r.ready > s.wanted+ahead && s.life.Err() == nil {
			s.changed.Wait()
		}
		return s.life.Err()
	})
	s.update(func() { r.ready, r.err = r.end, err })
}

func (s *stream) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	s.changed.Broadcast()
}

// close stops ffmpeg and removes the spool.
func (s *stream) close() {
	s.update(s.stop)
	s.running.Wait()
	if s.spool != nil {
		s.spool.Close()
	}
}
