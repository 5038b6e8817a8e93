package jsondoc

// MostFields bounds the members of an object that is read field by field, since
// they cost far more memory than text. It is well above the columns of a
// spreadsheet and the default limit for frames.
const MostFields = 1 << 17

// Index is an object whose members have been found once, so that looking one up
// does not scan past all that the others hold.
type Index struct {
	Value
	members []Member
}

// Index finds the members of an object. Anything else has none. It reports
// false if there are more than [MostFields].
func (v Value) Index() (Index, bool) {
	x := Index{Value: v, members: make([]Member, 0, 8)} // as many as a frame has
	for name, value := range v.Members() {
		if len(x.members) == MostFields {
			return Index{}, false
		}
		x.members = append(x.members, Member{name, value})
	}
	return x, true
}

// Get returns the member of that name, or else one that [SameName] accepts, and
// how many members match as closely.
func (x Index) Get(name string) (found Value, matches int) {
	for _, m := range x.members {
		if m.Name == name {
			found, matches = m.Value, matches+1
		}
	}
	if matches > 0 {
		return found, matches
	}
	for _, m := range x.members {
		if SameName(m.Name, name) {
			found, matches = m.Value, matches+1
		}
	}
	return found, matches
}

// SameName reports whether two names differ only in the case of ASCII letters,
// hyphens, underscores and spaces.
func SameName(a, b string) bool {
	for ; ; a, b = a[1:], b[1:] {
		a, b = skipSeparators(a), skipSeparators(b)
		if a == "" || b == "" {
			return a == b
		}
		if lower := a[0] | 0x20; a[0] != b[0] && (lower != b[0]|0x20 || lower < 'a' || lower > 'z') {
			return false
		}
	}
}

func skipSeparators(s string) string {
	for s != "" && (s[0] == '-' || s[0] == '_' || s[0] == ' ') {
		s = s[1:]
	}
	return s
}
