package check

// rule is one kind of fault. It looks at the whole atlas or at each clip.
type rule struct {
	name     string
	severity Severity
	atlas    func(*checker)
	clip     func(*clip)
}

// The rules that [Run] reports too.
const (
	ruleLoad    = "load"
	ruleNoAtlas = "no-atlas"
	ruleMemory  = "max-memory"
)

var rules []rule

// The table is filled here because one of its rules reads it.
func init() {
	rules = []rule{
		{name: ruleNoAtlas, severity: Error},
		{name: ruleLoad, severity: Error, atlas: failedImages},
		{name: "codec-pages", severity: Error, atlas: codecPages},
		{name: "letter-case", severity: Error, atlas: letterCase},
		{name: ruleMemory, severity: Error, atlas: maxMemory},
		{name: "max-size", severity: Error, atlas: maxSize},

		{name: "no-clips", severity: Warning, atlas: noClips},
		{name: "frame-files", severity: Warning, atlas: frameFiles},
		{name: "cut-off", severity: Warning, clip: cutOff},
		{name: "loop-seam", severity: Warning, clip: loopSeam},
		{name: "blank-frame", severity: Warning, clip: blankFrames},
		{name: "repeated-frame", severity: Warning, clip: repeatedFrames},
		{name: "unplayed-art", severity: Warning, clip: unplayedArt},
		{name: "alpha-mode", severity: Warning, atlas: alphaMode},
		{name: "opaque", severity: Warning, clip: opaque},
		{name: "pivot-outside", severity: Warning, clip: pivotOutside},
		{name: "pivot-fraction", severity: Warning, clip: pivotFraction},
		{name: "stale", severity: Warning, atlas: stale},
		{name: "stale-image", severity: Warning, atlas: staleImage},
		{name: "color-profile", severity: Warning, atlas: colorProfile},
		{name: "unused-image", severity: Warning, atlas: unusedImages},
		{name: "mostly-empty", severity: Warning, atlas: mostlyEmpty},
		{name: "webgl2-limit", severity: Warning, atlas: webGL2Limit},
		{name: "sheet-metadata", severity: Warning, atlas: doubtfulSheet},
		{name: "bad-ignore", severity: Warning, atlas: badIgnore},
	}
}
