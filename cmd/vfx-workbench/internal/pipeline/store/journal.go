package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

const (
	journalName = ".vfxatlas-journal"
	oldPrefix   = ".vfxatlas-old-"
)

// journal is a hidden file in the root that says what a change is about to do, before it does it.
// It is there only while a change is under way, so the next holder of the lock knows one that
// it finds for that of a dead process.
type journal struct {
	root    string
	file    *os.File // nil until there is something to say
	token   uint64   // marks the hidden files of this change, since roots may lie within each other
	steps   []*step
	added   int             // counts those that were dropped too
	staging map[string]bool // the folders that hold hidden files
	made    []string        // folders that did not exist, outermost first
	state   state
	observe func()
}

// entry is a line of the journal. Its names are below the root.
type entry struct {
	Token  uint64  `json:",omitempty"`
	Made   string  `json:",omitempty"` // a new folder
	Beside string  `json:",omitempty"` // the first file to be staged in its folder
	Steps  []*step `json:",omitempty"`
	State  state   `json:",omitempty"`
}

type state string

const (
	staging state = ""        // no file has changed
	landing state = "landing" // the steps are being taken
	undoing state = "undoing" // one failed
	settled state = "settled" // all are taken or all are undone, and only hidden files remain
)

type observerKey struct{}

// Observe has a change call step at each state that a killed process could leave.
func Observe(ctx context.Context, step func()) context.Context {
	return context.WithValue(ctx, observerKey{}, step)
}

func newJournal(ctx context.Context, root string) *journal {
	observe, ok := ctx.Value(observerKey{}).(func())
	if !ok {
		observe = func() {}
	}
	return &journal{root: root, token: rand.Uint64(), staging: map[string]bool{}, observe: observe}
}

func (j *journal) locate(name string) (string, error) {
	local, err := filepath.Localize(name)
	if err != nil || name == "." {
		return "", fmt.Errorf("%q cannot be a file within %s; rename it", name, j.root)
	}
	return filepath.Join(j.root, local), nil
}

