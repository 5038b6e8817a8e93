package recipe

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// spelled is a part of a grid, which is kept as text, in the one spelling that a V gives it.
func spelled[V any, P interface {
	*V
	Set(string) error
	String() string
}](field *string, none string) setting.Value {
	return setting.Parsed(field, none, func(text string) (string, error) {
		value := P(new(V))
		err := value.Set(text)
		return value.String(), err
	})
}

// amount is the number of a step, which 0 turns off.
func amount(field *int, most int) setting.Value {
	return setting.Parsed(field, setting.Off, func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil && text != "all" || n < 0 || n > most {
			return 0, fmt.Errorf("%q is no count; give a whole number up to %d, or 0 to turn the step off", text, most)
		}
		return n, nil
	})
}

func parseFrames(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return 0, advice.Errorf("%s is %.40s; give a whole number, 1 or more, or \"all\"", setting.Frames, text)
	}
	return n, nil
}

func parseExposure(text string) (float64, error) {
	stops, ok := setting.Number(text, "")
	if !ok || math.Abs(stops) > imagefile.MostStops {
		return 0, fmt.Errorf("%q is no exposure; give from -%d to %[2]d stops, such as -1.5", text, imagefile.MostStops)
	}
	return stops, nil
}

func parseRate(text string) (float64, error) {
	fps, ok := setting.Number(text, "fps")
	if !ok || fps <= 0 {
		return 0, fmt.Errorf("%q is no rate; give frames per second, above 0", text)
	}
	return fps, nil
}

func parsePivot(text string) (*Pivot, error) {
	left, right, _ := strings.Cut(text, ",")
	x, xOK := setting.Number(left, "")
	y, yOK := setting.Number(right, "")
	if !xOK || !yOK || strings.Contains(right, ",") {
		return nil, fmt.Errorf("%q is no pivot; give pixels from the top left, such as 64,120", text)
	}
	return &Pivot{X: x, Y: y}, nil
}

func parsePeak(text string) (imagefile.Peak, error) {
	peak, ok := setting.Number(text, "x")
	if !ok || peak < 1 || peak > atlasformat.MostPeak {
		return 0, fmt.Errorf("%q is no peak; give from 1 to %d times white, or auto", text, atlasformat.MostPeak)
	}
	return imagefile.Peak(peak), nil
}

func parseLayer(text string) (string, error) {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return "", fmt.Errorf("%q is no name of a layer; give one such as ViewLayer.Combined, or auto", text)
	}
	return text, nil
}
