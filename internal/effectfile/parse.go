package effectfile

import (
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// Parse reads a file of that name. It forgives what [atlasformat.Parse] does. Any error is an
// [*atlasformat.Error] that lists the problems.
func Parse(name string, data []byte) (*File, error) {
	p := parser{Report: Report{File: name}}
	limits := atlasformat.Limits{}.WithDefaults()
	if int64(len(data)) > limits.MetadataBytes {
		p.Add("the file has %d bytes, over the limit of %d; split it", len(data), limits.MetadataBytes)
	} else if doc, err := jsondoc.Parse(data, limits.Depth); err != nil {
		p.Add("%v", err)
	} else {
		p.read(doc)
	}
	if err := p.Err(); err != nil {
		return nil, err
	}
	return &p.file, nil
}

// Report gathers a file's problems.
type Report atlasformat.Error

const mostProblems = 100

// Add adds one.
func (r *Report) Add(format string, args ...any) {
	if len(r.Problems) == mostProblems {
		format, args = "there are more than %d problems; correct these first", []any{mostProblems}
	}
	if len(r.Problems) <= mostProblems {
		r.Problems = append(r.Problems, atlasformat.Problem{Message: fmt.Sprintf(format, args...)})
	}
}

// Err returns nil if there is none.
func (r *Report) Err() error {
	if len(r.Problems) == 0 {
		return nil
	}
	return (*atlasformat.Error)(r)
}

// Place returns what comes before the name of an emitter's field in a message.
func Place(effect string, index int, name string) string {
	if name == "" {
		return fmt.Sprintf("effect %.80q: emitters[%d]: ", effect, index)
	}
	return fmt.Sprintf("effect %.80q: emitters[%d] %.80q: ", effect, index, name)
}

// ValidID reports whether an effect may be called that. A slash parts a file's name from an id.
func ValidID(id string) bool {
	return strings.TrimSpace(id) != "" && !strings.Contains(id, "/") && !strings.ContainsFunc(id, unicode.IsControl)
}

type parser struct {
	Report
	file     File
	emitters int
}

// check reports any error about a field, and whether there was none.
func (p *parser) check(field string, err error) bool {
	if err != nil {
		p.Add("%s %v", field, err)
	}
	return err == nil
}

// object returns the members of those names; one that is null is absent. Of other members, one
// that looks like a slip is a problem, and the rest are the user's own.
func (p *parser) object(place string, v jsondoc.Value, names ...string) map[string]jsondoc.Value {
	index, ok := v.Index()
	if !v.IsObject() || !ok {
		p.check(strings.TrimSuffix(place, ": "), mustBe(v, "an object in { }, of at most %d fields", jsondoc.MostFields))
		return nil
	}
	found := map[string]jsondoc.Value{}
	for name := range v.Members() {
		at := slices.IndexFunc(names, func(known string) bool { return jsondoc.SameName(name, known) })
		if at < 0 {
			p.unknown(place, name, index, names)
		} else if _, twice := found[names[at]]; twice {
			p.Add("%s%s is given twice; keep one", place, names[at])
		} else if found[names[at]], _ = index.Get(name); found[names[at]].Missing() {
			found[names[at]] = ""
		}
	}
	return found
}

func (p *parser) unknown(place, name string, object jsondoc.Index, names []string) {
	for _, known := range names {
		if isSlip(name, known) {
			if _, given := object.Get(known); given == 0 {
				p.Add("%s%.80q is not a field; write %s, or give a field of your own a name that is less like it", place, name, known)
				return
			}
		}
	}
	if len(p.file.Unknown) < mostProblems && name != "$schema" {
		p.file.Unknown = append(p.file.Unknown, fmt.Sprintf("%s%.80q", place, name))
	}
}

// isSlip reports whether a name is a known one with a letter added, lost or changed, or two swapped. Short
// names are too near to ordinary words for that, such as rate to date, so they may not have changed one, and may gain only a plural's s or a doubled last letter.
func isSlip(name, known string) bool {
	a, b := strings.ToLower(name), strings.ToLower(known)
	if a == b+"s" && b != "name" || a == b+b[len(b)-1:] {
		return true
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return swapped || len(b) <= 1 && len(known) > 2 && (a == "" || len(a) == 1 && len(known) > 4)
}

// within reports whether a value is a list or an object as asked, with no more than that many entries.
func (p *parser) within(field string, v jsondoc.Value, list bool, most int) bool {
	n := v.Len()
	for range v.Members() {
		n++
	}
	switch {
	case v == "":
		return false
	case list && !v.IsArray():
		return p.check(field, mustBe(v, "a list in [ ]"))
	case !list && !v.IsObject():
		return p.check(field, mustBe(v, "an object in { }, with each one under its name"))
	case n > most:
		return p.check(field, fmt.Errorf("has %d entries, over the limit of %d; remove some, or split it", n, most))
	}
	return true
}

func (p *parser) read(doc jsondoc.Value) {
	// The rest of a newer file would only give misleading problems.
	stated := doc.Get("version")
	if v, _ := stated.Number(); v > version {
		p.Add("version is %s, but this release reads up to %d; update vfxatlas", stated.Brief(), version)
		return
	} else if v != version && !stated.Missing() {
		p.check("version", mustBe(stated, "%d", version))
	}
	if !doc.IsObject() {
		p.Add("the file holds %s, but an effects file is an object with effects", doc.Brief())
		return
	}
	root := p.object("", doc, "version", "ramps", "effects")
	p.file.source = doc
	if p.within("ramps", root["ramps"], false, MostRamps) {
		for name, v := range root["ramps"].Members() {
			p.readRamp(name, v)
		}
	}
	if root["effects"] == "" {
		p.Add(`effects is missing; add it as {"name": {"emitters": [{"clip": "category/id"}]}}`)
	}
	if p.within("effects", root["effects"], false, MostEffects) {
		for id, v := range root["effects"].Members() {
			p.readEffect(id, v)
		}
	}
}

func (p *parser) readRamp(name string, v jsondoc.Value) {
	field, ramp := fmt.Sprintf("ramp %.80q", name), Ramp{Name: name}
	if name == "" || p.hasRamp(name) {
		p.Add("%s needs a name of its own; rename it", field)
	}
	if n := v.Len(); n < 2 || n > MostColors {
		p.check(field, mustBe(v, `a list of 2 to %d colours, such as ["#000000", "#0048ff", "#ffffff"]`, MostColors))
		v = ""
	}
	for item := range v.Items() {
		c, err := readColor(item)
		p.check(fmt.Sprintf("%s: colour [%d]", field, len(ramp.Colors)), err)
		ramp.Colors = append(ramp.Colors, c)
	}
	p.file.Ramps = append(p.file.Ramps, ramp)
}

func (p *parser) hasRamp(name string) bool {
	return slices.ContainsFunc(p.file.Ramps, func(r Ramp) bool { return r.Name == name })
}

func (p *parser) readEffect(id string, v jsondoc.Value) {
	place, effect := fmt.Sprintf("effect %.80q: ", id), Effect{ID: id, source: v}
	if !ValidID(id) || p.file.Effect(id) != nil {
		p.Add("%sit needs a name of its own, with no slash; rename it", place)
	}
	members := p.object(place, v, "emitters", "cues")
	if members != nil && members["emitters"] == "" {
		p.Add(`%semitters is missing; add it as [{"clip": "category/id"}]`, place)
	}
	if p.emitters <= MostInAll && p.within(place+"emitters", members["emitters"], true, MostEmitters) {
		p.emitters += members["emitters"].Len()
		if p.emitters > MostInAll {
			p.Add("the file has more than %d emitters, which is the limit; split it", MostInAll)
		}
		for item := range members["emitters"].Items() {
			name, _ := item.Get("name").Text()
			place := Place(id, len(effect.Emitters), name)
			e := p.readEmitter(place, item)
			if e.Ramp != "" && !p.hasRamp(e.Ramp) {
				p.Add("%sramp is %.80q, which is not among the file's ramps; add it there, or correct the name", place, e.Ramp)
			}
			effect.Emitters = append(effect.Emitters, e)
		}
	}
	if p.within(place+"cues", members["cues"], true, MostCues) {
		for item := range members["cues"].Items() {
			effect.Cues = append(effect.Cues, p.readCue(fmt.Sprintf("%scues[%d]: ", place, len(effect.Cues)), item))
		}
	}
	p.file.Effects = append(p.file.Effects, effect)
}

func (p *parser) readCue(place string, v jsondoc.Value) Cue {
	cue, members := Cue{source: v}, p.object(place, v, "name", "at")
	if cue.Name, _ = members["name"].Text(); members != nil && cue.Name == "" {
		p.Add("%sname is missing; add it as text in double quotes", place)
	}
	if members["at"] != "" {
		var err error
		cue.At, err = Range{0, MostSeconds}.readNumber(members["at"])
		p.check(place+"at", err)
	} else if members != nil && len(maps.Collect(v.Members())) > len(members) { // one of the others may be meant for it
		p.Add("%sat is missing; add its time in seconds", place)
	}
	return cue
}

func (p *parser) readEmitter(place string, v jsondoc.Value) Emitter {
	e := Emitter{Size: Range{1, 1}, Color: color.NRGBA{0xff, 0xff, 0xff, 0xff}, Playback: ByRate, Plane: Camera, source: v}
	names := make([]string, len(Fields))
	for i := range Fields {
		names[i] = Fields[i].Name
	}
	members := p.object(place, v, names...)
	if members == nil {
		return e
	}
	valid := true
	for i := range Fields {
		if f := &Fields[i]; members[f.Name] != "" {
			valid = p.check(place+f.Name, f.read(&e, members[f.Name])) && valid
		}
	}
	flows := e.Rate > 0 || e.Spacing > 0
	if members["count"] == "" && !flows {
		e.Count = 1
	}
	if members["follow"] == "" {
		e.Follow = !flows
	}
	switch category, id := e.ClipName(); {
	case !valid:
	case members["clip"] == "":
		p.Add(`%sclip is missing; add it as "category/id"`, place)
	case !atlasformat.ValidName(category) || id == "":
		p.check(place+"clip", mustBe(members["clip"], `an atlas's category and a clip's id, such as "impact/explosion"`))
	case members["life"] != "" && e.Life.Most == 0:
		p.check(place+"life", mustBe(members["life"], "more than 0, or left out"))
	case members["duration"] != "" && e.Duration == 0:
		p.check(place+"duration", mustBe(members["duration"], "more than 0, or left out to go on until the effect is stopped"))
	}
	return e
}
