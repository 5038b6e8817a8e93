package editor

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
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

// pageWords gives advice that can be followed in the page, which has no flags.
func pageWords(e *pack.Error) wording.Vocabulary {
	const rename = "select it and press Rename"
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

// optionsNotice tells of what a change of options did beyond setting them.
func (s *Session) optionsNotice(byPreset bool, was revision, manual bool, places []pack.Placement) string {
	var notes []string
	if now := s.now.opts.Format; now != was.opts.Format && !s.now.formatChosen {
		notes = append(notes, fmt.Sprintf("The format is now %s, this preset's own.", now))
	}
	if byPreset && was.opts.HiddenColor == pack.HiddenKeep && s.now.opts.HiddenColor != pack.HiddenKeep {
		notes = append(notes, `This preset clears the colour under alpha 0; to have it, set "Hidden colour" to Keep.`)
	}
	if s.layout.Manual() {
		notes = append(notes, movedNotice(places, s.layout.Placements()))
	} else if manual {
		notes = append(notes, "Your hand layout was dropped, since spacing, trimming or rotation changed. Undo brings it back.")
	}
	if s.now.opts.ListOrder && !was.opts.ListOrder {
		notes = append(notes, s.orderNotice())
	}
	return strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), " ")
}

// orderNotice says why the list's order moves nothing, if it does not.
func (s *Session) orderNotice() string {
	switch manual, inOrder := s.layout.Manual(), s.now.opts.ListOrder; {
	case manual && inOrder:
		return "The layout is manual, so the list's order moves nothing. Auto-pack places the sprites in that order."
	case manual:
		return `The layout is manual, so the list's order moves nothing. Turn on "Pack in list order", then Auto-pack.`
	case !inOrder:
		return `The list's order moves nothing until you turn on "Pack in list order".`
	}
	return ""
}

func emptyPagesNotice(pages []pack.PageInfo) string {
	var empty []string
	for i, page := range pages {
		if page.Fill == 0 {
			empty = append(empty, strconv.Itoa(i))
		}
	}
	if len(empty) == 0 {
		return ""
	}
	return fmt.Sprintf("The download leaves out %s (%s), and numbers the rest from 0.",
		wording.Count(len(empty), "empty page"), wording.FirstFew(empty))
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
