package store

import (
	"os"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestWindowsWaitsForAReaderToLetGo(t *testing.T) {
	for _, c := range []struct {
		system string
		errno  syscall.Errno
		held   time.Duration
		lands  bool
	}{
		{"windows", 5, time.Second, true}, {"windows", 32, time.Second, true},
		{"windows", 32, 3 * time.Second, false}, {"windows", 112, time.Millisecond, false}, {"linux", 5, time.Millisecond, false},
	} {
		synctest.Test(t, func(t *testing.T) { // on a fake clock
			free := time.Now().Add(c.held)
			err := whileBusy(c.system, func() error {
				if time.Now().Before(free) {
					return &os.LinkError{Op: "rename", Err: c.errno}
				}
				return nil
			})
			assert.Equal(t, c.lands, err == nil, c)
		})
	}
}
