// Package provenance is the record of what a layer was baked from, by which the
// layer can be baked again and found to be out of date.
package provenance

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bakestamp"
)

// Field is the layer's field that holds its record.
const Field = bakestamp.Field

// Record is what a layer was baked from, and the options that shaped its pixels.
// Tuning is not repeated here, so the layer's own fields can be edited freely.
type Record struct {
	Paths  []string `json:"paths"` // from the root, with forward slashes
	SHA256 string   `json:"sha256"`
	recipe.Shaping
	reel.Playback // as the steps took it
	// For a clip that is resampled or has Holds: the source's rate, unless it follows the art's own timing.
	FPS    float64 `json:"fps,omitempty"`
	Stride float64 `json:"stride,omitempty"` // how many frames of the source each of a resampled clip stands for
	// Holds is the artist's milliseconds for single frames of the source, also for those that the steps leave out.
	Holds map[int]float64 `json:"holds,omitempty"`
	// Timing is a digest of the timing that came of the art and the record, which tells it from the artist's.
	Timing string `json:"timing,omitempty"`
	// Curve is the peak that the image was made for, which tells the layer's own from one that the artist set.
	// Multiplied says that straight art was premultiplied for it.
	Curve      imagefile.Peak `json:"curve,omitempty"`
	Multiplied bool           `json:"multiplied,omitempty"`
	Canvas     Box            `json:"canvas"` // where a whole source frame lies in the tile
	// Size is that of a sheet. Count is how many frames were drawn, which tells
	// them from a frameCount that the artist set.
	Size  [2]int `json:"size,omitzero"`
	Count int    `json:"count,omitempty"`
	// Paired is how many frames played when the vectors were found. It says where a loop's seam is.
	Paired int `json:"paired,omitempty"`
	// Digests of the options as they were baked, and of the images that came of them.
	Options     string `json:"options,omitempty"`
	Image       string `json:"image,omitempty"`
	MotionImage string `json:"motionImage,omitempty"`
}

// Box is x, y, width and height in tile pixels.
type Box [4]float64

// Of returns a layer's record, which is zero if it has none.
func Of(layer *atlasformat.Layer) (r Record, err error) {
	data := layer.Extra(Field)
	if data == nil {
		return r, nil
	}
	var loose any // written again, so that 3.0 reads as 3, as it does in the rest of a manifest
	err = json.Unmarshal(data, &loose)
	if err == nil {
		data, err = json.Marshal(loose)
	}
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err == nil {
		r.Shaping, err = r.Normalized()
	}
	if err == nil {
		err = r.checkTiming()
	}
	if err != nil {
		return Record{}, advice.Errorf("layer %q: %s cannot be read (%w); bake the layer again", layer.ComponentID, Field, err)
	}
	return r, nil
}

func (r Record) checkTiming() error {
	most := atlasformat.Limits{}.WithDefaults().Frames
	if min(r.FPS, r.Stride) < 0 || r.Count < 0 {
		return errors.New("fps, stride and count cannot be below 0")
	}
	if r.Count > most || r.Stride*float64(r.Count-1) > float64(most) || r.Stride > float64(most) {
		return fmt.Errorf("count and stride stand for more than %d frames", most)
	}
	for frame, ms := range r.Holds {
		if ms <= 0 {
			return fmt.Errorf("the hold of frame %d is %g ms; it must be above 0", frame, ms)
		}
	}
	return nil
}

// Store gives the layer the record, or none if r names no source.
func (r Record) Store(layer *atlasformat.Layer) error {
	if r.Paths == nil {
		return layer.SetExtra(Field, nil)
	}
	if old, _ := Of(layer); reflect.DeepEqual(old, r) {
		return nil // however a formatter has spaced it
	}
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(r); err != nil {
		return err
	}
	return layer.SetExtra(Field, data.Bytes())
}

// SameSource reports whether now is a record of the same art, perhaps edited or moved.
func (r Record) SameSource(now Record) bool {
	return r.Paths != nil && (r.SHA256 == now.SHA256 || SamePaths(r.Paths, now.Paths))
}
