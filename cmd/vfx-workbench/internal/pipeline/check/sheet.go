package check

import (
	"slices"
	"strings"
)

// doubtfulSheet passes on what the sheet's reader had to guess or overlook.
func doubtfulSheet(c *checker) {
	if c.atlas.Sheet != nil {
		for _, warning := range c.atlas.Sheet.Warnings {
			if !slices.Contains(c.atlas.Sheet.Hints, warning) {
				c.report(Finding{}, "%s", strings.TrimPrefix(warning, c.atlas.File+": "))
			}
		}
	}
}
