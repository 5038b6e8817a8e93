package loader

import (
	"runtime"
	"sync"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// Option changes how an atlas is loaded or watched. A nil Option does nothing.
type Option func(*options)

type options struct {
	workers     int
	limits      atlasformat.Limits
	progress    func(done, total int)
	partial     bool
	preparation *Preparation
	interval    time.Duration
	fps         float64
	parse       parser
	only        []string // nil for every clip
	codecs      []atlasformat.Codec
	readBlocks  blockReader // set by Codecs, so that no other program links zstd
	pageByPage  bool
	pageFormats pageFormats
}

func newOptions(parse parser, opts []Option) options {
	o := options{parse: parse}
	for _, opt := range opts {
		if opt != nil {
			opt(&o)
		}
	}
	if o.workers <= 0 && o.pageByPage {
		o.workers = 2 // each holds a page
	} else if o.workers <= 0 {
		o.workers = max(runtime.GOMAXPROCS(0), 4) // fetching waits, so few cores still gain from several
	}
	if o.progress == nil {
		o.progress = func(int, int) {}
	}
	if o.interval <= 0 {
		o.interval = 200 * time.Millisecond
	}
	o.limits = o.limits.WithDefaults()
	return o
}

// Workers sets how many images are fetched and decoded at once. 0 or less means the default:
// the number of cores, and at least 4. With [PageByPage] the default is 2.
func Workers(n int) Option { return func(o *options) { o.workers = n } }

// Limits sets what an atlas may cost. Zero fields keep their defaults.
func Limits(limits atlasformat.Limits) Option { return func(o *options) { o.limits = limits } }

// Progress has report called once before the first image and once after each,
// with the number of images finished. Calls come from any goroutine, but one
// at a time and in order. Under [PageByPage] they come during the upload.
func Progress(report func(done, total int)) Option {
	var turn sync.Mutex // one option may serve several loads at once
	return func(o *options) {
		if report != nil {
			o.progress = func(done, total int) {
				turn.Lock()
				defer turn.Unlock()
				report(done, total)
			}
		}
	}
}

// Partial makes a bad or missing image fail only its own clips. The rest load,
// and [Atlas.Failed] says what did not.
func Partial() Option { return func(o *options) { o.partial = true } }

// Prepare has the workers make the pixels ready to draw, so that the GL thread
// only copies them. See [Atlas.Prepare].
func Prepare(p Preparation) Option { return func(o *options) { o.preparation = &p } }

// DefaultFPS sets the rate of a sheet's clips whose frames have no durations.
// 0 or less means the default, which is 30.
func DefaultFPS(fps float64) Option { return func(o *options) { o.fps = fps } }

// PollInterval sets how often [Watch] looks for a change. 0 or less means the default, which is 200 ms.
func PollInterval(d time.Duration) Option { return func(o *options) { o.interval = d } }
