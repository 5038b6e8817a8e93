package workbench

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Jobs runs slow work on other goroutines, and brings its results back to the workbench's own.
type Jobs struct {
	titled []*Job

	life    context.Context // ends on Close
	stop    context.CancelFunc
	wake    func()
	workers sync.WaitGroup
	mu      sync.Mutex
	results []func()
}

// Job is one piece of slow work. If it has a title, the user can watch and cancel it.
type Job struct {
	Title   string
	percent atomic.Int32
	cancel  context.CancelFunc
	over    bool
}

// work runs in the background, and returns what is then to be done on the workbench's goroutine.
type work = func(context.Context, progress) (apply func())

// progress is told how far some work is. Any goroutine may call it.
type progress = func(done, total int)

// Share returns how much is done, from 0 to 1. It reports false until the work has said.
func (j *Job) Share() (float32, bool) {
	percent := j.percent.Load()
	return float32(max(percent, 0)) / 100, percent >= 0
}

func (j *Job) running() bool { return j != nil && !j.over }

// abandon stops a job whose result is no longer wanted. It may be nil, or over.
func (j *Job) abandon() {
	if j != nil {
		j.cancel()
		j.over = true
	}
}

// start runs work. Its result is applied even if the user cancelled it, since a write may have landed all the same.
func (js *Jobs) start(title string, work work) *Job {
	ctx, cancel := context.WithCancel(js.life)
	job := &Job{Title: title, cancel: cancel}
	job.percent.Store(-1)
	if title != "" {
		js.titled = append(js.titled, job)
	}
	js.workers.Go(func() {
		apply := work(ctx, func(done, total int) {
			if percent := int32(100 * float64(done) / float64(max(total, 1))); job.percent.Swap(percent) != percent {
				js.wake()
			}
		})
		js.post(job, func() {
			job.abandon()
			apply()
		})
	})
	return job
}

// watch runs a loop that posts results as it goes, until the job is abandoned.
func (js *Jobs) watch(loop func(ctx context.Context, post func(apply func()))) *Job {
	ctx, cancel := context.WithCancel(js.life)
	job := &Job{cancel: cancel}
	js.workers.Go(func() { loop(ctx, func(apply func()) { js.post(job, apply) }) })
	return job
}

// post has the next Update call apply, unless the job is abandoned by then. Any goroutine may call it.
func (js *Jobs) post(job *Job, apply func()) {
	js.mu.Lock()
	js.results = append(js.results, func() {
		if job.running() {
			apply()
		}
	})
	js.mu.Unlock()
	js.wake()
}

func (js *Jobs) applyResults() {
	js.mu.Lock()
	results := js.results
	js.results = nil
	js.mu.Unlock()
	for _, apply := range results {
		apply()
	}
}

// Running lists the jobs that the user can watch, the oldest first.
func (js *Jobs) Running() []*Job {
	js.titled = slices.DeleteFunc(js.titled, func(j *Job) bool { return j.over })
	return js.titled
}

// Latest returns the job that the window shows, and that Cancel stops, or nil.
func (js *Jobs) Latest() *Job {
	if all := js.Running(); len(all) > 0 {
		return all[len(all)-1]
	}
	return nil
}

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
