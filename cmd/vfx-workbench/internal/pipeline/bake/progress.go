package bake

import "sync"

// meter is told what share of some work is done. Calls must not overlap.
type meter func(share float64)

// newMeter returns one that reports whole percentages, which only go forward.
func newMeter(report func(done, total int)) meter {
	done := -1
	return func(share float64) {
		if percent := int(100 * share); percent > done && report != nil {
			done = percent
			report(percent, 100)
		}
	}
}

// between returns the meter for the work from one share to another.
func (m meter) between(from, to float64) meter {
	return func(share float64) { m(from*(1-share) + to*share) }
}

// counter returns a function to call, from any goroutine, as each of that many parts is done.
func (m meter) counter(parts int) func() {
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		m(float64(done) / float64(parts))
	}
}
