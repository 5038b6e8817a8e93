package editor

import (
	"errors"
	"fmt"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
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
		return &Refusal{e.Sprite, e.Option, pageWords(e).Error(e.Err)}
	} else if err != nil {
		return &Refusal{Reason: err.Error()}
	}
	return nil
}

// pageWords gives advice that can be followed in the page, which has no flags
// and cannot rename a sprite.
func pageWords(e *pack.Error) wording.Vocabulary {
	const rename = "remove it, rename its file and add it again"
	phrases := map[advice.Phrase]string{
		advice.StopRotating:         "turn that sprite back with Rotate in its panel,",
		advice.RenameOrChangeFormat: "choose another format, or " + rename,
		advice.RenameSprite:         rename,
	}
	if strings.Contains(e.Sprite, "/") {
		phrases[advice.RenameSprite] = "undo the drop, make this choice first, then drop the folder again, so that its slashes become _"
	}
	return wording.Vocabulary{Phrases: phrases}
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
