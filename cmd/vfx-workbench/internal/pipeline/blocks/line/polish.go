package line

// Refine alternates between the best endpoints for l's steps and the best steps
// for its endpoints, while that lowers the error.
func (t *Target) Refine(f *Format, l *Line) {
	for range 4 {
		if l.Error == 0 {
			return
		}
		next := *l
		t.refit(f, &next)
		if next.Error >= l.Error {
			return
		}
		*l = next
	}
}

// Polish looks further than [Target.Refine], which stops at the nearest minimum,
// and costs about ten times as much. It never raises the error.
func (t *Target) Polish(f *Format, l *Line) {
	t.restart(f, l)
	for range 3 {
		if l.Error == 0 || !t.nudge(f, l) {
			return
		}
		t.Refine(f, l)
	}
}

// restart begins again with a step left unused at either end or both. The
// endpoints then lie beyond the texels, where the grid may suit them better.
func (t *Target) restart(f *Format, l *Line) {
	last := int16(f.ramp.count - 1)
	for _, unused := range [...][2]int16{{0, 1}, {1, 0}, {1, 1}} {
		if l.Error == 0 {
			return
		}
		var next Line
		spread(t, last-unused[0]-unused[1], unused[0], &next.Index)
		t.refit(f, &next)
		t.Refine(f, &next)
		if next.Error < l.Error {
			*l = next
		}
	}
}

// nudge moves each channel of each endpoint by a code either way, with the steps
// chosen afresh, and keeps the moves that help. It reports whether any did.
func (t *Target) nudge(f *Format, l *Line) bool {
	stride := 1
	if f.parity != Free {
		stride = 2
	}
	before, next := l.Error, *l
	for c := range 4 {
		if !t.channels.Has(c) {
			continue
		}
		for end := range 2 {
			for _, codes := range [...]int{-stride, stride} {
				value, ok := f.grids[c].moved(l.Ends[end][c], codes)
				if !ok {
					continue
				}
				next.Ends = l.Ends
				next.Ends[end][c] = value
				if next.Error = assign(t, &f.ramp, &next.Ends, &next.Index); next.Error < l.Error {
					*l = next
					break
				}
			}
		}
	}
	return l.Error < before
}
