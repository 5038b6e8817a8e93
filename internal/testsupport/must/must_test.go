package must

import (
	"io"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCatchReturnsOnlyTheErrorsOfThisPackage(t *testing.T) {
	assert.NoError(t, Catch(func(text string) { assert.Equal(t, 7, Get(strconv.Atoi(text))) })("7"))
	assert.Equal(t, io.EOF, Catch(Do)(io.EOF))
	assert.PanicsWithValue(t, io.EOF, func() { _ = Catch(func(err error) { panic(err) })(io.EOF) })
}
