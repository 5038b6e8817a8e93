package must

import (
	"io"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCatchReturnsOnlyTheErrorsOfThisPackage(t *testing.T) {
	assert.NoError(t, Catch(func() { assert.Equal(t, 7, Get(strconv.Atoi("7"))) }))
	assert.Equal(t, io.EOF, Catch(func() { Do(io.EOF) }))
	assert.PanicsWithValue(t, io.EOF, func() { _ = Catch(func() { panic(io.EOF) }) })
}
