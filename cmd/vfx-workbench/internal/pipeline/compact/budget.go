package compact

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

// mostSpare is the share of memory that keeping clips on few pages may cost.
const mostSpare = 0.03

// ungrouped, as the share to spare, skips that work: only the memory is wanted.
const ungrouped = -1

// qualityStep is what a budget's common quality is a multiple of. So a change to one clip seldom
// moves it, and the other atlases stay as they are. A step costs a few percent of the memory.
const qualityStep = 0.125

// mostThoroughTexels is how many a budget's frames may have for its scales to be confirmed on all of them.
// That is slower than to go by a few, but leaves no clip a decibel or two behind the rest.
const mostThoroughTexels = 32 << 20

// meetBudget gives the jobs the scales of the highest common quality at which they
// fit together. It returns the share of their memory that is left to spare.
func meetBudget(ctx context.Context, jobs []*job, o Options, progress parallel.Meter) (spare float64, err error) {
	var texels int64
	for _, j := range jobs {
		for _, t := range j.trials {
			texels += area(t.Texels()) * int64(len(t.Frames))
		}
	}
	for _, j := range jobs {
		for i := range j.trials {
			j.trials[i].thorough = texels <= mostThoroughTexels
			if err := j.trials[i].fitPages(ctx); err != nil {
				return 0, err
			}
		}
	}
	s := budgeting{jobs: jobs, options: o, progress: progress, left: 1}
	total, err := s.settle(ctx)
	if err == nil {
		s.noteLimits()
	}
	if err == nil && total > o.Budget {
		err = advice.Errorf("nothing fits in %s: at the smallest scale the atlases need %s (%d bytes), with mipmaps%s; raise %s, or ship fewer clips%s",
			bytesize.Format(o.Budget), bytesize.Format(total), total, s.countedAsPNG(), setting.Budget, s.ownSettings())
	}
	if float64(total)*(1+mostSpare) <= float64(o.Budget) { // all or none, since each other share would lay every atlas out again
		spare = mostSpare
	}
	return spare, err
}

// budgeting is the search for a common quality.
type budgeting struct {
	jobs     []*job
	options  Options
	reached  quality.DB // that the jobs' scales are for
	crowded  *job       // set if the last quality to fail did so for want of pages
	progress parallel.Meter
	left     float64 // the share of the progress; the number of trials is not known ahead
}

// settle searches until no more codecs have to be kept from linear renderers, for which thin art would hold the rest down.
func (s *budgeting) settle(ctx context.Context) (total int64, err error) {
	for _, j := range s.jobs {
		j.scaleAll()
		if err := j.meetQuality(ctx, 0, func(float64) {}); err != nil {
			return 0, err
		}
	}
	total, err = s.search(ctx)
	again := false
	for i := 0; i < len(s.jobs) && err == nil; i++ {
		var spared bool
		spared, err = s.jobs[i].spareLinear(ctx, s.reached)
		again = again || spared
	}
	if again && err == nil {
		return s.settle(ctx)
	}
	return total, err
}

// search leaves the jobs at the highest quality that fits, or else at the lowest, and returns their memory. Laying
// the atlases out is slow, so it goes by the clips' areas, and corrects that by a real layout now and then.
func (s *budgeting) search(ctx context.Context) (int64, error) {
	const mostLayouts, closeEnough = 8, 0.985
	budget := s.options.Budget
	bytesPerTexel := float64(s.options.counted().Bytes(1024, 1024, 1)) / (1 << 20)
	if err := s.scaleTo(ctx, quality.Equal, (*trials).guess); err != nil {
		return 0, err
	}
	if bytesPerTexel*s.area() < 3*float64(budget) { // clips may share frames, so all of it may fit
		total, err := s.memoryAt(ctx, quality.Equal)
		if err != nil || total <= budget {
			return total, err
		}
		if total < math.MaxInt64 {
			bytesPerTexel = float64(total) / s.area()
		}
	}
	low, high, best := quality.DB(0), quality.DB(100), int64(0) // low fits, and high does not
	fitting := make([][]scale, len(s.jobs))                     // those of low; trials learn as they go, and might not find them again
	for layout := 0; layout < mostLayouts && high-low > qualityStep && float64(best) < closeEnough*float64(budget); layout++ {
		var total int64
		texels := 0.995 * float64(budget) / bytesPerTexel
		target, err := s.qualityFor(ctx, texels, low, high)
		if layout == 0 && err == nil {
			target, err = s.firstTarget(ctx, texels, target)
		}
		if layout > 2 { // the memory goes in steps that the areas do not show
			target = onStep(min(max(target, (3*low+high)/4), (low+3*high)/4))
		}
		target = max(target, low+qualityStep)
		if err == nil {
			total, err = s.memoryAt(ctx, target)
		}
		switch {
		case err != nil:
			return 0, err
		case total <= budget:
			low, best = target, total
			for n, j := range s.jobs {
				fitting[n] = slices.Clone(j.scales)
			}
		default:
			high = target
		}
		if total < math.MaxInt64 {
			bytesPerTexel = float64(total) / s.area()
		} else {
			bytesPerTexel *= 2
		}
	}
	if low == 0 {
		return s.memoryAt(ctx, 0)
	}
	for n, j := range s.jobs {
		j.scales = fitting[n]
	}
	s.reached = low
	return best, nil
}