func (j *journal) note(e entry) (err error) {
	if j.file == nil {
		if j.file, err = os.OpenFile(filepath.Join(j.root, journalName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666); err != nil {
			return err
		}
		e.Token = j.token
	}
	line, _ := json.Marshal(e)                           // plain data always encodes
	_, err = j.file.Write(append([]byte{'\n'}, line...)) // the line before may have been cut short
	return err
}

// enter puts a new state on disk before anything acts on it.
func (j *journal) enter(s state, steps []*step) error {
	j.state = s
	if err := j.note(entry{State: s, Steps: steps}); err != nil {
		return err
	}
	return j.file.Sync()
}

func (j *journal) add(s *step) {
	j.added++
	s.Number, j.steps = j.added, append(j.steps, s)
	j.place(s)
}

func (j *journal) drop(s *step) {
	j.steps = slices.DeleteFunc(j.steps, func(other *step) bool { return other == s })
}

// place names a step's hidden files.
func (j *journal) place(s *step) {
	dir, id := filepath.Dir(s.target), fmt.Sprintf("%016x-%d", j.token, s.Number)
	s.temp, s.old = filepath.Join(dir, guarded.StagedPrefix+id), filepath.Join(dir, oldPrefix+id)
}

// stage adds a step that writes, and puts its content on disk under a hidden name.
func (j *journal) stage(s *step, data []byte) error {
	old, err := replaceable(s.target)
	if err != nil {
		return err
	}
	j.add(s)
	if err = j.prepareFolder(s); err == nil {
		err = create(s.temp, data, old)
	}
	if err != nil {
		j.drop(s)
		return writeError(s.target, err)
	}
	j.observe()
	return nil
}

func (j *journal) prepareFolder(s *step) error {
	if j.staging[filepath.Dir(s.target)] {
		return nil
	}
	file, _ := j.locate(s.Name) // the change has checked it
	for _, dir := range missingFolders(filepath.Dir(file)) {
		name, _ := filepath.Rel(j.root, dir) // it was joined to the root
		if err := j.note(entry{Made: filepath.ToSlash(name)}); err != nil {
			return err
		}
		j.made = append(j.made, dir)
	}
	if err := j.note(entry{Beside: s.Name}); err != nil {
		return err
	}
	j.staging[filepath.Dir(s.target)] = true
	return os.MkdirAll(filepath.Dir(file), 0o777)
}

func (j *journal) commit(ctx context.Context) error {
	for _, s := range j.steps {
		j.place(s) // a removal's target may have moved to the end of a link
		j.staging[filepath.Dir(s.target)] = true
	}
	if err := syncFiles(ctx, j.steps); err != nil {
		return err
	}
	if err := j.enter(landing, j.steps); err != nil {
		return errors.Join(writeError(j.root, err), j.undo())
	}
	j.staging[j.root] = true
	syncFolders(j.staging)
	return j.land()
}

// land takes the steps, or else undoes them.
func (j *journal) land() error {
	for _, s := range j.steps {
		j.observe()
		if err := s.take(); err != nil {
			return errors.Join(err, j.undo())
		}
	}
	j.settle()
	return nil
}

func (j *journal) undo() error {
	_ = j.enter(undoing, nil) // on a full disk, the old files still matter more
	for _, s := range slices.Backward(j.steps) {
		j.observe()
		if err := s.undo(); err != nil {
			return advice.Errorf("%w; the next write to %s will then put the old files back", err, j.root)
		}
	}
	j.settle()
	return nil
}

func (j *journal) settle() {
	j.observe()
	syncFolders(j.staging)
	_ = j.enter(settled, nil) // the files are right whether or not this is said
	j.observe()
}

// close removes every trace of the change, unless the old files are still needed.
func (j *journal) close() {
	if j.file == nil {
		return
	}
	j.file.Close()
	j.file = nil
	if j.state == undoing {
		return
	}
	token := fmt.Sprintf("%016x-", j.token)
	for dir := range j.staging {
		entries, _ := os.ReadDir(dir) // it may never have been made
		for _, e := range entries {
			if strings.HasPrefix(e.Name(), guarded.StagedPrefix+token) || strings.HasPrefix(e.Name(), oldPrefix+token) {
				_ = remove(filepath.Join(dir, e.Name())) // it is hidden, and harms nothing if it stays
			}
		}
	}
	for _, s := range j.steps {
		if s.Unlinks && strings.Contains(s.Name, "/") {
			j.made = append(j.made, filepath.Dir(s.target))
		}
	}
	for _, dir := range slices.Backward(j.made) {
		removeIfEmpty(dir)
	}
	j.observe()
	_ = remove(filepath.Join(j.root, journalName)) // or else the next writer does
}

// resume settles the change that a dead process left in root. It finishes it if the
// files that it has yet to replace are as they were, and otherwise undoes it.
func resume(ctx context.Context, root string) (finished []*step, err error) {
	j := newJournal(ctx, root)
	data, err := guarded.Image.File(filepath.Join(root, journalName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil {
		err = j.parse(data)
	}
	if err == nil {
		err = j.note(entry{})
	}
	if err != nil {
		return nil, advice.Errorf("%s was left by a command that did not end, and cannot be used (%w); delete it, and check the files in that folder",
			filepath.Join(root, journalName), err)
	}
	defer j.close()
	switch j.state {
	case landing:
		err = j.land()
	case undoing:
		return nil, j.undo()
	}
	switch {
	case j.state == undoing:
		return nil, err
	case err != nil: // and it has been undone
		return nil, nil
	}
	return j.steps, nil
}

func (j *journal) parse(data []byte) error {
	for line := range bytes.Lines(data) {
		var e entry
		if json.Unmarshal(line, &e) != nil {
			continue // it was cut short, so nothing acted on it
		}
		if e.Token != 0 {
			j.token = e.Token
		}
		if e.State != staging {
			j.state = e.State
		}
		if dir, err := j.locate(e.Made); err == nil {
			j.made = append(j.made, dir)
		}
		j.steps = append(j.steps, e.Steps...)
		if e.Beside != "" {
			e.Steps = append(e.Steps, &step{Name: e.Beside})
		}
		for _, s := range e.Steps {
			if err := j.findTarget(s); err != nil {
				return err
			}
		}
	}
	return nil
}

func (j *journal) findTarget(s *step) (err error) {
	if s == nil {
		return errors.New("a step is empty")
	}
	if s.target, err = j.locate(s.Name); err == nil && !s.Unlinks {
		s.target, err = resolveLinks(s.target)
	}
	j.place(s)
	j.staging[filepath.Dir(s.target)] = true
	return err
}
