package editor

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/pack"
)

var errGone = errors.New("that sprite has been removed")

// find returns the sprite that has an ID, and its place in the list.
func (s *Session) find(id int) (sprite pack.Placement, index int, err error) {
	index = slices.IndexFunc(s.layout.Sprites(), func(source pack.Sprite) bool { return s.pictures[source.Image] == id })
	if index < 0 {
		return sprite, 0, errGone
	}
	return s.layout.Placements()[index], index, nil
}

// edit carries out a request about one sprite. Distances count from where it is now,
// so that keys pressed ahead of the answers add up.
func (s *Session) edit(ctx context.Context, r Request) error {
	sprite, index, err := s.find(r.Sprite)
	if err != nil {
		return err
	}
	switch l, name := s.layout, sprite.Name; r.Op {
	case "check":
		return l.CheckMove(name, r.Page, r.X, r.Y)
	case "move":
		return l.Move(name, r.Page, r.X, r.Y)
	case "nudge":
		return l.Move(name, sprite.Page, sprite.X+r.X, sprite.Y+r.Y)
	case "toPage":
		return l.MoveToPage(name, r.Page)
	case "swap":
		other, _, err := s.find(r.Other)
		if err != nil {
			return err
		}
		return l.Swap(name, other.Name)
	case "rotate":
		return l.Rotate(name)
	case "rename":
		return l.Rename(ctx, name, r.Name)
	case "remove":
		return l.Remove(name)
	case "reorder":
		return l.Reorder(ctx, name, r.Index)
	case "shift":
		return l.Reorder(ctx, name, max(0, min(index+r.Index, len(l.Sprites())-1)))
	}
	return fmt.Errorf("the editor has no action %q; reload the page", r.Op)
}
