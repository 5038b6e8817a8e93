package line

// Improve lowers a fitted line's error if it can, for about eight times the cost of [Target.Fit].
//
// It starts again with a step left unused at either end or both. The endpoints
// then lie beyond the texels, where the grid may suit them better.
func (t *Target) Improve(f *Format, l *Line) {
	t.refine(f, l)
	t.restart(f, l, 0, 1)
	t.restart(f, l, 1, 0)
	t.restart(f, l, 1, 1)
}

// Polish goes on from [Target.Improve], at several times its cost. It leaves
// more steps unused, up to two in five, and then moves single codes.
func (t *Target) Polish(f *Format, l *Line) {
	most := int16(f.ramp.count * 2 / 5)
	for below := range most + 1 {
		for above := range most + 1 - below {
			if below > 1 || above > 1 {
				t.restart(f, l, below, above)
			}
		}
	}
	for range 3 {
		before := l.Error
		t.nudge(f, l)
		if l.Error == before {
			return
		}
		t.refine(f, l)
	}
}

// refine alternates between the best endpoints for l's steps and the best steps
// for its endpoints, while that lowers the error.
func (t *Target) refine(f *Format, l *Line) {
	for range 4 {
		if l.Error == 0 {
			return
		}
		next := *l
		t.refit(f, &next)
		if next.Error >= l.Error {
			return
		}
		settled := next.Index == l.Index
		*l = next
		if settled {
			return
		}
	}
}

// restart fits afresh with some steps unused below and above the texels, and keeps the better line.
func (t *Target) restart(f *Format, l *Line, below, above int16) {
	if l.Error == 0 {
		return
	}
	var next Line
	spread(t, int16(f.ramp.count-1)-below-above, below, &next.Index)
	start := next.Index
	t.refit(f, &next)
	if next.Index != start && next.Error < 2*l.Error {
		t.refine(f, &next)
	}
	if next.Error < l.Error {
		*l = next
	}
}

// nudge moves each channel of each endpoint by a code either way, with the steps
// chosen afresh, and keeps the moves that help.
func (t *Target) nudge(f *Format, l *Line) {
	if l.Error == 0 {
		return
	}
	stride := 1
	if f.parity != Free {
		stride = 2
	}
	var next Line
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
}
