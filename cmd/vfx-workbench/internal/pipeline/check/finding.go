package check

import "github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"

// Severity says whether a finding fails a check.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // always fails
	Warning Severity = "warning" // fails a strict check
)

// Finding is one fault. Its JSON is a promise to scripts.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	File     string   `json:"file"`    // within the entry's Source
	Clip     string   `json:"clip"`    // empty if it concerns no one clip
	Frame    *int     `json:"frame"`   // from 0 in playing order; nil if it concerns no one frame
	Message  string   `json:"message"` // what is wrong and what to do
	// Mend is the change to the clip's frame steps that its message names; nil if none helps.
	Mend setting.Edits `json:"-"`
}
