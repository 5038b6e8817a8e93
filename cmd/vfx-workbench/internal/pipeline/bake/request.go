package bake

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"os"
	"strconv"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Request says what to bake, and where.
type Request struct {
	Sources            []string // a folder or a list of frames, a sheet, an animation or a video; none for those that the layer records
	Root, Category, ID string

	// Edits sets options of [recipe.Options]. Any other stays as the layer has it, or takes its default.
	Edits setting.Edits

	// Force replaces an image that has been retouched, that has no recorded source, or that no layer lists.
	Force bool
	// Time is the bakedAt of a layer that changes. The default is
	// SOURCE_DATE_EPOCH, or else now.
	Time time.Time
	// Progress is called from any goroutine, but one call at a time and in order.
	Progress func(done, total int)

	frames  []texel.Image                  // see Frames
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
	switch {
	case r.Root == "":
		return errors.New("the atlas root is empty; give the folder for the manifest")
	case !atlasformat.ValidName(r.Category) || r.Category[0] == '.':
		return fmt.Errorf("category %q is not a plain name; give one without slashes or a leading dot", r.Category)
	case !atlasformat.ValidName(r.ID):
		return fmt.Errorf("id %q is not a plain name; give one without slashes", r.ID)
	}
	asked, err := recipe.Options.Apply(recipe.Recipe{}, r.Edits)
	return cmp.Or(err, asked.Check())
}

// over returns a recipe with the request's edits made.
func (r *Request) over(kept recipe.Shaping) recipe.Recipe {
	edited, _ := recipe.Options.Apply(recipe.Recipe{Shaping: kept}, r.Edits) // Check has tried them
	return edited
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
