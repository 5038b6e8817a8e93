// Package views shows a workbench: it lays out the window with package panel,
// and draws the clips with package gpu. It knows no window system.
package views

import (
	"errors"
	"image"
	"path/filepath"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

// The measures of the window's parts, in layout pixels.
const (
	barHeight       = 44
	statusHeight    = 26
	transportHeight = 48
	listWidth       = 232
	inspectorWidth  = 288
	leastStage      = 420 // below this width, side panes give way
)

// App is the workbench as a window's program.
type App struct {
	// ControlsFile, if set, is kept holding [App.Controls] as JSON, for what drives the window from outside.
	ControlsFile string
	listed       map[string]image.Rectangle

	w       *workbench.Workbench
	ui      *panel.UI
	painter *panel.Painter
	scene   *scene

	room              int  // how many side panes fit
	pushedOut         bool // the list, by the inspector
	panes             workbench.Panes
	dialog            workbench.DialogKind // as last described
	list              follower
	gallery, tracks   follower
	drag              pivotDrag
	anchor            anchorDrag
	timeDrag          timeDrag
	opened            openedKey
	effectTab         int
	thumbnails, tried *effect.Player
	menu              menu
	buttons           map[string]panel.Rect // where each action's button is, in this pass
	pressedAt         panel.Point           // tells a click on the sheet from a drag
	readout           readout
	pace              pace
}

// New returns an app that draws w in the current context.
func New(w *workbench.Workbench, clipboard func() string) (*App, error) {
	a := &App{w: w, ui: panel.New(), room: -1, thumbnails: effect.NewPlayer(effect.Options{Budget: 2000}), tried: effect.NewPlayer(effect.Options{}), buttons: map[string]panel.Rect{}}
	a.ui.Clipboard, a.ui.IsShortcut = clipboard, workbench.IsKey
	return a, a.Attach()
}

// Attach makes the app's GL objects in the current context, forgetting those of
// a context that was lost.
func (a *App) Attach() error {
	gl, err := glapi.Current()
	if err != nil {
		return err
	}
	if a.painter, err = panel.NewPainter(gl); err != nil {
		return err
	}
	a.scene, err = newScene(gl)
	return err
}

// Release stops the workbench and frees the GL objects.
func (a *App) Release() {
	a.w.Close()
	a.scene.release()
	a.painter.Release()
}

// Frame handles the events and draws into the window.
func (a *App) Frame(f input.Frame) (input.Reply, error) {
	return a.frame(f, func() { a.scene.gl.BindFramebuffer(0) })
}

// frame is Frame for any framebuffer, which bind selects.
func (a *App) frame(f input.Frame, bind func()) (input.Reply, error) {
	w := a.w
	w.Update(f.Now)
	a.export()
	uploading := a.scene.sync(w)
	shownCost := a.scene.cost // the status bar is laid out before the stage is drawn
	a.scene.begin(f, bind)
	wait := a.ui.Frame(f, a.describe)
	bind()
	err := a.painter.Paint(a.ui) // which draws the scene too
	w.Notice.Failed(errors.Join(err, a.scene.err))
	a.scene.err = nil

	reply := input.Reply{Title: a.title(), Wait: min(wait, w.Wait()), Quit: w.Quit, Unsaved: w.Files().Unsaved(), Typing: a.ui.TypedField()}
	if uploading || len(f.Events) > 0 || a.scene.cost != shownCost { // an event may have changed what must be uploaded
		reply.Wait = 0
	}
	a.pace.tick(f.Now, reply.Wait == 0)
	return reply, a.listControls()
}

func (a *App) export() {
	for _, e := range a.w.Export.Pending {
		if encode, err := e.Draw(); err != nil {
			a.w.Notice.Complain(err)
		} else {
			a.w.Export.Finish(e, encode)
		}
	}
	a.w.Export.Pending = nil
}

func (a *App) place() string {
	if a.w.Location == "" {
		return "Samples"
	}
	if whole, err := filepath.Abs(a.w.Location); err == nil {
		return filepath.Base(whole)
	}
	return a.w.Location
}

func (a *App) title() string {
	title := a.place() + " - vfx-workbench"
	if name := a.w.Selected().Name(); name != "" {
		title = name + " - " + title
	}
	if a.w.Files().Dirty() != nil {
		title = "* " + title
	}
	return title
}

// describe lays out the whole window.
func (a *App) describe() {
	u, w := a.ui, a.w
	a.readout = readout{}
	clear(a.buttons)
	w.Effect.Gesture = u.Gesture()
	a.fitPanes()
	r, said := u.Window, w.Notice
	bar, status := r.Top(barHeight), r.Bottom(statusHeight)
	asking := w.Dialog.Kind != workbench.NoDialog || a.menu.entries != nil
	u.Inert(asking, func() {
		a.topBar(bar)
		var inspector panel.Rect
		if w.Panes.Inspector {
			inspector = r.Right(inspectorWidth)
		}
		if w.Panes.List {
			a.listPane(r.Left(listWidth))
		}
		transport := r.Bottom(transportHeightFor(r.W))
		u.Clip(r, func() { a.bannerAndStage(r) })
		a.transport(transport)
		if w.Panes.Inspector {
			a.inspector(inspector)
		}
		a.statusBar(status)
	})
	u.Inert(a.menu.entries != nil, a.describeDialog)
	if item := w.Staged(); item.Effect() != nil && w.View != workbench.Gallery && w.View != workbench.Try {
		r.Bottom(timelineHeight(item, r)) // which a notice must not cover
	}
	a.notice(r)
	a.describeMenu()

	switch event := u.Event(); {
	case event.Kind == input.Close:
		w.RequestQuit()
	case event.Kind == input.Drop:
		w.Drop(event.Paths)
	case w.Notice != said && w.Notice.Bad: // the shortcut ended some typing, which was refused
	case !asking && (event.Kind == input.Key || event.Kind == input.Text):
		w.Press(event.Shortcut())
	}
	if w.Focus != "" {
		u.Focus(w.Focus)
		w.Focus = ""
	}
	a.openWantedMenu()
	w.Follow()
}

// fitPanes hides side panes as the window narrows. Where only one fits, the one
// just opened pushes out the other.
func (a *App) fitPanes() {
	panes, room := &a.w.Panes, 0
	if width := a.ui.Window.W; width >= leastStage+listWidth+inspectorWidth {
		room = 2
	} else if width >= leastStage+listWidth-panel.Margin {
		room = 1
	}
	if room != a.room {
		making := a.w.Task != workbench.NoTask && room == 1
		a.room, panes.List, panes.Inspector, a.pushedOut = room, room >= 1 && !making, room >= 2 || making, making
	}
	if room < 2 && panes.List && panes.Inspector {
		panes.List, panes.Inspector, a.pushedOut = !a.panes.List, a.panes.List, a.panes.List
	}
	if a.pushedOut && !panes.Inspector {
		panes.List, a.pushedOut = true, false
	}
	a.panes = *panes
}

// pace measures the time between frames while they come without a pause.
type pace struct {
	Frame  time.Duration
	since  time.Duration
	frames int
}

func (p *pace) tick(now time.Duration, running bool) {
	if p.frames > 0 && now-p.since >= 400*time.Millisecond && running {
		p.Frame, p.frames = (now-p.since)/time.Duration(p.frames), 0
	}
	if p.frames == 0 {
		p.since = now
	}
	p.frames++
	if !running {
		p.frames = 0
	}
}
