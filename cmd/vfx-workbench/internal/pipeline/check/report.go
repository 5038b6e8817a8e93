package check

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
)

// Report is what the check command prints.
type Report struct {
	Findings []Finding    `json:"findings"`
	Effects  []EffectCost `json:"effects,omitempty"`

	dir   string // the folder on disk that the files are in
	clips int    // how many were checked
}

// NoAtlas returns the report for a location where [catalog.Find] failed.
func NoAtlas(location, message string) Report {
	if strings.Contains(location, "://") {
		location = "" // an address may hold a password or a signature
	}
	return Report{Findings: []Finding{{Rule: ruleNoAtlas, Severity: Error, File: location, Message: message}}}
}

func (r Report) count(severity Severity) (n int) {
	for _, f := range r.Findings {
		if f.Severity == severity {
			n++
		}
	}
	return n
}

// Passed reports whether there is no error, and if strict no warning either.
func (r Report) Passed(strict bool) bool {
	return r.count(Error) == 0 && (!strict || r.count(Warning) == 0)
}

// Summary counts the findings in words.
func (r Report) Summary() string {
	return fmt.Sprintf("%s and %s", wording.Count(r.count(Error), "error"), wording.Count(r.count(Warning), "warning"))
}

// Print writes a line for each finding, as compilers do, and then the counts.
func (r Report) Print(w io.Writer) error {
	var text strings.Builder
	for _, f := range r.Findings {
		if f.File != "" {
			text.WriteString(wording.Printable(filepath.Join(r.dir, f.File)) + ": ")
		}
		text.WriteString(string(f.Severity) + ": ")
		if f.Clip != "" {
			text.WriteString(wording.Printable(f.Clip))
			if f.Frame != nil {
				fmt.Fprintf(&text, ", frame %d", *f.Frame)
			}
			text.WriteString(": ")
		}
		fmt.Fprintf(&text, "%s [%s]\n", wording.Printable(f.Message), f.Rule)
	}
	checked := wording.Count(r.clips, "clip")
	for _, e := range r.Effects {
		fmt.Fprintf(&text, "%s: at most %s and %d pixels drawn\n", wording.Printable(e.Set+"/"+e.ID), wording.Count(e.Peak.Particles, "particle"), e.Peak.Pixels)
	}
	if len(r.Effects) > 0 {
		checked += " and " + wording.Count(len(r.Effects), "effect")
	}
	_, err := fmt.Fprintf(w, "%sChecked %s: %s\n", &text, checked, r.Summary())
	return err
}
