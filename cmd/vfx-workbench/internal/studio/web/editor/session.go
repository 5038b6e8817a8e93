// Package editor is all of the layout editor but its page: it takes the page's
// requests, and answers with what to show or to download.
package editor

import (
	"context"
	"encoding/json"
	"image"

	"github.com/vfxatlas/vfxatlas/pack"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

// Session is one layout with its output options and history.
type Session struct {
	layout *pack.Layout
	history
	pictures   map[*image.NRGBA]int // the number of each thumbnail that was sent
	numbered   int                  // the last of those
	downloaded map[string]int       // the revision at each kind's last download
}

// New returns an empty session with the tight preset, and hidden colour kept.
func New() *Session {
	opts := pngpack.Tight()
	opts.HiddenColor = pack.HiddenKeep        // so that no value of a pixel changes
	layout, _ := pack.NewLayout(opts.Options) // a preset is valid
	return &Session{
		layout: layout, history: history{now: revision{preset: "tight", opts: opts}},
		pictures: map[*image.NRGBA]int{}, downloaded: map[string]int{},
	}
}

// Request is one thing that the page asks for. Op says which fields count.
type Request struct {
	Op      string
	Sprite  int    // by its ID, since a request ahead of this one may change its name
	Other   int    // the sprite to swap with
	Name    string // a new name, a preset, or what to download: pages, metadata or zip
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
	Notice  string         `json:"notice,omitempty"` // what happened that was not asked for
	Skipped []Skipped      `json:"skipped,omitempty"`
	Files   []pngpack.File `json:"-"`
	Picture *image.NRGBA   `json:"-"`
}

// Handle carries out a request.
func (s *Session) Handle(ctx context.Context, r Request) (reply Reply) {
	var err error
	switch r.Op {
	case "check":
		return Reply{Refusal: refusal(s.edit(ctx, r))}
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
		reply.Notice = s.optionsNotice(r.Op == "preset", was, manual, places)
	case "reorder", "shift":
		s.record(func(*revision) { err = s.edit(ctx, r) })
		if err == nil {
			reply.Notice = s.orderNotice()
		}
	case "add":
		s.record(func(*revision) { err = s.add(ctx, r.Sources, &reply) })
	case "autoPack":
		s.record(func(*revision) { err = s.layout.AutoPack(ctx) })
	default:
		s.record(func(*revision) { err = s.edit(ctx, r) })
	}
	reply.View, reply.Refusal = s.view(), refusal(err)
	return reply
}
