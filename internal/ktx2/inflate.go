package ktx2

import (
	"errors"
	"fmt"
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
	blocks, err := decoder.DecodeAll(f.levels[level], room[:0:min(cap(room), need+Slack)])
	switch {
	case errors.Is(err, zstd.ErrDecoderSizeExceeded) || err == nil && len(blocks) != need:
		return nil, fmt.Errorf("level %d of the KTX2 file does not inflate to the %d bytes that its size needs", level, need)
	case err != nil:
		return nil, fmt.Errorf("%w (%w)", damaged(fmt.Sprint("level ", level)), err)
	}
	return blocks[:need:need], nil
}
