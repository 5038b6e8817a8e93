package workbench

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestOnlyTheValueOfTheLatestKeyArrives(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		var c Computed[time.Duration, time.Duration]
		var arrived []time.Duration
		for _, key := range []time.Duration{time.Second, 3 * time.Second, 2 * time.Second} {
			c.start(&b.Jobs, "Waiting", key, func(context.Context, progress) (time.Duration, error) {
				time.Sleep(key)
				return key, nil
			}, func() { arrived = append(arrived, c.Value) })
		}
		assert.Len(t, b.Jobs.Running(), 1)
		time.Sleep(time.Minute)
		b.rest()
		assert.Equal(t, []time.Duration{2 * time.Second}, arrived)
		assert.True(t, c.isFor(2*time.Second))
		c.reset()
		assert.False(t, c.isFor(0), "not even the zero key")
	})
}
