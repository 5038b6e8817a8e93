package workbench

import (
	"context"
	"errors"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Notice is a passing message.
type Notice struct {
	Text string
	Bad  bool
	Left time.Duration // until it goes
}

func (n *Notice) say(text string) {
	*n = Notice{text, false, max(3*time.Second, time.Duration(len(text))*60*time.Millisecond)}
}

// Complain shows an error for long enough to read it.
func (n *Notice) Complain(err error) { *n = Notice{Words.Error(err), true, 8 * time.Second} }

// Failed tells the user of an error, if there is one.
func (n *Notice) Failed(err error) bool {
	if errors.Is(err, context.Canceled) {
		n.say("Cancelled. Nothing was written.")
	} else if err != nil {
		n.Complain(err)
	}
	return err != nil
}

// report says what was done to an atlas, what that did to its memory, and the baker's notices.
func (n *Notice) report(done string, result *bake.Result) {
	if result.MemoryBefore != result.MemoryAfter && result.MemoryBefore > 0 {
		done += " " + memoryChange(result.Category, result.MemoryBefore, result.MemoryAfter)
	}
	n.tell(done, result.Notices)
}

// tell says what was done, and then each notice on a line of its own.
func (n *Notice) tell(done string, notices []advice.Text) {
	for _, notice := range Words.Texts(notices) {
		done += "\n" + Sentence(notice) + "."
	}
	n.say(done)
}
