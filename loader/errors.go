package loader

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// ErrUnavailable means that the manifest itself cannot be had: there is no such
// file, no connection, a status other than 2xx, or a web page in its place.
var ErrUnavailable = errors.New("atlas unavailable")

// setupError is a mistake in how a Source was made. It is not ErrUnavailable,
// which a game would pass over in silence.
type setupError string

func (e setupError) Error() string { return string(e) }

// Open lets the mistake stand in for the Source, so that the first load reports it.
func (e setupError) Open(context.Context, string) (io.ReadCloser, error) { return nil, e }

// LayerError reports an image that is missing or wrong. Find it with errors.As.
type LayerError struct {
	// Position is the image's position in Atlas.Layers, which need not be its slice. For an
	// image of motion vectors, it is that of their clip's image.
	Position int
	Clip     string // the id of the image's clip, or empty for a page that clips can share
	File     string // the image, within the Source
	Err      error  // what is wrong with it

	where string // the manifest and the field that list the image
}

// Error names the field that lists the image, and says what is wrong with it.
func (e *LayerError) Error() string {
	const longestName = 300 // a longer one is no file's, and would flood a log
	if len(e.File) > longestName {
		return e.where + strings.ReplaceAll(e.Err.Error(), e.File, fmt.Sprintf("%.80s...", e.File))
	}
	return e.where + e.Err.Error()
}

// Unwrap returns Err, so that errors.Is finds a cause such as fs.ErrNotExist.
func (e *LayerError) Unwrap() error { return e.Err }

func (a *Atlas) layerError(i int, err error) *LayerError {
	if errors.Is(err, ErrUnavailable) {
		err = errors.New(err.Error()) // a caller's Source must not make a broken atlas look absent
	}
	clip, field := a.listing(i)
	if field != "" {
		field = a.File + ": " + field
	}
	return &LayerError{Position: i, Clip: clip, File: a.Layers[i].File, Err: err, where: field}
}

// listing returns the field that lists layer i, as the start of a message, and
// the layer's clip if it has only the one.
func (a *Atlas) listing(i int) (clip, field string) {
	file, i := a.Layers[i].File, a.positionOf(i)
	switch m := a.Manifest; {
	case m != nil && m.Format == atlasformat.Grid:
		clip = m.Layers[i].ComponentID
		return clip, fmt.Sprintf("layers[%d] %.80q: ", i, clip)
	case a.isMotion:
		return "", fmt.Sprintf("motionPages[%d]: ", i)
	case file != a.File:
		return "", fmt.Sprintf("pages[%d]: ", i)
	}
	return "", ""
}
