package workbench

import (
	"math"
	"slices"
)

// Action is something that the user can do. Keys, buttons, tooltips and the list
// of keys all come from this one table.
type Action struct {
	ID, Group, Name string
	// Keys are names of input events; the first is the one to show.
	Keys  []string
	run   func(w *Workbench, key int) // key is a place in Keys
	ready func(*Workbench) bool       // nil for always
}

// The fields that an action can send the keyboard to.
const (
	FilterField = "filter"
	RateField   = "rate"
	GridField   = "grid"
)

// Actions lists them all, group by group.
var Actions = slices.Concat(
	group("Browse",
		act("gallery", "Gallery", view(Gallery), "1"),
		act("large", "One clip", view(Large), "2"),
		act("sheet", "Its sheet", view(Sheet), "3"),
		act("try", "Try it", view(Try), "4"),
		act("previous", "Previous clip", func(w *Workbench) { w.moveSelection(-1) }, "Up"),
		act("next", "Next clip", func(w *Workbench) { w.moveSelection(1) }, "Down"),
		act("filter", "Filter the list", func(w *Workbench) { w.Panes.List, w.Focus = true, FilterField }, "/", "Ctrl+F"),
		act("unfilter", "Clear the filter", func(w *Workbench) { w.Select(w.Selected()); w.SetFilter("") }, "Esc"),
		act("list", "Show the list", toggle(func(w *Workbench) *bool { return &w.Panes.List }), "l"),
		act("inspector", "Show the settings", toggle(func(w *Workbench) *bool { return &w.Panes.Inspector }), "i"),
		act("findings", "Show the findings", func(w *Workbench) { w.Panes.Inspector, w.Panes.Findings = true, !w.Panes.Findings }, "w"),
	),
	group("File",
		act("open", "Open", func(w *Workbench) { w.Dialog = Dialog{Kind: AskOpen, Path: w.Location} }, "Ctrl+O"),
		act("save", "Save", (*Workbench).saveOrBake, "Ctrl+S").when((*Workbench).Unsaved),
		act("bake", "Add to atlas", (*Workbench).askBake, "Ctrl+K").when((*Workbench).canBake),
		act("export", "Export a picture", (*Workbench).askExport, "Ctrl+E").when(hasClip),
		act("keys", "List the keys", func(w *Workbench) { w.Dialog = Dialog{Kind: ShowKeys} }, "?", "F1"),
		act("quit", "Quit", (*Workbench).RequestQuit, "Ctrl+Q"),
	),
	group("Play",
		act("play", "Play or pause", (*Workbench).togglePlay, " "),
		act("back", "Previous frame", func(w *Workbench) { w.step(-1) }, "Left").when(hasClip),
		act("forward", "Next frame", func(w *Workbench) { w.step(1) }, "Right").when(hasClip),
		act("restart", "Back to the start", func(w *Workbench) { w.Playback.restart() }, "Home"),
		act("slower", "Slower", func(w *Workbench) { w.Playback.changeSpeed(-1) }, "["),
		act("faster", "Faster", func(w *Workbench) { w.Playback.changeSpeed(1) }, "]"),
		act("replay", "Replay oneshots", toggle(func(w *Workbench) *bool { return &w.Playback.Replay }), "r"),
		act("sweep", "Sweep the parameter", (*Workbench).toggleSweep, "s"),
		act("less", "Lower the parameter", func(w *Workbench) { w.Playback.nudgeParam(-0.05) }, ","),
		act("more", "Raise the parameter", func(w *Workbench) { w.Playback.nudgeParam(0.05) }, "."),
		act("fade", "Cross-fade frames", toggle(func(w *Workbench) *bool { return &w.Playback.CrossFade }), "x"),
	),
	group("Edit",
		act("rate", "Type the rate", focus(RateField), "e").when(hasClip),
		act("grid", "Type a bare image's grid", focus(GridField), "g").when(func(w *Workbench) bool { return w.Selected().Document.Bare() }),
		cycling(LoopMode, "Next loop mode", "L"),
		cycling(Direction, "Next direction", "D"),
		cycling(Blend, "Next blend", "B"),
		cycling(Filter, "Next filter", "F"),
		cycling(Alpha, "Next alpha mode", "A"),
		arrows("nudge", "Move the pivot", "Shift+", (*Workbench).nudgePivot),
		act("revert", "Revert the clip's edits", (*Workbench).revert, "R").when(func(w *Workbench) bool { return hasClip(w) && w.Selected().Edited() }),
		act("undo", "Undo", (*Workbench).undo, "Ctrl+Z").when(func(w *Workbench) bool { return len(w.history.done) > 0 }),
		act("redo", "Redo", (*Workbench).redo, "Ctrl+Y", "Ctrl+Shift+Z").when(func(w *Workbench) bool { return len(w.history.undone) > 0 }),
	),
	group("Look",
		act("zoom-in", "Zoom in", zoomBy(math.Sqrt2), "+", "="),
		act("zoom-out", "Zoom out", zoomBy(1/math.Sqrt2), "-"),
		act("fit", "Fit", func(w *Workbench) { *w.Camera() = Camera{} }, "f"),
		act("actual", "Actual pixels", func(w *Workbench) { w.Camera().ZoomTo(1, 0, 0) }, "0"),
		arrows("pan", "Pan", "Ctrl+", func(w *Workbench, dx, dy float64) { w.Camera().Pan(-48*dx, -48*dy) }),
		act("background", "Next background", (*Workbench).nextBackground, "b"),
		act("picture", "Background picture", func(w *Workbench) { w.Dialog = Dialog{Kind: AskPicture} }, "Ctrl+B"),
		act("blend", "Show as alpha or additive", (*Workbench).nextBlend, "a"),
		act("channel", "Next channel", func(w *Workbench) { w.Look.Channel = (w.Look.Channel + 1) % 5 }, "c"),
		act("onion", "Onion skin", toggle(func(w *Workbench) *bool { return &w.Look.Onion }), "o"),
		act("pivot", "Pivot", toggle(func(w *Workbench) *bool { return &w.Look.Pivot }), "p"),
		act("anchors", "Anchors", toggle(func(w *Workbench) *bool { return &w.Look.Anchors }), "n"),
		act("edge", "Tile edge", toggle(func(w *Workbench) *bool { return &w.Look.TileEdge }), "t"),
		act("area", "Area drawn", toggle(func(w *Workbench) *bool { return &w.Look.DrawnArea }), "d"),
	),
	group("Try",
		act("spawn", "Spawn in the middle", func(w *Workbench) { w.Spawn(0.5, 0.5) }, "Enter").when(hasClip),
		act("stress", "More copies", func(w *Workbench) { w.changeStress(1) }, "PageUp"),
		act("relax", "Fewer copies", func(w *Workbench) { w.changeStress(-1) }, "PageDown"),
		act("clear", "Clear the stage", func(w *Workbench) { w.Trial = Trial{} }, "Backspace", "Delete"),
	),
)

