package gpu

// batch is a run of instances that one shader can draw in one call.
type batch struct {
	arrays   [mostAtlases]*TextureArray
	count    int // of arrays
	material *Material
	sprites  int
	sampling sampling
	looks    bool
}

// batchFor returns the batch that the next sprite joins, and the texture unit
// that array has in it.
func (s *scene) batchFor(array *TextureArray, material *Material, moves bool) (*batch, uint32) {
	if n := len(s.batches); n > 0 {
		b := &s.batches[n-1]
		if unit := array.unit; b.arrays[unit] == array && b.material == material && (!moves || b.count <= fewAtlases) {
			return b, unit
		}
	}
	return s.admit(array, material, moves)
}

// admit gives an array a unit, in a new batch if the last cannot take it.
func (s *scene) admit(array *TextureArray, material *Material, moves bool) (*batch, uint32) {
	if n := len(s.batches); n == 0 || !s.batches[n-1].hasRoom(s.units, material, moves) {
		s.batches = append(s.batches, batch{material: material})
	}
	b := &s.batches[len(s.batches)-1]
	array.unit, b.arrays[b.count] = uint32(b.count), array
	b.count++
	return b, array.unit
}

// hasRoom reports whether the batch can take a sprite of one more atlas.
func (b *batch) hasRoom(most int, material *Material, moves bool) bool {
	if material != nil || moves || b.sampling == movingSampling {
		most = min(most, fewAtlases)
	}
	return b.count < most && b.material == material
}

// longRun is how many sprites in a row from one atlas are worth a draw call of their
// own, with the cheaper shader for one atlas.
const longRun = 512

// nextCall returns how many of the batch's remaining instances to draw next, and the
// arrays that they need.
func (b *batch) nextCall(instances []instance) (int, []*TextureArray) {
	// A long run holds two neighbouring probes, so most instances are never looked at.
	const stride = longRun / 2
	for probe := stride; probe < len(instances) && b.count > 1; probe += stride {
		unit, start, end := instances[probe].unit(), probe, probe
		if instances[probe-stride].unit() != unit {
			continue
		}
		for start > 0 && instances[start-1].unit() == unit {
			start--
		}
		for end < len(instances) && instances[end].unit() == unit {
			end++
		}
		switch {
		case end-start < longRun:
		case start > 0:
			return start, b.arrays[:b.count]
		default:
			return end, b.arrays[unit : unit+1]
		}
	}
	return len(instances), b.arrays[:b.count]
}
