package workbench

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
)

// Job is slow work that the user can watch and cancel.
type Job struct {
	Title   string
	percent atomic.Int32
	cancel  context.CancelFunc
}

// Share returns how much is done, from 0 to 1. It reports false until the work has said.
func (j *Job) Share() (float32, bool) {
	percent := j.percent.Load()
	return float32(max(percent, 0)) / 100, percent >= 0
}

// progress is told how far some work is. Any goroutine may call it.
type progress = func(done, total int)

// start lists a job and runs it in the background. What the work returns is applied
// even if it was cancelled, since a write may have landed all the same.
func (w *Workbench) start(parent context.Context, title string, work func(context.Context, progress) (apply func())) *Job {
	ctx, cancel := context.WithCancel(parent)
	job := &Job{Title: title, cancel: cancel}
	job.percent.Store(-1)
	w.Jobs = append(w.Jobs, job)
	w.background(func() func() {
		defer cancel()
		apply := work(ctx, func(done, total int) {
			if percent := int32(100 * float64(done) / float64(max(total, 1))); job.percent.Swap(percent) != percent {
				w.wake()
			}
		})
		return func() {
			if slices.Contains(w.Jobs, job) {
				w.abandon(job)
				apply()
			}
		}
	})
	return job
}

// abandon stops a job whose result is no longer wanted. It may be nil, or over.
func (w *Workbench) abandon(job *Job) {
	if i := slices.Index(w.Jobs, job); i >= 0 {
		job.cancel()
		w.Jobs = slices.Delete(w.Jobs, i, i+1)
	}
}

// Running reports whether a job has yet to end. It is false for nil.
func (w *Workbench) Running(job *Job) bool { return slices.Contains(w.Jobs, job) }

// LatestJob returns the job that the window shows, and that Cancel stops, or nil.
func (w *Workbench) LatestJob() *Job {
	if len(w.Jobs) == 0 {
		return nil
	}
	return w.Jobs[len(w.Jobs)-1]
}

func (w *Workbench) cancelJob() { w.LatestJob().cancel() }

// failed tells the user of an error, if there is one.
func (w *Workbench) failed(err error) bool {
	if errors.Is(err, context.Canceled) {
		w.say("Cancelled. Nothing was written.")
	} else if err != nil {
		w.Complain(err)
	}
	return err != nil
}

// errStopped takes the place of a preview whose job was cancelled.
var errStopped = errors.New("the preview was cancelled; change a setting to start it again")

func orStopped(err error) error {
	if errors.Is(err, context.Canceled) {
		return errStopped
	}
	return err
}
