package check

// rule is one kind of fault. It looks at the whole atlas or at each clip.
type rule struct {
	name     string
	severity Severity
	atlas    func(*checker)
	clip     func(*clip)
	png      bool // it judges the PNG pages, so it is left out for an atlas that came in a codec
}

// The rules that [Run] reports too.
const (
	ruleLoad    = "load"
	ruleNoAtlas = "no-atlas"
	ruleMemory  = "max-memory"
	ruleIdle    = "idle-emitter"
	ruleEndless = "too-many-particles"
	ruleUnknown = "unknown-field"
)

var rules []rule

// The table is filled here because one of its rules reads it.
func init() {
	rules = []rule{
		{name: ruleNoAtlas, severity: Error},
		{name: ruleLoad, severity: Error, atlas: failedImages},
		{name: "codec-pages", severity: Error, atlas: codecPages},
		{name: "swapped-page", severity: Error, atlas: swappedPages, png: true},
		{name: "letter-case", severity: Error, atlas: letterCase},
		{name: ruleMemory, severity: Error, atlas: maxMemory},
		{name: "max-size", severity: Error, atlas: maxSize},

		{name: "no-clips", severity: Warning, atlas: noClips},
		{name: "old-version", severity: Warning, atlas: oldVersion},
		{name: "frame-files", severity: Warning, atlas: frameFiles},
		{name: "cut-off", severity: Warning, clip: cutOff, png: true},
		{name: "loop-seam", severity: Warning, clip: loopSeam, png: true},
		{name: "abrupt-end", severity: Warning, clip: abruptEnd, png: true},
		{name: "blank-frame", severity: Warning, clip: blankFrames, png: true},
		{name: "repeated-frame", severity: Warning, clip: repeatedFrames, png: true},
		{name: "unplayed-art", severity: Warning, clip: unplayedArt, png: true},
		{name: "alpha-mode", severity: Warning, clip: alphaMode, png: true},
		{name: "opaque", severity: Warning, clip: opaque, png: true},
		{name: "pivot-outside", severity: Warning, clip: pivotOutside},
		{name: "pivot-fraction", severity: Warning, clip: pivotFraction},
		{name: "stale", severity: Warning, atlas: stale},
		{name: "stale-image", severity: Warning, atlas: staleImage, png: true},
		{name: "color-profile", severity: Warning, atlas: colorProfile, png: true},
		{name: "unused-image", severity: Warning, atlas: unusedImages},
		{name: "mostly-empty", severity: Warning, atlas: mostlyEmpty},
		{name: "webgl2-limit", severity: Warning, atlas: webGL2Limit},
		{name: "sheet-metadata", severity: Warning, atlas: doubtfulSheet},
		{name: "bad-ignore", severity: Warning, atlas: badIgnore},
		{name: ruleIdle, severity: Warning},
		{name: ruleEndless, severity: Warning},
		{name: ruleUnknown, severity: Warning},
	}
}
