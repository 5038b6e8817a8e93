package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/compact"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
)

// The goals that choose each clip's scale.
const (
	FullSize  = ""
	ByQuality = "quality"
	ByBudget  = "budget"
)

// Codecs are those that can be shipped. Of those chosen, the first is the one that a goal goes by.
var Codecs = []atlasformat.Codec{atlasformat.BC7, atlasformat.BC3, atlasformat.ASTC}

// Ship is the state of the Ship panel. Whenever How changes, or an atlas does, the
// shipment is made again in memory.
type Ship struct {
	How      prefs.Shipping
	Shipment *compact.Shipment // nil while it is being made, and if Err says why it cannot be
	Err      error
	Job      *Job

	made   string // sums up what Shipment or Job is of
	wanted bool   // it is to be written as soon as it is made
}

// ToggleCodec adds a codec to those that are shipped, or takes it away.
func (s *Ship) ToggleCodec(codec atlasformat.Codec) {
	s.How.Codecs = slices.DeleteFunc(slices.Clone(Codecs), func(c atlasformat.Codec) bool {
		return slices.Contains(s.How.Codecs, c) == (c == codec)
	})
}

// options reads what was typed.
func (s *Ship) options() (o compact.Options, err error) {
	o = compact.Defaults()
	o.Codecs, o.MaxSize = s.How.Codecs, image.Pt(s.How.MaxSize, s.How.MaxSize)
	switch s.How.Goal {
	case ByQuality:
		db, ok := number(strings.TrimSuffix(strings.ToLower(s.How.Quality), "db"))
		if o.Quality = quality.DB(db); !ok || db <= 0 || db > 100 {
			err = fmt.Errorf("%q is no quality; type decibels, such as 35", s.How.Quality)
		}
	case ByBudget:
		mib, ok := number(strings.TrimSuffix(strings.ToLower(s.How.Budget), "mib"))
		if o.Budget = int64(mib * (1 << 20)); !ok || o.Budget < 1 {
			err = fmt.Errorf("%q is no budget; type MiB, such as 16", s.How.Budget)
		}
	}
	o.Linear = s.How.Linear && (len(o.Codecs) > 0 || o.Quality > 0 || o.Budget > 0) // other pages suit any host
	return o, err
}

// usualShipping returns how what is open was last shipped, or else a good way to.
func (w *Workbench) usualShipping() prefs.Shipping {
	how, shipped := w.Prefs.Shipping[w.place()]
	if !shipped {
		folder := filepath.Join(w.nearby(), "shipped")
		if len(w.Documents) > 0 && w.Documents[0].Entry.Dir != "" {
			root, _ := filepath.Abs(w.Documents[0].Entry.Dir)
			folder = root + "-shipped"
		}
		how = prefs.Shipping{Folder: folder, Codecs: Codecs[:1], Goal: ByQuality}
	}
	how.Quality, how.Budget = cmp.Or(how.Quality, "38"), cmp.Or(how.Budget, "16")
	how.MaxSize = cmp.Or(how.MaxSize, compact.Defaults().MaxSize.X)
	how.Codecs = slices.DeleteFunc(slices.Clone(how.Codecs), func(c atlasformat.Codec) bool { return !slices.Contains(Codecs, c) })
	return how
}

func canShip(w *Workbench) bool { return len(w.Documents) > 0 && w.openArt() == nil }

// followShip keeps the shipment in step with the panel and the atlases.
func (w *Workbench) followShip() {
	s := &w.Ship
	if w.Task != ShipTask && !s.wanted { // a Write outlasts its panel
		w.abandon(s.Job)
		*s = Ship{How: s.How}
		return
	}
	o, err := s.options()
	root, made := typedPath(s.How.Folder), fmt.Sprint(o, err, w.rewrites)
	var entries []catalog.Entry
	for _, d := range w.Documents {
		entries, made = append(entries, d.Entry), made+fmt.Sprint(" ", d.loads, d.saves)
	}
	// The folder plays no part in a shipment, but may be why there is none.
	if made != s.made && made+root != s.made {
		w.abandon(s.Job)
		if s.made, s.Shipment, s.Err = made+root, nil, err; err == nil {
			w.makeShipment(entries, root, o, made)
		}
	}
	if s.wanted && !w.Running(s.Job) && w.changes == 0 { // a bake that is under way belongs in it
		switch s.wanted = false; {
		case s.Shipment != nil:
			w.writeShipment()
		case errors.Is(s.Err, errStopped):
			w.failed(context.Canceled)
		default:
			w.Complain(fmt.Errorf("nothing was shipped: %w", s.Err))
		}
	}
}

func (w *Workbench) makeShipment(entries []catalog.Entry, root string, o compact.Options, made string) {
	s := &w.Ship
	s.Job = w.start(w.session, "Compacting", func(ctx context.Context, report progress) func() {
		shipment, err := compact.Make(ctx, entries, root, o, report)
		return func() {
			if s.Shipment, s.Err = shipment, orStopped(err); err == nil {
				s.made = made
			}
		}
	})
}

// ship writes the shipment, once it is made of what is saved.
func (w *Workbench) ship() {
	if typedPath(w.Ship.How.Folder) == "" {
		w.Complain(errors.New("there is nowhere to write; give a folder"))
		return
	}
	w.withoutEdits(func() {
		if w.Ship.wanted = true; w.Ship.Err != nil {
			w.Ship.made = "" // what was wrong may have been put right
		}
		w.wake()
	})
}

func (w *Workbench) writeShipment() {
	shipment, how, place := w.Ship.Shipment, w.Ship.How, w.place()
	how.Folder, _ = filepath.Abs(typedPath(how.Folder))
	w.shipping = w.start(w.life, "Writing to "+filepath.Base(how.Folder), func(ctx context.Context, _ progress) func() {
		changed, err := shipment.Write(ctx, how.Folder)
		return func() {
			if w.failed(err) {
				return
			}
			w.remember(func(p *prefs.Prefs) { p.Shipped(place, how) })
			if !changed {
				w.say(how.Folder + " holds this shipment already.")
				return
			}
			clips := 0
			for _, d := range w.Documents {
				clips += len(d.items())
			}
			w.say(fmt.Sprintf("Shipped %s to %s", wording.Count(clips, "clip"), how.Folder))
		}
	})
}
