package workbench

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/chooser"
)

// Action is something that the user can do. Keys, buttons, tooltips and the list
// of keys all come from this one table.
type Action struct {
	ID, Group, Name string
	// Keys are names of input events; the first is the one to show.
	Keys  []string
	run   func(w *Workbench, dx, dy float64) // an arrow key gives the direction
	ready func(*Workbench) bool              // nil for always
	disk  bool                               // it needs one, which a browser lacks
}

// The fields that an action can send the keyboard to.
const (
	FilterField = "filter"
	RateField   = "rate"
	GridField   = "grid"
	FolderField = "folder"
)

// The menus that an action can open. Each has the id of that action.
const (
	ClipMenu       = "menu"
	OpenMenu       = "recent"
	NewEffectMenu  = "new-effect"
	NewEmitterMenu = "emitter-add"
)

// Actions lists them all, group by group.
var Actions = slices.Concat(
	group("Browse",
		act("gallery", "Gallery", view(Gallery), "1"),
		act("large", "One clip", view(Large), "2"),
		act("sheet", "Its sheet", view(Sheet), "3"),
		act("try", "Try it", view(Try), "4"),
		act("compare", "Compare", view(Compare), "5").when(hasClip),
		act("previous", "Previous clip", func(w *Workbench) { w.moveSelection(-1) }, "Up"),
		act("next", "Next clip", func(w *Workbench) { w.moveSelection(1) }, "Down"),
		act("filter", "Filter the list", func(w *Workbench) { w.Panes.List, w.Focus = true, FilterField }, "/", "Ctrl+F"),
		act("escape", "Close a panel, or clear the filter", (*Workbench).escape, "Esc"),
		act("list", "Show the list", toggle(func(w *Workbench) *bool { return &w.Panes.List }), "l"),
		act("inspector", "Show the settings", toggle(func(w *Workbench) *bool { return &w.Panes.Inspector }), "i"),
		act("findings", "Show the findings", toggleFindings, "w"),
	),
	group("File",
		act("open", "Open a file", opening(chooser.File, "Open a manifest, a sheet or an animation"), "Ctrl+O"),
		act("open-folder", "Open a folder", opening(chooser.Folder, "Open an atlas or a folder of frames"), "Ctrl+Shift+O").onDisk(),
		act("open-typed", "Type a path or an address", (*Workbench).askOpen, "Ctrl+L").onDisk(),
		act(OpenMenu, "Open, or go back to a recent file", menu(OpenMenu), "Ctrl+R").onDisk(),
		act("save", "Save", (*Workbench).saveOrBake, "Ctrl+S").when(func(w *Workbench) bool { return w.Files().Unsaved() }),
		act("export", "Export a picture", (*Workbench).askExport, "Ctrl+E").when(canPlay),
		act("keys", "List the keys", func(w *Workbench) { w.Dialog = Dialog{Kind: ShowKeys} }, "?", "F1"),
		act("quit", "Quit", (*Workbench).RequestQuit, "Ctrl+Q").onDisk(),
	),
	group("Make",
		act("bake", "Bake", toggling(BakeTask, (*Workbench).openBakePanel), "Ctrl+K").when(canBake).onDisk(),
		act("ship", "Ship", toggling(ShipTask, (*Workbench).openShipPanel), "Ctrl+Shift+E").when(canShip).onDisk(),
		act("output", "Choose the folder to write to", (*Workbench).chooseOutput, "Ctrl+J").when(hasOutput).onDisk(),
		act("finish", "Write what the panel shows", (*Workbench).finishTask, "Ctrl+Enter").when(canFinishTask).onDisk(),
		act("bake-stale", "Bake all that have changed", func(w *Workbench) { w.baker.bakeStale(nil) }, "F5").
			when(func(w *Workbench) bool { return w.baker.canBakeStale() }).onDisk(),
		act("auto-bake", "Bake whenever art changes", func(w *Workbench) { w.baker.toggleAutoBake() }, "Shift+F5").onDisk(),
		act("cancel", "Cancel the work under way", func(w *Workbench) { w.Jobs.Latest().cancel() }, "Ctrl+.").
			when(func(w *Workbench) bool { return w.Jobs.Latest() != nil }),
	),
	group("Manage",
		act(ClipMenu, "The selection's menu", menu(ClipMenu), "m").when(func(w *Workbench) bool { return len(w.Items()) > 0 }),
		act("rename", "Rename", asking(AskRename), "F2").when(canManage).forEffects(askRenameEffect),
		act("duplicate", "Duplicate", asking(AskDuplicate), "Ctrl+D").when(canManage).forEffects(duplicateEffect),
		act("move", "Move to another category", asking(AskMove), "M").when(canManage).onDisk(),
		act("remove", "Remove", asking(AskRemove), "Delete", "Ctrl+Backspace").when(canManage).forEffects(removeEffect),
		onFirstFinding("mend", "Mend a finding", (*Workbench).CanMend, (*Workbench).Mend, "W").onDisk(),
		onFirstFinding("dismiss", "Dismiss a finding", (*Workbench).CanDismiss, (*Workbench).Dismiss, "X"),
		act("restore", "Restore dismissed findings", func(w *Workbench) { w.edit(dismissed, []string(nil)) }, "Z").
			when(func(w *Workbench) bool { return len(w.Dismissed()) > 0 }),
	),
	effectActions,
	group("Play",
		act("play", "Play or pause", (*Workbench).togglePlay, " "),
		act("back", "Previous frame", func(w *Workbench) { w.step(-1) }, "Left").when(canPlay),
		act("forward", "Next frame", func(w *Workbench) { w.step(1) }, "Right").when(canPlay),
		act("restart", "Back to the start", func(w *Workbench) { w.Playback.restart() }, "Home"),
		act("slower", "Slower", func(w *Workbench) { w.Playback.changeSpeed(-1) }, "["),
		act("faster", "Faster", func(w *Workbench) { w.Playback.changeSpeed(1) }, "]"),
		act("replay", "Replay oneshots", toggle(func(w *Workbench) *bool { return &w.Playback.Replay }), "r"),
		act("sweep", "Sweep the parameter", func(w *Workbench) { w.Playback.toggleSweep() }, "s"),
		act("less", "Lower the parameter", func(w *Workbench) { w.Playback.nudgeParam(-0.05) }, ","),
		act("more", "Raise the parameter", func(w *Workbench) { w.Playback.nudgeParam(0.05) }, "."),
		act("fade", "Next way to blend frames", (*Workbench).nextBlending, "x"),
	),
	group("Edit",
		act("rate", "Type the rate", focus(RateField), "e").when(hasClip),
		act("grid", "Type a bare image's grid", focus(GridField), "g").when(func(w *Workbench) bool { return w.Selected().Document.Bare() || w.BakeForm() != nil }),
		cycling(LoopMode, "Next loop mode", "L"),
		cycling(Direction, "Next direction", "D"),
		cycling(Blend, "Next blend", "B"),
		cycling(Filter, "Next filter", "F"),
		cycling(Alpha, "Next alpha mode", "A"),
		arrows("nudge", "Move the pivot", "Shift+", (*Workbench).nudgePivot),
		act("hold", "Hold this frame longer", func(w *Workbench) { w.hold(1) }, "h").when(canHold),
		act("unhold", "Hold this frame less long", func(w *Workbench) { w.hold(-1) }, "H").when(isUneven),
		act("even", "Make all frames last alike", dropHolds, "E").when(isUneven),
		act("revert", "Revert its edits", func(w *Workbench) { w.Selected().revert() }, "R").when(canRevert).forEffects(revertEffect),
		retracing("undo", "Undo", (*history).toUndo, "Ctrl+Z"),
		retracing("redo", "Redo", (*history).toRedo, "Ctrl+Y", "Ctrl+Shift+Z"),
	),
	group("Look",
		act("zoom-in", "Zoom in", zoomBy(math.Sqrt2), "+", "="),
		act("zoom-out", "Zoom out", zoomBy(1/math.Sqrt2), "-"),
		act("fit", "Fit", fit, "f"),
		act("actual", "Actual pixels", func(w *Workbench) { w.Camera().ZoomTo(1, 0, 0) }, "0"),
		arrows("pan", "Pan", "Ctrl+", func(w *Workbench, dx, dy float64) { w.Camera().Pan(-48*dx, -48*dy) }),
		act("background", "Next background", func(w *Workbench) { w.Look.nextBackground() }, "b"),
		act("picture", "Background picture", (*Workbench).choosePicture, "Ctrl+B"),
		act("blend", "Show as alpha or additive", func(w *Workbench) { w.Look.Blend = after(Blends, w.Look.Blend) }, "a"),
		act("channel", "Next channel", func(w *Workbench) { w.Look.Channel = (w.Look.Channel + 1) % 5 }, "c"),
		act("form", "Next shipped form", func(w *Workbench) { w.Form.next() }, "G").when(func(w *Workbench) bool { return len(w.Form.Offered) > 0 }),
		act("onion", "Onion skin", toggle(func(w *Workbench) *bool { return &w.Look.Onion }), "o"),
		act("pivot", "Pivot", toggle(func(w *Workbench) *bool { return &w.Look.Pivot }), "p"),
		act("anchors", "Anchors", toggle(func(w *Workbench) *bool { return &w.Look.Anchors }), "n"),
		act("edge", "Tile edge", toggle(func(w *Workbench) *bool { return &w.Look.TileEdge }), "t"),
		act("area", "Area drawn", toggle(func(w *Workbench) *bool { return &w.Look.DrawnArea }), "d"),
	),
	group("Anchors",
		act("anchor-add", "Add an anchor", func(w *Workbench) { w.AddAnchor(besidePivot(w.Selected().Clip)) }, "N").when(canEdit),
		act("anchor-next", "Next anchor", func(w *Workbench) { w.Anchors().selectNext() }, "j").when(hasAnchor),
		arrows("anchor-nudge", "Move it", "Ctrl+Shift+", func(w *Workbench, dx, dy float64) { w.Anchors().nudge(dx, dy) }).when(hasAnchor),
		act("anchor-rename", "Rename the anchor", func(w *Workbench) { w.focusOn(AnchorField(w.Anchors().Selected())) }, "J").when(hasAnchor),
		act("anchor-delete", "Delete the anchor", func(w *Workbench) { w.Anchors().Delete(w.Anchors().Selected()) },
			"Shift+Delete", "Shift+Backspace").when(hasAnchor),
	),
	group("Compare",
		act("reference", "Next thing to compare with", func(w *Workbench) { w.CompareWith(w.Compare.nextReference()) }, "V").when(hasClip),
		act("other", "Another atlas", func(w *Workbench) { w.Compare.chooseOther(w.CompareWith) }, "O").when(hasClip),
		act("way", "Side by side, wipe or difference", nextWay, "v").when(hasClip),
		act("wipe-left", "Move the wipe left", func(w *Workbench) { w.Compare.MoveWipe(-0.05) }, "<"),
		act("wipe-right", "Move the wipe right", func(w *Workbench) { w.Compare.MoveWipe(0.05) }, ">"),
	),
	group("Try",
		act("spawn", "Spawn in the middle", func(w *Workbench) { w.Spawn(0.5, 0.5) }, "Enter").when(canPlay),
		act("stress", "More copies", func(w *Workbench) { w.changeStress(1) }, "PageUp"),
		act("relax", "Fewer copies", func(w *Workbench) { w.changeStress(-1) }, "PageDown"),
		act("clear", "Clear the stage", func(w *Workbench) { w.Trial = Trial{} }, "Backspace"),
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
func (w *Workbench) Can(a Action) bool { return w.Platform.Offers(a) && (a.ready == nil || a.ready(w)) }

func actionWith(key string) int {
	return slices.IndexFunc(Actions, func(a Action) bool { return slices.Contains(a.Keys, key) })
}

// IsKey reports whether any action has this key.
func IsKey(key string) bool { return actionWith(key) >= 0 }

// Do runs an action by its id.
func (w *Workbench) Do(id string) { w.run(ActionByID(id), 0, 0) }

// Press runs the action that has this key, if any.
func (w *Workbench) Press(key string) {
	if i := actionWith(key); i >= 0 {
		direction := directions[key[strings.LastIndex(key, "+")+1:]]
		w.run(Actions[i], direction.X, direction.Y)
	}
}

func (w *Workbench) run(a Action, dx, dy float64) {
	if w.Can(a) {
		a.run(w, dx, dy)
		w.Follow()
	}
}

func group(name string, actions ...Action) []Action {
	for i := range actions {
		actions[i].Group = name
	}
	return actions
}

func act(id, name string, run func(*Workbench), keys ...string) Action {
	return Action{ID: id, Name: name, Keys: keys, run: func(w *Workbench, _, _ float64) { run(w) }}
}

func (a Action) when(ready func(*Workbench) bool) Action {
	a.ready = ready
	return a
}

func (a Action) onDisk() Action {
	a.disk = true
	return a
}

var (
	arrowKeys  = [...]string{"Left", "Right", "Up", "Down"}
	directions = map[string]atlasformat.Point{"Left": {X: -1}, "Right": {X: 1}, "Up": {Y: -1}, "Down": {Y: 1}}
)

func arrows(id, name, modifier string, move func(w *Workbench, dx, dy float64)) Action {
	a := Action{ID: id, Name: name, run: move}
	for _, key := range arrowKeys {
		a.Keys = append(a.Keys, modifier+key)
	}
	return a
}

func cycling(s *Setting, name, key string) Action {
	return act(s.Name, name, func(w *Workbench) {
		layer := w.Staged().Layer
		next := after(s.Option.Kind().Choices, s.Word(layer))
		w.Set(s, next)
		w.Notice.say(fmt.Sprintf("%s of %s is now %s", s.Name, layer.ComponentID, next))
	}, key).when(hasClip)
}

// after returns the value that follows this one, round the end.
func after[T comparable](all []T, value T) T { return all[(slices.Index(all, value)+1)%len(all)] }

func hasClip(w *Workbench) bool { return w.Staged().Clip != nil }

// canEdit is for the edits that a bake has no option for. On source art they would be lost when it is added.
func canEdit(w *Workbench) bool {
	return w.Selected().Clip != nil && w.BakeForm() == nil && !w.Documents.IsArt()
}

func canRevert(w *Workbench) bool {
	return w.Selected().Clip != nil && w.BakeForm() == nil && w.Selected().Edited()
}

func menu(name string) func(*Workbench) { return func(w *Workbench) { w.Menu = name } }

func view(v View) func(*Workbench) { return func(w *Workbench) { w.View = v } }

func toggle(flag func(*Workbench) *bool) func(*Workbench) {
	return func(w *Workbench) { *flag(w) = !*flag(w) }
}

func focus(field string) func(*Workbench) {
	return func(w *Workbench) { w.focusOn(field) }
}

// focusOn brings up the pane that has a field, and sends the keyboard there.
func (w *Workbench) focusOn(field string) {
	w.Panes.Inspector, w.Focus = true, field
	if w.BakeForm() == nil {
		w.Task = NoTask
	} else {
		w.Panes.Findings = false
	}
}

func zoomBy(factor float64) func(*Workbench) {
	return func(w *Workbench) { w.Camera().ZoomTo(w.Camera().Zoom*factor, 0, 0) }
}
