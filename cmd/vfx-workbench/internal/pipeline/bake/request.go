package bake

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"strconv"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
)

// AsSource is a Request's Tile or Grid.Frames that drops what an earlier bake was given.
const AsSource = -1

// Request says what to bake, and where. From Grid on, a zero field keeps what
// the layer has, or gives a new layer the default.
type Request struct {
	Sources            []string // a folder or a list of frames, a sheet, an animation or a video; none for those that the layer records
	Root, Category, ID string

	// Grid cuts a sheet, and is found from the pixels if zero. For separate
	// frames it lays out the result. Grid.Frames keeps only the first frames.
	// Its other fields are not read: Cut has them, and tells "none" from "as before".
	Grid      grid.Grid
	Cut       grid.CutOptions
	Space     *imagefile.Space // what the numbers in the art stand for
	Exposure  *float64         // in stops
	Steps     reel.Changes
	FPS       float64 // of the source, before any resampling
	LoopMode  atlasformat.LoopMode
	Direction atlasformat.Direction
	Blend     atlasformat.Blend
	Filter    atlasformat.Filter
	Alpha     atlasformat.Alpha
	Pivot     *atlasformat.Point // in pixels of a source frame
	Tile      int                // resizes frames to this many pixels a side
	Crop      *bool              // cuts frames to the bounds that they share
	Smallest  *bool              // compresses harder, which takes several times as long

	// Time is the bakedAt of a layer that changes. The default is
	// SOURCE_DATE_EPOCH, or else now.
	Time time.Time
	// Progress is called from any goroutine, but one call at a time and in order.
	Progress func(done, total int)

	edit    func(*atlasformat.Layer) error // see Frames
	preview bool                           // see Preview
	planned bool                           // by Plan, which has judged the other layers already
	repair  string                         // what Plan found wrong with the image
}

// Result says what a bake did.
type Result struct {
	Category    string
	Layer       atlasformat.Layer
	Changed     bool // false if every file was right already
	Notices     notices
	SourceFrame image.Point // the size of one, before any crop
	// The bytes of the category's texture array, without mipmaps.
	MemoryBefore, MemoryAfter int64
}

var limits = atlasformat.Limits{}.WithDefaults()

// Check reports what is wrong with the request itself, whatever the files hold.
func (r *Request) Check() error {
	finite := func(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
	switch {
	case r.Root == "":
		return errors.New("the atlas root is empty; give the folder for the manifest")
	case !atlasformat.ValidName(r.Category) || r.Category[0] == '.':
		return fmt.Errorf("category %q is not a plain name; give one without slashes or a leading dot", r.Category)
	case !atlasformat.ValidName(r.ID):
		return fmt.Errorf("id %q is not a plain name; give one without slashes", r.ID)
	case r.FPS < 0 || !finite(r.FPS):
		return fmt.Errorf("fps is %v; it must be above 0", r.FPS)
	case r.Tile < AsSource || r.Tile > limits.ImageSide:
		return fmt.Errorf("the tile is %d px; it must be from 1 to %d", r.Tile, limits.ImageSide)
	case r.Pivot != nil && !finite(r.Pivot.X+r.Pivot.Y):
		return errors.New("the pivot is not a place; give pixels from the top left, such as 64,120")
	}
	g := r.Cut.Over(r.Grid)
	if g.Frames == AsSource {
		g.Frames = 0
	}
	return cmp.Or(g.Check(), imagefile.CheckExposure(*cmp.Or(r.Exposure, new(0.0))), r.Steps.Over(reel.Steps{}).Check())
}

func (r *Request) bakedAt() (string, error) {
	at := r.Time
	if epoch := os.Getenv("SOURCE_DATE_EPOCH"); at.IsZero() && epoch != "" {
		seconds, err := strconv.ParseUint(epoch, 10, 37)
		if err != nil {
			return "", fmt.Errorf("SOURCE_DATE_EPOCH is %q; set it to a whole number of seconds since 1970", epoch)
		}
		at = time.Unix(int64(seconds), 0)
	} else if at.IsZero() {
		at = time.Now()
	}
	return at.UTC().Format("2006-01-02T15:04:05.000Z"), nil
}
