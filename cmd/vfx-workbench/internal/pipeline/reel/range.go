package reel

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Range is a run of frames, counted from 0. The zero Range is all of them.
type Range struct {
	First int
	End   int // one past the last frame; 0 goes on to the end of the art
}

// ParseRange reads "A-B", with both included, "A-" for the rest from A, or "all".
func ParseRange(text string) (Range, error) {
	from, to, dashed := strings.Cut(strings.ReplaceAll(text, "–", "-"), "-")
	first, firstErr := strconv.ParseUint(strings.TrimSpace(from), 10, 30)
	last, lastErr := strconv.ParseUint(strings.TrimSpace(to), 10, 30)
	switch {
	case text == "all" || text == setting.Off:
		return Range{}, nil
	case dashed && firstErr == nil && to == "":
		return Range{First: int(first)}, nil
	case firstErr != nil || lastErr != nil:
		return Range{}, fmt.Errorf("%q is no range; give the first and last frame, counted from 0, such as 10-73, or all", text)
	case last < first:
		return Range{}, fmt.Errorf("%q ends before it starts; give %d-%d, and a direction of reverse to play it backward", text, last, first)
	}
	return Range{int(first), int(last) + 1}, nil
}

// String is empty for the zero Range.
func (g Range) String() string {
	switch {
	case g == Range{}:
		return ""
	case g.End == 0:
		return fmt.Sprintf("%d-", g.First)
	}
	return fmt.Sprintf("%d-%d", g.First, g.End-1)
}

// MarshalText stores a Range as people write it.
func (g Range) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText is [ParseRange].
func (g *Range) UnmarshalText(text []byte) (err error) {
	*g, err = ParseRange(string(text))
	return err
}

// Keep is the [Step] that keeps only the frames in g.
func (g Range) Keep(_ context.Context, r Reel) (Reel, error) {
	n := len(r.Frames)
	if g.First >= n || g.End > n {
		return r, advice.Errorf("%s %s goes past the art's %s, which are counted from 0; give one within 0-%d, or %[1]s all",
			setting.Range, g, wording.Count(n, "frame"), n-1)
	}
	if g.End > 0 {
		r.Frames = r.Frames[:g.End]
	}
	r.Frames = r.Frames[g.First:]
	return r, nil
}
