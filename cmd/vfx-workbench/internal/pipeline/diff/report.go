package diff

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
)

// Print writes a line for each clip, and then the counts.
func (r Report) Print(w io.Writer) error {
	table, counts := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0), map[Change]int{}
	line := func(name string, change Change, details []string) {
		counts[change]++
		fmt.Fprintf(table, "%s\t%s", name, change)
		if len(details) > 0 {
			fmt.Fprint(table, ": ", wording.Printable(strings.Join(details, ", ")))
		}
		fmt.Fprintln(table)
	}
	for _, c := range r.Clips {
		details := c.differences
		if c.Quality != nil {
			details = slices.Insert(slices.Clone(details), 0, c.Quality.String())
		}
		line(c.name(), c.Change, details)
	}
	for _, e := range r.Effects {
		line(e.name(), e.Change, e.Differences)
	}
	fmt.Fprintf(table, "%d same, %d changed, %d added, %d removed\n", counts[Same], counts[Changed], counts[Added], counts[Removed])
	return table.Flush()
}

func (c Clip) name() string { return wording.Printable(c.Category + "/" + c.ID) }

// Below returns an error for each clip of the first atlas that the second does not
// show at that quality: one that is worse, is gone, has lost its vectors, or cannot be compared. So it does for an effect that is gone.
func (r Report) Below(least quality.DB) error {
	var errs []error
	for _, c := range r.Clips {
		switch least := min(least, cmp.Or(c.own, least)); {
		case c.Change == Removed:
			errs = append(errs, fmt.Errorf("%s is missing from the second atlas", c.name()))
		case c.unmeasured:
			errs = append(errs, fmt.Errorf("%s has another canvas or number of frames, so its quality cannot be measured", c.name()))
		case c.lostMotion:
			errs = append(errs, fmt.Errorf("%s has lost its motion vectors", c.name()))
		case c.Quality != nil && *c.Quality < least:
			errs = append(errs, fmt.Errorf("%s has %v, below the least of %g dB", c.name(), *c.Quality, float64(least)))
		}
	}
	for _, e := range r.Effects {
		if e.Change == Removed {
			errs = append(errs, fmt.Errorf("%s is missing from the second folder", e.name()))
		}
	}
	return errors.Join(errs...)
}
