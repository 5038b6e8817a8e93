package editor

import (
	"errors"
	"fmt"
	"strings"

	"github.com/vfxatlas/vfxatlas/pack"
)

// Refusal is a reason in words fit to show, with the sprite or option at fault.
type Refusal struct {
	Sprite string `json:"sprite"`
	Option string `json:"option"`
	Reason string `json:"reason"`
}

func refusal(err error) *Refusal {
	if e, ok := errors.AsType[*pack.Error](err); ok {
		return &Refusal{e.Sprite, e.Option, inPageTerms(e)}
	} else if err != nil {
		return &Refusal{Reason: err.Error()}
	}
	return nil
}

// inPageTerms gives a reason with advice that can be followed in the page,
// which has no flags and cannot rename a sprite.
func inPageTerms(e *pack.Error) string {
	const rename = "remove it, rename its file and add it again"
	reason := e.Err.Error()
	at := strings.LastIndex(reason, "; ")
	if at < 0 {
		return reason
	}
	fault, advice := reason[:at], reason[at+len("; "):]
	if e.Option == "Format" {
		advice = strings.Replace(advice, "turn rotation off", "turn that sprite back with Rotate in its panel,", 1)
	}
	switch {
	case advice == "rename it" && strings.Contains(e.Sprite, "/"):
		advice = "undo the drop, make this choice first, then drop the folder again, so that its slashes become _"
	case advice == "rename it" && e.Sprite != "":
		advice = rename
	case advice == "rename it or choose another format" && strings.Contains(fault, `: sprite "`):
		advice = "choose another format, or " + rename
	}
	return fault + "; " + advice
}

// movedNotice tells of the sprites that a change of options took from their places.
func movedNotice(before, after []pack.Placement) string {
	var moved []string
	for i, was := range before {
		if now := after[i]; now.Page != was.Page || now.X != was.X || now.Y != was.Y || now.Rotated != was.Rotated {
			moved = append(moved, was.Name)
		}
	}
	switch len(moved) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("1 sprite, %q, moved to fit these options. Undo puts it back.", moved[0])
	}
	return fmt.Sprintf("%d sprites moved to fit these options, %q among them. Undo puts them back.", len(moved), moved[0])
}
