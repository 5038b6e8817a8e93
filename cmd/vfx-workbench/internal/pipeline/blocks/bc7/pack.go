package bc7

import (
	"encoding/binary"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/line"
)

// shape is what a block says before its endpoints.
type shape struct{ mode, partition, rotation, selector uint8 }

// encoding is one way to store a block. It has a line for each subset. Modes 4
// and 5 have one for three channels and then one for the channel apart.
// Channels are in the texels' order, whatever the rotation.
type encoding struct {
	shape
	lines [3]line.Line
}

// pack returns the block's bits.
func (e encoding) pack() (block [16]byte) {
	m := &modes[e.mode]
	p := &partitions[m.subsets][e.partition]
	var w bitWriter
	w.put(1<<e.mode, int(e.mode)+1)
	w.put(e.partition, m.partitionBits)
	w.put(e.rotation, m.rotationBits)
	w.put(e.selector, m.selectorBits)

	if m.separateIndexBits == 0 {
		for s := range m.subsets {
			orient(&e.lines[s], p.anchors[s], m.indexBits)
		}
		w.endpoints(m, e.lines[:m.subsets])
		w.indices(m.indexBits, p, e.lines[:])
	} else {
		narrow, wide := e.lines[e.selector:], e.lines[1-e.selector:]
		orient(&narrow[0], 0, m.indexBits)
		orient(&wide[0], 0, m.separateIndexBits)
		var stored [1]line.Line
		for c := range 4 {
			ends, from := &e.lines[c/3].Ends, rotated(c, e.rotation)
			stored[0].Ends[0][c], stored[0].Ends[1][c] = ends[0][from], ends[1][from]
		}
		w.endpoints(m, stored[:])
		w.indices(m.indexBits, p, narrow)
		w.indices(m.separateIndexBits, p, wide)
	}
	binary.LittleEndian.PutUint64(block[:], w.low)
	binary.LittleEndian.PutUint64(block[8:], w.high)
	return block
}

// orient turns a line round if its anchor's index has the top bit, which is not stored.
func orient(l *line.Line, anchor uint8, indexBits int) {
	if l.Index[anchor]>>(indexBits-1) == 0 {
		return
	}
	l.Ends[0], l.Ends[1] = l.Ends[1], l.Ends[0]
	for i := range l.Index {
		l.Index[i] ^= 1<<indexBits - 1
	}
}

// bitWriter takes exactly 128 bits, lowest first. They enter at the top and move down.
type bitWriter struct{ low, high uint64 }

func (w *bitWriter) put(field uint8, n int) {
	if n != 0 {
		down, up := n&63, (64-n)&63
		w.low, w.high = w.low>>down|w.high<<up, w.high>>down|uint64(field)<<up
	}
}

func (w *bitWriter) endpoints(m *mode, lines []line.Line) {
	for c := range 4 {
		n := m.channelBits(c)
		for s := range lines {
			w.put(uint8(lines[s].Ends[0][c]>>(8-n)), n)
			w.put(uint8(lines[s].Ends[1][c]>>(8-n)), n)
		}
	}
	for s := range lines {
		if m.parity != line.Free {
			w.put(uint8(lines[s].Ends[0][0]>>(7-m.colorBits)&1), 1)
		}
		if m.parity == line.PerEndpoint {
			w.put(uint8(lines[s].Ends[1][0]>>(7-m.colorBits)&1), 1)
		}
	}
}

func (w *bitWriter) indices(indexBits int, p *partition, lines []line.Line) {
	for i := range 16 {
		w.put(lines[p.subsetOf(i)].Index[i], p.storedBits(i, indexBits))
	}
}
