package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/compact"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// The goals that choose each clip's scale.
const (
	FullSize  = ""
	ByQuality = "quality"
	ByBudget  = "budget"
)

// Shipper is the Ship panel. Whenever How changes, or an atlas does, the shipment is made again in memory.
type Shipper struct {
	How      prefs.Shipping
	Shipment Computed[shipmentKey, *compact.Shipment]

	ws      *workspace
	itself  *[]catalog.Entry            // what is open, in case that is a shipped copy
	writing *write                      // the latest
	own     map[string]atlasformat.Ship // what the shipment was made with, in place of what is saved
}

// shipmentKey is the part of How that shapes a shipment. Its text is as the options of compact take it.
type shipmentKey struct {
	codecs, goal, amount string
	maxSize              int
	linear               bool
	folder               string
}

func (s *Shipper) key() shipmentKey {
	how := s.How
	key := shipmentKey{goal: how.Goal, amount: how.Quality, maxSize: how.MaxSize, linear: how.Linear, folder: typedPath(how.Folder)}
	key.codecs = compact.Table.Find(setting.Codec).Text(compact.Options{Codecs: how.Codecs})
	if how.Goal == ByBudget {
		key.amount = how.Budget
	}
	if s.Shipment.Value != nil { // the folder plays no part in a shipment, but may be why there is none
		key.folder = s.Shipment.key.folder
	}
	return key
}

func (k shipmentKey) options() (compact.Options, error) {
	o := compact.Defaults()
	err := compact.Table.Find(setting.Codec).Set(&o, k.codecs)
	scaled := k.goal == ByQuality || k.goal == ByBudget
	if scaled && err == nil {
		err = compact.Table.Find(setting.Name(k.goal)).Set(&o, cmp.Or(k.amount, "0"))
	}
	o.MaxSize, o.Linear = image.Pt(k.maxSize, k.maxSize), k.linear && (scaled || k.codecs != "") // other pages suit any host
	return o, err
}

// ToggleCodec adds a codec to those that are shipped, or takes it away.
func (s *Shipper) ToggleCodec(codec atlasformat.Codec) {
	s.How.Codecs = slices.DeleteFunc(blocks.Names(), func(c atlasformat.Codec) bool {
		return slices.Contains(s.How.Codecs, c) == (c == codec)
	})
}

// opened forgets how what was open before is shipped.
func (s *Shipper) opened() {
	s.How = prefs.Shipping{}
	if s.writing.withdraw() {
		s.ws.Notice.Complain(errors.New("nothing was shipped, since something else was opened before the copy was ready"))
	}
}

// fillIn gives an empty panel the way that what is open was last shipped, or else a good one.
func (s *Shipper) fillIn() {
	if s.How.MaxSize != 0 {
		return
	}
	how, shipped := s.ws.Prefs.Shipping[s.ws.place]
	if !shipped {
		how = prefs.Shipping{Folder: filepath.Join(beside(s.ws.place), "shipped"), Codecs: blocks.Names()[:1], Goal: ByQuality}
		if dir := s.ws.Documents[0].Entry.Dir; dir != "" {
			root, _ := filepath.Abs(dir)
			how.Folder = root + "-shipped"
		}
	}
	how.Quality, how.Budget = cmp.Or(how.Quality, "35"), cmp.Or(how.Budget, "16")
	if _, bare := setting.Number(how.Budget, ""); bare { // in the file that is always MiB
		how.Budget += " MiB"
	}
	how.MaxSize = cmp.Or(how.MaxSize, compact.Defaults().MaxSize.X)
	how.Codecs = slices.DeleteFunc(slices.Clone(how.Codecs), func(c atlasformat.Codec) bool { return !slices.Contains(blocks.Names(), c) })
	s.How = how
}

