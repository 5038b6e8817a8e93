package views

import (
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
)

// menu is the one that is open. It has no entries while there is none.
type menu struct {
	panel.Menu
	entries func() []entry
}

// entry is a line of a menu, and what choosing it does.
type entry struct {
	panel.MenuItem
	run func()
}

// divider, among the ids of actions, starts a new group.
const divider = ""

func (a *App) openMenu(from panel.Rect, entries func() []entry) {
	a.menu = menu{panel.Menu{From: from}, entries}
}

// contextMenu opens a menu at the pointer if r has just had a right click, and reports that.
func (a *App) contextMenu(r panel.Rect, entries func() []entry) bool {
	clicked := a.ui.ContextClick(r)
	if clicked {
		a.openMenu(panel.Around(a.ui.Pointer, 0, 0), entries)
	}
	return clicked
}

// openWantedMenu opens the menu that an action has asked for, at that action's button if it shows.
func (a *App) openWantedMenu() {
	wanted := a.w.Menu
	a.w.Menu = ""
	if wanted == "" {
		return
	}
	from, shows := a.buttons[wanted]
	if !shows {
		from = panel.Rect{X: a.ui.Window.Center().X - 120, Y: barHeight}
	}
	a.openMenu(from, map[string]func() []entry{
		workbench.ClipMenu: a.clipEntries, workbench.OpenMenu: a.openEntries, workbench.NewEffectMenu: a.newEffectEntries, workbench.NewEmitterMenu: a.newEmitterEntries,
	}[wanted])
}

func (a *App) describeMenu() {
	if a.menu.entries == nil {
		return
	}
	entries := a.menu.entries()
	items := make([]panel.MenuItem, len(entries))
	for i, e := range entries {
		items[i] = e.MenuItem
	}
	chosen, closed := a.ui.Menu("menu", &a.menu.Menu, items)
	if closed {
		a.menu = menu{}
		a.ui.Focus(firstField) // of the dialog, if it is over one
	}
	if chosen >= 0 {
		entries[chosen].run()
	}
}

// actionEntries leaves out those that this platform does not offer.
func (a *App) actionEntries(ids ...string) (entries []entry) {
	divided := false
	for _, id := range ids {
		if id == divider {
			divided = true
		} else if action := workbench.ActionByID(id); a.w.Platform.Offers(action) {
			item := panel.MenuItem{Label: action.Name, Aside: action.Key(), Disabled: !a.w.Can(action), Divided: divided}
			item.On = id == "auto-bake" && a.w.Prefs.AutoBake
			entries, divided = append(entries, entry{item, func() { a.w.Do(id) }}), false
		}
	}
	return entries
}

func (a *App) clipEntries() []entry {
	if a.w.Selected().Effects != nil {
		return a.actionEntries(workbench.NewEmitterMenu, "export", divider, "rename", "duplicate", "effect-up", "effect-down", "remove")
	}
	return a.actionEntries(
		"bake", "compare", "export", workbench.NewEffectMenu, divider, "rename", "duplicate", "move", "remove", divider, "bake-stale", "auto-bake")
}

func (a *App) openEntries() []entry {
	entries := a.actionEntries("open", "open-folder", "open-typed")
	for i, place := range a.w.Prefs.Recent {
		item := panel.MenuItem{Label: filepath.Base(place), Aside: lastFolders(filepath.Dir(place)), Divided: i == 0}
		if slices.ContainsFunc(entries, func(e entry) bool { return e.Label == item.Label }) { // a label is also a name
			item.Label, item.Aside = place, ""
		}
		entries = append(entries, entry{item, func() { a.w.Open(place) }})
	}
	return entries
}

// lastFolders returns the end of a path, which says most about where it is.
func lastFolders(dir string) string {
	above := filepath.Dir(dir)
	if rest := filepath.Dir(above); rest != filepath.Dir(rest) {
		return filepath.Join("…", filepath.Base(above), filepath.Base(dir))
	}
	return dir
}

// barEntries are what a narrow window has no room for in its top bar.
func (a *App) barEntries() []entry {
	entries := a.actionEntries("open", "open-folder", "recent", divider, "undo", "redo", divider)
	clip := a.clipEntries()
	clip[0].Divided = true
	return slices.Concat(entries, clip, a.actionEntries(divider, "ship", "keys"))
}
