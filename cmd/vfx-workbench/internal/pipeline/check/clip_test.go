package check

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNumbered(t *testing.T) {
	assert.Equal(t, "frame 3", numbered("frame", []int{3}))
	assert.Equal(t, "frames 3-5, 9", numbered("frame", []int{3, 4, 5, 9}))
	assert.Equal(t, "cells 1, 3, 5, 7, 9, 11-12 and 2 more", numbered("cell", []int{1, 3, 5, 7, 9, 11, 12, 14, 15}))
}