// shipped returns each shipped form of what is open: the panel's if that shows, those last written, or else its own.
func (s *Shipper) shipped(showing bool) (all []origin) {
	how, was := s.ws.Prefs.Shipping[s.ws.place]
	switch {
	case showing:
		return origin{shipment: s.Shipment.Value}.forms(Shipped, s.How.Codecs)
	case was:
		return origin{location: how.Folder}.forms(Shipped, how.Codecs)
	case len(s.ws.Documents) == 0 || s.ws.Documents[0].Atlas == nil:
		return nil
	}
	if s.itself == nil {
		s.itself = new(s.ws.Documents.entries())
	}
	all = origin{listed: s.itself}.forms(Shipped, s.ws.Documents[0].Atlas.Manifest.Codecs())
	return all[:len(all)-1] // the stage has its PNG pages
}

// atlasChanged forgets what was made of the files as they were.
func (s *Shipper) atlasChanged() {
	s.Shipment.reset()
	s.itself = nil
}

func (s *Shipper) isCurrent() bool {
	return s.Shipment.isFor(s.key()) && maps.Equal(s.own, s.unsavedShipping())
}

// follow keeps the shipment in step with How, while the panel shows or a Write waits for it.
func (s *Shipper) follow(showing bool) {
	if !showing && !s.writing.pending() {
		s.Shipment.reset()
		return
	}
	if s.isCurrent() {
		return
	}
	s.Shipment.reset() // first, since the key depends on whether there is one
	key, entries, own := s.key(), s.ws.Documents.entries(), s.unsavedShipping()
	s.own = own
	s.Shipment.start(&s.ws.Jobs, "Compacting", key, func(ctx context.Context, report progress) (*compact.Shipment, error) {
		o, err := key.options()
		if err != nil {
			return nil, err
		}
		o.Own = own
		return compact.Make(ctx, entries, key.folder, o, report)
	}, func() {})
}

// write writes the shipment, once it is made of what is saved and of any bake that is under way.
func (s *Shipper) write(force bool) {
	if typedPath(s.How.Folder) == "" {
		s.ws.Notice.Complain(errors.New("there is nowhere to write; give a folder"))
		return
	}
	s.ws.withoutEdits(func() {
		if s.Shipment.Err != nil {
			s.Shipment.reset() // what was wrong may have been put right
		}
		s.writing = s.ws.writes.add(&write{target: toShipment, begin: func() *Job { return s.begin(force) }, ready: func() bool {
			return s.ws.writes.first(toAtlases) == nil && s.isCurrent() && !s.Shipment.Running()
		}})
	})
}

func (s *Shipper) begin(force bool) *Job {
	ws, shipment, how, place := s.ws, s.Shipment.Value, s.How, s.ws.place
	if err := s.Shipment.Err; errors.Is(err, errStopped) {
		ws.Notice.Failed(context.Canceled)
		return nil
	} else if err != nil {
		ws.Notice.Complain(advice.Errorf("nothing was shipped: %w", err))
		return nil
	}
	how.Folder, _ = filepath.Abs(typedPath(how.Folder))
	if o, _ := s.key().options(); how.Budget == fmt.Sprint(o.Budget) { // the file's bare numbers are MiB
		how.Budget += " bytes"
	}
	clips := 0
	for _, d := range ws.Documents {
		clips += len(d.items())
	}
	return ws.Jobs.start("Writing to "+filepath.Base(how.Folder), func(ctx context.Context, _ progress) func() {
		changed, notices, err := shipment.Write(ctx, how.Folder, force)
		return func() {
			if ws.failedUnlessForced(err, func() { s.write(true) }) {
				return
			}
			ws.remember(func(p *prefs.Prefs) { p.Shipped(place, how) })
			if changed {
				ws.Notice.tell(fmt.Sprintf("Shipped %s to %s", wording.Count(clips, "clip"), how.Folder), notices)
			} else {
				ws.Notice.tell(how.Folder+" holds this shipment already.", notices)
			}
		}
	})
}
