package loader

import (
	"context"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// Update is a newly loaded atlas, or the reason why the files do not make one.
// Exactly one of its fields is set.
type Update struct {
	Atlas *Atlas // the atlas as the files are now, or nil
	Err   error  // as from [Load]; keep the atlas that you have
}

// Watch loads a category as [Load] does, and again whenever its files change.
//
// The first update is the state at the start. After that comes each new atlas,
// and each new error once; after an error the atlas comes again even if it is
// the same as before. A change is loaded only when all the files have held
// still for a moment.
//
// If an image that loaded before now fails, Watch sends that error and no atlas, even with
// [Partial]. The game keeps the clips that it has.
//
// Polling waits until each update is received. The channel closes when ctx ends.
func Watch(ctx context.Context, src Source, category string, opts ...Option) <-chan Update {
	name, err := manifestName(category)
	return watch(ctx, src, name, err, newOptions(parseManifest, opts))
}

// WatchFile is like [Watch] for a file that [LoadFile] reads.
func WatchFile(ctx context.Context, src Source, name string, opts ...Option) <-chan Update {
	return watch(ctx, src, name, nil, newOptions(parseAny, opts))
}

func watch(ctx context.Context, src Source, name string, misuse error, o options) <-chan Update {
	if misuse == nil {
		misuse = checkArguments(src, name)
	}
	w := &watcher{src: src, name: name, options: o, updates: make(chan Update)}
	go func() {
		defer close(w.updates)
		defer release(src)
		if misuse != nil {
			w.send(ctx, Update{Err: misuse})
			<-ctx.Done()
			return
		}
		w.run(ctx)
	}()
	return w.updates
}

type watcher struct {
	src  Source
	name string
	options
	updates chan Update

	lastError    string          // empty if the last update was an atlas
	files, clips map[string]bool // what the last atlas had
}

func (w *watcher) run(ctx context.Context) {
	poll(ctx, w.interval, (*snapshot).equal, func(before *snapshot) *snapshot {
		return takeSnapshot(ctx, w.src, w.name, w.options, before)
	}, func(s *snapshot) bool {
		w.send(ctx, w.load(ctx, s))
		return true
	})
}

func (w *watcher) load(ctx context.Context, s *snapshot) Update {
	// Trying every image makes the error that of the first bad one, not of the
	// fastest worker, so that one fault is not reported twice.
	o := w.options
	o.partial, o.pageByPage = true, false
	atlas, err := load(ctx, s, w.name, o)
	if err != nil {
		return Update{Err: err}
	}
	for _, failed := range atlas.Failed {
		if !w.partial || w.losesClips(s.described, failed) {
			return Update{Err: failed}
		}
	}
	w.files, w.clips = map[string]bool{}, map[string]bool{}
	for _, part := range atlas.parts() {
		for _, l := range part.Layers {
			w.files[l.File] = l.Loaded()
		}
	}
	for _, clip := range atlas.Clips {
		w.clips[clip.ID] = true
	}
	return Update{Atlas: atlas}
}

// losesClips reports whether the last atlas had the failed image, or a clip that has
// since moved to it.
func (w *watcher) losesClips(described *Atlas, failed *LayerError) bool {
	onIt := func(f atlasformat.Frame) bool { return f.Layer == described.Layers[failed.Position].Index }
	return w.files[failed.File] || slices.ContainsFunc(described.Clips, func(clip atlasformat.Clip) bool {
		return w.clips[clip.ID] && slices.ContainsFunc(clip.Frames, onIt)
	})
}

// send delivers an update, unless it repeats the last error.
func (w *watcher) send(ctx context.Context, u Update) {
	message := ""
	if u.Err != nil {
		message = u.Err.Error()
	}
	if ctx.Err() != nil || u.Err != nil && message == w.lastError {
		return
	}
	w.lastError = message
	select {
	case w.updates <- u:
	case <-ctx.Done():
	}
}
