package workbench

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

const ms = time.Millisecond

func TestOneshotReplaysAfterAPause(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.pass(250 * ms)
		assert.Equal(t, 2, b.frame())
		b.pass(300 * ms)
		_, visible := b.Moment()
		assert.False(t, visible)
		b.pass(560 * ms)
		_, visible = b.Moment()
		assert.True(t, visible)
		assert.Equal(t, 1, b.frame())
	})
}

func TestOneshotWithoutReplayHoldsUntilPlayIsPressed(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.press("r")
		b.pass(time.Minute)
		_, visible := b.Moment()
		assert.True(t, visible)
		assert.Equal(t, 3, b.frame())
		b.press(" ")
		b.pass(100 * ms)
		assert.Equal(t, 1, b.frame())
	})
}

func TestStepPausesAndWraps(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		for range b.Items() {
			var frames []int
			for _, key := range []string{"Right", "Right", "Right", "Right", "Left"} {
				b.press(key)
				b.pass(time.Second)
				frames = append(frames, b.frame())
			}
			assert.Equal(t, []int{1, 2, 3, 0, 3}, frames, b.Selected().ID)
			b.press("Down", "Home")
		}
	})
}

func TestSpeedAndScrub(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.press("Down", "[")
		b.pass(600 * ms)
		assert.Equal(t, 3, b.frame())
		b.Scrub(1.5)
		assert.Equal(t, 150*ms, b.Playback.Time)
		b.Scrub(4)
		assert.Equal(t, 3, b.frame(), "the end of the timeline is the last frame, not the next pass")
	})
}

func TestParameterSweepsUntilItIsSet(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.press("Down", "Down")
		b.pass(time.Second)
		assert.InDelta(t, 0.5, b.Playback.Param, 1e-9)
		b.pass(1500 * ms)
		assert.InDelta(t, 0.75, b.Playback.Param, 1e-9)
		b.press(",")
		b.pass(time.Second)
		assert.InDelta(t, 0.7, b.Playback.Param, 1e-9)
		b.press("s")
		b.pass(200 * ms)
		assert.InDelta(t, 0.6, b.Playback.Param, 1e-9)
	})
}

func TestPausedWorkbenchAsksForNoFrames(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		assert.Zero(t, b.Wait())
		b.press(" ")
		assert.Equal(t, time.Hour, b.Wait())
	})
}

func TestSpawnsEndAndStressReachesItsTop(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.Spawn(0.2, 0.3)
		b.pass(390 * ms)
		assert.Len(t, b.Trial.Spawns, 1)
		b.pass(20 * ms)
		assert.Empty(t, b.Trial.Spawns)

		var counts []int
		for range StressSteps + 1 {
			b.press("PageUp")
			counts = append(counts, b.Trial.Stress())
		}
		assert.Equal(t, []int{1, 2, 5, 10}, counts[:4])
		assert.Equal(t, []int{50_000, MaxStress, MaxStress}, counts[StressSteps-2:])
	})
}