// firstTarget calibrates the clips near a rough quality, and returns the one to lay out first. Both figures
// are rounded, so that a change to one clip seldom has all the others measured or laid out again.
func (s *budgeting) firstTarget(ctx context.Context, texels float64, rough quality.DB) (quality.DB, error) {
	near := quality.DB(2 * math.Round(float64(rough)/2))
	if err := s.eachCommon(func(j *job, i int) error { return j.trials[i].calibrate(ctx, near) }); err != nil {
		return 0, err
	}
	target, err := s.qualityFor(ctx, texels, 0, 100)
	return quality.DB(math.Floor(2*float64(target)) / 2), err
}

func onStep(q quality.DB) quality.DB {
	return quality.DB(math.Floor(float64(q/qualityStep))) * qualityStep
}

// eachCommon visits the clips that have no quality of their own.
func (s *budgeting) eachCommon(visit func(j *job, i int) error) error {
	for _, j := range s.jobs {
		for i := range j.trials {
			if j.trials[i].target(0) != 0 {
				continue
			}
			if err := visit(j, i); err != nil {
				return err
			}
			s.left *= 1 - 0.04/float64(len(s.jobs)*len(j.trials))
			s.progress(1 - s.left)
		}
	}
	return nil
}

func (s *budgeting) scaleTo(ctx context.Context, target quality.DB, find func(*trials, context.Context, quality.DB) (int, error)) error {
	return s.eachCommon(func(j *job, i int) error {
		step, err := find(&j.trials[i], ctx, target)
		j.scales[i] = j.trials[i].scales[step]
		return err
	})
}

// area returns about how many texels the jobs store at their scales.
func (s *budgeting) area() (texels float64) {
	for _, j := range s.jobs {
		for i := range j.trials {
			texels += j.trials[i].area(j.scales[i])
		}
	}
	return max(texels, 1)
}

// qualityFor leaves the jobs at the highest quality, between two, at which they store at most that many texels.
func (s *budgeting) qualityFor(ctx context.Context, texels float64, low, high quality.DB) (quality.DB, error) {
	for high-low > qualityStep {
		middle := onStep((low + high) / 2)
		if low == 0 { // high qualities are slow to try, and seldom the answer
			middle = min(middle, 20)
		} else {
			middle = min(middle, low+5)
		}
		if err := s.scaleTo(ctx, middle, (*trials).guess); err != nil {
			return 0, err
		}
		if s.area() <= texels {
			low = middle
		} else {
			high = middle
		}
	}
	return low, s.scaleTo(ctx, low, (*trials).guess)
}

// memoryAt gives the jobs their scales for a quality, and lays them out.
func (s *budgeting) memoryAt(ctx context.Context, target quality.DB) (total int64, err error) {
	s.reached = target
	if err := s.scaleTo(ctx, target, (*trials).confirm); err != nil {
		return 0, err
	}
	for _, j := range s.jobs {
		bytes, err := j.memo.recall(digest(j.inputDigest(), j.counted()), func() (float64, error) {
			l, err := layOut(ctx, j.source, j.stored, j.scales, ungrouped, j.options)
			return float64(l.bytes(j.counted()) + l.motion.bytes(footprint.Form{})), err
		})
		if errors.As(err, new(noRoomError)) && target > 0 {
			s.crowded = j
			return math.MaxInt64, nil // a smaller scale may fit the pages
		} else if err != nil {
			return 0, inFile(ctx, j.entry.Name, err)
		}
		total += int64(bytes)
	}
	if total > s.options.Budget {
		s.crowded = nil
	}
	return total, nil
}

// counted returns the form that a device with the first codec takes, which the job may have left out.
func (j *job) counted() footprint.Form {
	form := j.asked.counted()
	form.Codec = footprint.Taken(form.Codec, j.options.Codecs)
	return form
}

// countedAsPNG names the atlases that have lost the budget's codec, for the message that it is too small.
func (s *budgeting) countedAsPNG() string {
	var names []string
	for _, j := range s.jobs {
		if j.counted().Codec == "" && len(j.asked.Codecs) > 0 {
			names = append(names, j.source.Category)
		}
	}
	if names == nil {
		return ""
	}
	return fmt.Sprintf(", counting the PNG pages of %s, where a clip falls short in %s", wording.FirstFew(names), s.options.Codecs[0])
}

// ownSettings ends the message for a budget that is too small, if some clip holds itself up.
func (s *budgeting) ownSettings() string {
	var names []string
	for _, j := range s.jobs {
		for _, t := range j.trials {
			if t.ship != (atlasformat.Ship{}) {
				names = append(names, t.Name())
			}
		}
	}
	if names == nil {
		return ""
	}
	return `, or ask less in the "ship" of ` + wording.FirstFew(names)
}

// noteLimits says where the page size, and not the budget, has set a scale.
func (s *budgeting) noteLimits() {
	page := s.options.MaxSize
	for _, j := range s.jobs {
		for i, t := range j.trials {
			if t.limited && j.scales[i] == t.scales[t.last()] {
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
