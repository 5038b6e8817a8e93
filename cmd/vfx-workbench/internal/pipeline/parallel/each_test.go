package parallel

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachVisitsEveryIndexOnce(t *testing.T) {
	for _, n := range []int{0, 1, 1000} {
		visits := make([]int, n)
		require.NoError(t, Each(t.Context(), n, func(i int) error {
			visits[i]++
			return nil
		}))
		assert.Equal(t, slices.Repeat([]int{1}, n), visits)
	}
}

func TestEachStopsWithTheLowestError(t *testing.T) {
	var calls atomic.Int64
	err := Each(t.Context(), 100_000, func(i int) error {
		calls.Add(1)
		if i < 7 {
			return nil
		}
		return fmt.Errorf("file %d", i)
	})
	assert.EqualError(t, err, "file 7")
	assert.LessOrEqual(t, int(calls.Load()), 7+runtime.GOMAXPROCS(0))
}

func TestEachReportsCancellationBeforeItsEffects(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	assert.ErrorIs(t, Each(ctx, 10, func(int) error {
		cancel()
		return errors.New("cut short")
	}), context.Canceled)
}
