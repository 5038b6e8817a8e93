package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// after returns a world that has run for a second. The rules need no GL.
func after(input controls) *world {
	w := newWorld(&looks{})
	w.player.born = -warpTime
	for range 50 {
		w.step(20*time.Millisecond, input)
	}
	return w
}

func TestAutopilotGivesWayToThePlayer(t *testing.T) {
	alone := after(controls{})
	assert.Greater(t, alone.player.at.x, centre.x)
	assert.NotEmpty(t, alone.shots)

	steered := after(controls{touched: true, move: vec{-1, 0}})
	assert.Less(t, steered.player.at.x, centre.x)
	assert.Empty(t, steered.shots)
}

func TestShieldTakesHitsWhileItHasCharge(t *testing.T) {
	w := after(controls{touched: true})
	for range 5 {
		assert.True(t, w.strike(shot{from: &w.foe, at: w.player.at}))
	}
	assert.Zero(t, w.player.charge)
	assert.Equal(t, 1, w.player.damage)
}
