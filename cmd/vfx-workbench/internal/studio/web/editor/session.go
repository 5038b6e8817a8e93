// Package editor is all of the layout editor but its page: it takes the page's
// requests, and answers with what to show or to download.
package editor

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/pack"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

// Session is one layout with its output options and history.
type Session struct {
	layout *pack.Layout
	history
	pictures   map[*image.NRGBA]int // the number of each thumbnail that was sent
	drawn      *pack.Result         // of the present revision, once it is asked for
	downloaded map[string]int       // the revision at each kind's last download
}

// New returns an empty session with the tight preset, and hidden colour kept.
func New() *Session {
	opts := firstOptions()
	layout, _ := pack.NewLayout(opts.Options) // a preset is valid
	return &Session{
		layout: layout, history: history{now: revision{preset: "tight", opts: opts}},
		pictures: map[*image.NRGBA]int{}, downloaded: map[string]int{},
	}
}

// Request is one thing that the page asks for. Op says which fields count.
type Request struct {
	Op      string
	Name    string // a sprite, a preset, or what to download: pages, metadata or zip
	Other   string // the sprite to swap with, or a new name
	Page    int
	X, Y    int             // a position, or for nudge a distance
	Index   int             // a place in the list, or for shift a distance
	Options json.RawMessage // only those that change
	Sources []Source        `json:"-"`
}

// Reply answers a [Request]. One that was refused has changed nothing.
type Reply struct {
	View    *View          `json:"view,omitempty"` // left out by check and picture
	Refusal *Refusal       `json:"refusal,omitempty"`
	Notice  string         `json:"notice,omitempty"`  // what happened that was not asked for
	Skipped []string       `json:"skipped,omitempty"` // why, for each file that was left out
	Files   []pngpack.File `json:"-"`
	Picture *image.NRGBA   `json:"-"`
}

// Handle carries out a request.
func (s *Session) Handle(ctx context.Context, r Request) (reply Reply) {
	var err error
	switch r.Op {
	case "check":
		return Reply{Refusal: refusal(s.layout.CheckMove(r.Name, r.Page, r.X, r.Y))}
	case "picture":
		reply.Picture, err = s.picture(ctx, r.Page)
		reply.Refusal = refusal(err)
		return reply
	case "view":
	case "download":
		reply.Files, err = s.download(ctx, r.Name)
		if err == nil {
			reply.Notice = emptyPagesNotice(s.layout.Pages())
		}
	case "undo":
		s.undo()
	case "redo":
		s.redo()
	case "preset", "options":
		was, manual, places := s.now, s.layout.Manual(), s.layout.Placements()
		s.record(func(next *revision) { err = s.setOptions(ctx, r, next) })
		reply.Notice = s.optionsNotice(was, manual, places)
	case "reorder", "shift":
		if s.record(func(*revision) { _, err = s.edit(ctx, r) }); err == nil {
			reply.Notice = s.orderNotice()
		}
	default:
		s.record(func(*revision) { reply.Skipped, err = s.edit(ctx, r) })
	}
	reply.View, reply.Refusal = s.view(), refusal(err)
	return reply
}

func (s *Session) edit(ctx context.Context, r Request) (skipped []string, err error) {
	l, places := s.layout, s.layout.Placements()
	// Distances count from where a sprite is now, so that keys pressed ahead of the answers add up.
	at := slices.IndexFunc(places, func(p pack.Placement) bool { return p.Name == r.Name })
	var place pack.Placement
	if at >= 0 {
		place = places[at]
	}
	switch r.Op {
	case "add":
		return s.add(ctx, r.Sources)
	case "autoPack":
		err = l.AutoPack(ctx)
	case "move":
		err = l.Move(r.Name, r.Page, r.X, r.Y)
	case "nudge":
		err = l.Move(r.Name, place.Page, place.X+r.X, place.Y+r.Y)
	case "toPage":
		err = l.MoveToPage(r.Name, r.Page)
	case "swap":
		err = l.Swap(r.Name, r.Other)
	case "rotate":
		err = l.Rotate(r.Name)
	case "rename":
		err = l.Rename(ctx, r.Name, r.Other)
	case "remove":
		err = l.Remove(r.Name)
	case "reorder":
		err = l.Reorder(ctx, r.Name, r.Index)
	case "shift":
		err = l.Reorder(ctx, r.Name, max(0, min(at+r.Index, len(places)-1)))
	default:
		err = fmt.Errorf("the editor has no action %q; reload the page", r.Op)
	}
	return nil, err
}
