package views

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
)

// menu is the one that is open. It has no entries while there is none.
type menu struct {
	panel.Menu
	entries func() []panel.MenuItem
}

// divider, among the ids of actions, starts a new group.
const divider = ""

func (a *App) openMenu(from panel.Rect, entries func() []panel.MenuItem) {
	a.menu = menu{panel.Menu{From: from}, entries}
}

// contextMenu opens a menu at the pointer if r has just had a right click, and reports that.
func (a *App) contextMenu(r panel.Rect, entries func() []panel.MenuItem) bool {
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
	a.openMenu(from, map[string]func() []panel.MenuItem{
		workbench.ClipMenu: a.clipEntries, workbench.OpenMenu: a.openEntries, workbench.NewEffectMenu: a.newEffectEntries, workbench.NewEmitterMenu: a.newEmitterEntries,
	}[wanted])
}

func (a *App) describeMenu() {
	if a.menu.entries == nil {
		return
	}
	entries := a.menu.entries()
	chosen, closed := a.ui.Menu("menu", &a.menu.Menu, entries)
	if closed {
		a.menu = menu{}
		a.ui.Focus(firstField) // of the dialog, if it is over one
	}
	if chosen >= 0 {
		entries[chosen].Run()
	}
}

// choices has a line for each name, and a tick at the chosen one. The empty name is shown as none.
func choices(names []string, chosen, none string, set func(string)) (entries []panel.MenuItem) {
	for _, name := range names {
		entries = append(entries, panel.MenuItem{Label: cmp.Or(name, none), On: name == chosen, Run: func() { set(name) }})
	}
	return entries
}

// choose is a button that opens a menu of choices.
func (a *App) choose(id string, r panel.Rect, names []string, chosen, none string, hint panel.Tip, set func(string)) {
	if a.ui.Dropdown(id, r, cmp.Or(chosen, none), hint) {
		a.openMenu(r, func() []panel.MenuItem { return choices(names, chosen, none, set) })
	}
}

// actionEntries leaves out those that this platform does not offer.
func (a *App) actionEntries(ids ...string) (entries []panel.MenuItem) {
	divided := false
	for _, id := range ids {
		if id == divider {
			divided = true
		} else if action := workbench.ActionByID(id); a.w.Platform.Offers(action) {
			item := panel.MenuItem{Label: action.Name, Aside: action.Key(), Disabled: !a.w.Can(action), Divided: divided}
			item.On, item.Run = id == "auto-bake" && a.w.Prefs.AutoBake, func() { a.w.Do(id) }
			entries, divided = append(entries, item), false
		}
	}
	return entries
}

func (a *App) clipEntries() []panel.MenuItem {
	if a.w.Selected().Effects != nil {
		return a.actionEntries(workbench.NewEmitterMenu, "export", divider, "rename", "duplicate", "effect-up", "effect-down", "remove")
	}
	return a.actionEntries(
		"bake", "compare", "export", workbench.NewEffectMenu, divider, "rename", "duplicate", "move", "remove", divider, "bake-stale", "auto-bake")
}

func (a *App) openEntries() []panel.MenuItem {
	entries := a.actionEntries("open", "open-folder", "open-typed")
	for i, place := range a.w.Prefs.Recent {
		item := panel.MenuItem{Label: filepath.Base(place), Aside: lastFolders(filepath.Dir(place)), Divided: i == 0, Run: func() { a.w.Open(place) }}
		if slices.ContainsFunc(entries, func(e panel.MenuItem) bool { return e.Label == item.Label }) { // a label is also a name
			item.Label, item.Aside = place, ""
		}
		entries = append(entries, item)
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
func (a *App) barEntries() []panel.MenuItem {
	entries := a.actionEntries("open", "open-folder", "recent", divider, "undo", "redo", divider)
	clip := a.clipEntries()
	clip[0].Divided = true
	return slices.Concat(entries, clip, a.actionEntries(divider, "ship", "keys"))
}
