package ktx2

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// Slack is the spare capacity with which [File.Inflate] can copy in wide steps.
const Slack = 64

// inflater is a function, so that a program that inflates nothing links no zstd.
func inflater() (*zstd.Decoder, error) {
	shared.once.Do(func() {
		// The cap is what stops a bomb: no level grows past the room that it was given.
		shared.decoder, shared.err = zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderConcurrency(0))
	})
	return shared.decoder, shared.err
}

var shared struct {
	once    sync.Once
	decoder *zstd.Decoder
	err     error
}

// Inflate returns a level's blocks, written to room. That must have a capacity of
// [Header.LevelBytes] and is fastest with [Slack] more. It is safe for concurrent use.
func (f *File) Inflate(level int, room []byte) ([]byte, error) {
	need := int(f.LevelBytes(level))
	if !f.deflated {
		return append(room[:0], f.levels[level]...), nil
	}
	decoder, err := inflater()
	if err != nil {
		return nil, err
	}
	strips := stripsOf(f.levels[level], need)
	cores := min(runtime.GOMAXPROCS(0), len(strips))
	faults := make([]error, cores)
	var working sync.WaitGroup
	for i := range cores {
		run := strips[i*len(strips)/cores : (i+1)*len(strips)/cores]
		end := run[len(run)-1].end
		if end == need { // the others' slack would be the next one's start
			end = min(cap(room), need+Slack)
		}
		working.Go(func() { faults[i] = inflateRun(decoder, run, room[:end:end]) })
	}
	working.Wait()
	switch err := cmp.Or(faults...); {
	case errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return nil, fmt.Errorf("level %d of the KTX2 file does not inflate to the %d bytes that its size needs", level, need)
	case err != nil:
		return nil, fmt.Errorf("%w (%w)", damaged(fmt.Sprint("level ", level)), err)
	}
	return room[:need:need], nil
}

// inflateRun does strips in order, so that each has the next one's place for its slack.
func inflateRun(decoder *zstd.Decoder, run []strip, room []byte) error {
	for _, p := range run {
		blocks, err := decoder.DecodeAll(p.deflated, room[p.start:p.start:min(p.end+Slack, cap(room))])
		if err != nil {
			return err
		}
		if len(blocks) != p.end-p.start {
			return zstd.ErrDecoderSizeExceeded
		}
		copy(room[p.start:p.end], blocks) // which costs nothing unless the decoder has moved them
	}
	return nil
}
