package compact

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

// mostSpare is the share of memory that keeping clips on few pages may cost.
const mostSpare = 0.03

// meetBudget gives the jobs the scales of the highest common quality at which they
// fit together. It returns the share of their memory that is left to spare.
func meetBudget(ctx context.Context, jobs []*job, o Options, progress meter) (spare float64, err error) {
	form, known := footprint.Form{Codec: o.judged(), Mipmaps: true}, map[string]int64{}
	memoryAt := func(target quality.DB) (total int64, err error) {
		for i, j := range jobs {
			if err := j.chooseScales(ctx, target, func(float64) {}); err != nil {
				return 0, err
			}
			key := fmt.Sprint(i, j.texels)
			if _, ok := known[key]; !ok {
				l, err := layOut(ctx, j.source, j.stored, j.texels, 0, o)
				if errors.As(err, new(noRoomError)) && target > 0 {
					return math.MaxInt64, nil // a smaller scale may fit the pages
				} else if err != nil {
					return 0, inFile(ctx, j.entry.Name, err)
				}
				known[key] = form.Bytes(l.size.X, l.size.Y, l.pages)
			}
			total += known[key]
		}
		return total, nil
	}
	total, err := memoryAt(quality.Equal)
	if err == nil && total > o.Budget {
		total, err = bisectQuality(o.Budget, memoryAt, progress)
	}
	if err == nil && total > o.Budget {
		err = advice.Errorf("nothing fits in %s: at the smallest scale the atlases need %s (%d bytes), with mipmaps; raise %s, or ship fewer clips",
			bytesize.Format(o.Budget), bytesize.Format(total), total, setting.Budget)
	}
	return min(float64(o.Budget)/float64(max(total, 1))-1, mostSpare), err
}

// bisectQuality leaves memoryAt at the highest quality that fits, or else at the lowest.
func bisectQuality(budget int64, memoryAt func(quality.DB) (int64, error), progress meter) (int64, error) {
	const rounds = 11 // to a twenty-fifth of a decibel
	low, high := quality.DB(0), quality.DB(80)
	if least, err := memoryAt(low); err != nil || least > budget {
		return least, err
	}
	for round := range rounds {
		middle := (low + high) / 2
		switch total, err := memoryAt(middle); {
		case err != nil:
			return 0, err
		case total <= budget:
			low = middle
		default:
			high = middle
		}
		progress(float64(round+1) / rounds)
	}
	return memoryAt(low)
}
