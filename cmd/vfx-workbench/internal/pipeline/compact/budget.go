package compact

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

// mostSpare is the share of memory that keeping clips on few pages may cost.
const mostSpare = 0.03

// ungrouped, as the share to spare, skips that work: only the memory is wanted.
const ungrouped = -1

// meetBudget gives the jobs the scales of the highest common quality at which they
// fit together. It returns the share of their memory that is left to spare.
func meetBudget(ctx context.Context, jobs []*job, o Options, progress parallel.Meter) (spare float64, err error) {
	for _, j := range jobs {
		for i := range j.trials {
			if err := j.trials[i].fitPages(ctx); err != nil {
				return 0, err
			}
		}
	}
	s := budgeting{jobs: jobs, options: o, known: map[string]int64{}}
	total, err := s.bisect(ctx, progress)
	if err == nil {
		s.noteLimits()
	}
	if err == nil && total > o.Budget {
		err = advice.Errorf("nothing fits in %s: at the smallest scale the atlases need %s (%d bytes), with mipmaps; raise %s, or ship fewer clips",
			bytesize.Format(o.Budget), bytesize.Format(total), total, setting.Budget)
	}
	return min(float64(o.Budget)/float64(max(total, 1))-1, mostSpare), err
}

// budgeting is the search for a common quality.
type budgeting struct {
	jobs    []*job
	options Options
	known   map[string]int64 // the memory of a job at some scales
	crowded *job             // set if the last quality to fail did so for want of pages
}

// bisect leaves the jobs at the highest quality that fits, or else at the lowest, and returns their memory.
func (s *budgeting) bisect(ctx context.Context, progress parallel.Meter) (int64, error) {
	const rounds = 11 // to a twenty-fifth of a decibel
	budget, low, high, silent := s.options.Budget, quality.DB(0), quality.DB(80), func(float64) {}
	if total, err := s.memoryAt(ctx, quality.Equal, progress.Part(0, 20)); err != nil || total <= budget {
		return total, err
	}
	if least, err := s.memoryAt(ctx, low, progress.Part(1, 20)); err != nil || least > budget {
		return least, err
	}
	// Later rounds find most of their trials done.
	slowing := parallel.Meter(func(share float64) { progress(1 - 0.9*(1-share)*(1-share)) })
	for round := range rounds {
		middle := (low + high) / 2
		switch total, err := s.memoryAt(ctx, middle, slowing.Part(round, rounds)); {
		case err != nil:
			return 0, err
		case total <= budget:
			low = middle
		default:
			high = middle
		}
	}
	return s.memoryAt(ctx, low, silent)
}

// memoryAt gives the jobs their scales for a quality. Above the lowest, it stops once the budget is passed.
func (s *budgeting) memoryAt(ctx context.Context, target quality.DB, progress parallel.Meter) (total int64, err error) {
	form := footprint.Form{Codec: s.options.judged(), Mipmaps: true}
	for i, j := range s.jobs {
		if err := j.chooseScales(ctx, target, progress.Part(i, len(s.jobs))); err != nil {
			return 0, err
		}
		key := fmt.Sprint(i, j.texels)
		if _, ok := s.known[key]; !ok {
			l, err := layOut(ctx, j.source, j.stored, j.texels, ungrouped, s.options)
			if errors.As(err, new(noRoomError)) && target > 0 {
				s.crowded = j
				return math.MaxInt64, nil // a smaller scale may fit the pages
			} else if err != nil {
				return 0, inFile(ctx, j.entry.Name, err)
			}
			s.known[key] = l.bytes(form) + l.motion.bytes(footprint.Form{})
		}
		total += s.known[key]
		if total > s.options.Budget && target > 0 {
			s.crowded = nil
			break
		}
	}
	return total, nil
}

// noteLimits says where the page size, and not the budget, has set a scale.
func (s *budgeting) noteLimits() {
	page := s.options.MaxSize
	for _, j := range s.jobs {
		for i, t := range j.trials {
			if j.texels[i] == t.largest && t.largest != t.Texels() {
				j.notices = append(j.notices, advice.Textf("%s/%s is scaled down to fit a page of %dx%d px, whatever the budget; raise %s for more",
					j.source.Category, t.ID, page.X, page.Y, setting.MaxSize))
			}
		}
	}
	if j := s.crowded; j != nil {
		j.notices = append(j.notices, advice.Textf("%s has no room for a higher quality on pages of %dx%d px, which holds every clip back; raise %s, or split the atlas",
			j.source.Category, page.X, page.Y, setting.MaxSize))
	}
}
