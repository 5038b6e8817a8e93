package parallel

import "sync"

// Meter is told what share of some work is done. Calls must not overlap.
type Meter func(share float64)

// NewMeter returns one that reports thousandths, which only go forward. report may be nil.
func NewMeter(report func(done, total int)) Meter {
	const total = 1000
	done := -1
	return func(share float64) {
		if now := int(total * share); now > done && report != nil {
			done = now
			report(done, total)
		}
	}
}

// Between returns the meter for the work from one share to another.
func (m Meter) Between(from, to float64) Meter {
	return func(share float64) { m(from*(1-share) + to*share) }
}

// Part returns the meter for one of several equal parts of the work.
func (m Meter) Part(i, of int) Meter {
	return func(share float64) { m((float64(i) + share) / float64(of)) }
}

// Counter returns a function to call, from any goroutine, as each of that many parts is done.
func (m Meter) Counter(parts int) func() {
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		m(float64(done) / float64(parts))
	}
}