// ActionByID returns an action of the table; it is a bug to ask for another.
func ActionByID(id string) Action {
	return Actions[slices.IndexFunc(Actions, func(a Action) bool { return a.ID == id })]
}

// Key returns the action's key as it is written for people.
func (a Action) Key() string {
	switch key := a.Keys[0]; {
	case key == " ":
		return "Space"
	case len(a.Keys) == len(arrowKeys):
		return key[:len(key)-len(arrowKeys[0])] + "Arrows"
	case len(key) == 1 && key >= "A" && key <= "Z":
		return "Shift+" + key
	case len(key) == 1 && key >= "a" && key <= "z":
		return string(key[0] - 'a' + 'A')
	default:
		return key
	}
}

// Can reports whether an action would do anything now.
func (w *Workbench) Can(a Action) bool { return a.ready == nil || a.ready(w) }

// Do runs an action by its id.
func (w *Workbench) Do(id string) { w.Press(ActionByID(id).Keys[0]) }

// Press runs the action that has this key, if any.
func (w *Workbench) Press(key string) {
	for _, a := range Actions {
		if i := slices.Index(a.Keys, key); i >= 0 && w.Can(a) {
			a.run(w, i)
		}
	}
}

func group(name string, actions ...Action) []Action {
	for i := range actions {
		actions[i].Group = name
	}
	return actions
}

func act(id, name string, run func(*Workbench), keys ...string) Action {
	return Action{ID: id, Name: name, Keys: keys, run: func(w *Workbench, _ int) { run(w) }}
}

func (a Action) when(ready func(*Workbench) bool) Action {
	a.ready = ready
	return a
}

var arrowKeys = [...]string{"Left", "Right", "Up", "Down"}

func arrows(id, name, modifier string, move func(w *Workbench, dx, dy float64)) Action {
	a := Action{ID: id, Name: name, run: func(w *Workbench, key int) {
		move(w, []float64{-1, 1, 0, 0}[key], []float64{0, 0, -1, 1}[key])
	}}
	for _, key := range arrowKeys {
		a.Keys = append(a.Keys, modifier+key)
	}
	return a
}

func cycling(s *Setting, name, key string) Action {
	return act(s.Name, name, func(w *Workbench) { w.cycle(s) }, key).when(hasClip)
}

func hasClip(w *Workbench) bool { return w.Selected().Clip != nil }

func view(v View) func(*Workbench) { return func(w *Workbench) { w.View = v } }

func toggle(flag func(*Workbench) *bool) func(*Workbench) {
	return func(w *Workbench) { *flag(w) = !*flag(w) }
}

func focus(field string) func(*Workbench) {
	return func(w *Workbench) { w.Panes.Inspector, w.Focus = true, field }
}

func zoomBy(factor float64) func(*Workbench) {
	return func(w *Workbench) { w.Camera().ZoomTo(w.Camera().Zoom*factor, 0, 0) }
}

func (w *Workbench) nextBlend() {
	w.Look.Blend = Blends[(slices.Index(Blends, w.Look.Blend)+1)%len(Blends)]
}

func (w *Workbench) toggleSweep() {
	p := &w.Playback
	p.Sweep = !p.Sweep
	p.Playing = p.Playing || p.Sweep
}
