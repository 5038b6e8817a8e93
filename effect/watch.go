package effect

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/vfxatlas/vfxatlas/internal/effectfile"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Update is a newly loaded set, or the reason why the files do not make one. Exactly one of its fields is set.
type Update struct {
	Set *Set  // give it to Replace
	Err error // as from [Load]; keep the set that you have
}

// Watch loads a set as [Load] does, and again whenever its file or one of its atlases changes. The first
// update is the state at the start. The channel closes when ctx ends.
func Watch(ctx context.Context, src loader.Source, name string, opts ...loader.Option) <-chan Update {
	w := &watcher{src: src, name: name, options: opts, changes: make(chan func()), atlases: map[string]*watched{}}
	updates := make(chan Update)
	go func() {
		defer close(updates)
		defer w.polling.Wait()
		w.run(ctx, updates)
	}()
	return updates
}

// errorPause is how long an error must last before it is sent. A clip that is renamed
// changes two files, and for a moment they disagree.
const errorPause = 600 * time.Millisecond

type watcher struct {
	src     loader.Source
	name    string
	options []loader.Option
	polling sync.WaitGroup
	changes chan func() // made on the goroutine of run

	file    *effectfile.File
	err     error // of the file
	atlases map[string]*watched
}

// watched is an atlas as it was last seen. The Update is empty until it has been loaded.
type watched struct {
	loader.Update
	stop context.CancelFunc
}

func (w *watcher) run(ctx context.Context, updates chan<- Update) {
	w.polling.Go(func() { w.followFile(ctx) })
	var (
		next      Update
		due       <-chan time.Time // when next may be sent
		out       chan<- Update    // nil until then
		lastError string
		started   bool
	)
	for {
		select {
		case change := <-w.changes:
			change()
			next, due, out = w.state(), nil, nil
			switch {
			case next.Set != nil || next.Err != nil && !started:
				out = updates
			case next.Err != nil && next.Err.Error() != lastError:
				due = time.After(errorPause)
			}
		case <-due:
			out = updates
		case out <- next:
			out, started, lastError = nil, true, ""
			if next.Err != nil {
				lastError = next.Err.Error()
			}
		case <-ctx.Done():
			return
		}
	}
}

func (w *watcher) tell(ctx context.Context, change func()) {
	select {
	case w.changes <- change:
	case <-ctx.Done():
	}
}

func (w *watcher) followFile(ctx context.Context) {
	if err := checkName(w.name); err != nil {
		w.tell(ctx, func() { w.err = err })
		return
	}
	for data, err := range loader.Contents(ctx, w.src, w.name+effectfile.Suffix, w.options...) {
		var file *effectfile.File
		if err == nil {
			file, err = effectfile.Parse(w.name+effectfile.Suffix, data)
		}
		w.tell(ctx, func() {
			w.file, w.err = file, err
			if err == nil {
				w.followAtlases(ctx, file.Categories())
			}
		})
	}
}

// followAtlases watches those and no others.
func (w *watcher) followAtlases(ctx context.Context, categories []string) {
	for category, atlas := range w.atlases {
		if !slices.Contains(categories, category) {
			atlas.stop()
			delete(w.atlases, category)
		}
	}
	for _, category := range categories {
		if w.atlases[category] != nil {
			continue
		}
		ctx, stop := context.WithCancel(ctx)
		atlas := &watched{stop: stop}
		w.atlases[category] = atlas
		w.polling.Go(func() {
			for update := range loader.Watch(ctx, w.src, category, w.options...) {
				update.Atlas = shared(update.Atlas, w.src)
				w.tell(ctx, func() { atlas.Update = update })
			}
		})
	}
}

// state is empty while an atlas is still loading.
func (w *watcher) state() Update {
	if w.err != nil {
		return Update{Err: w.err}
	}
	var atlases []*loader.Atlas
	for _, category := range w.file.Categories() {
		atlas := w.atlases[category]
		if atlas.Atlas == nil {
			return Update{Err: atlasError(w.name, w.file, category, atlas.Err)}
		}
		atlases = append(atlases, atlas.Atlas)
	}
	set, err := link(w.name, w.file, atlases)
	return Update{set, err}
}
