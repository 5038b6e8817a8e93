package httpget

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"slices"
	"sync"
	"time"
)

// download is the body of one file, over as many requests as it takes. When a
// transfer breaks, it asks for the rest, or else for the whole and skips what was
// already handed out. So its reader sees one unbroken file or an error.
type download struct {
	client     *Client
	name       string
	conditions []Header
	caching    Caching
	ctx        context.Context
	cancel     context.CancelFunc

	mu        sync.Mutex // Close may come during Read
	current   *attempt
	failures  int
	delivered int64
	checksum  uint32 // of what was delivered
	validator string // of what was delivered, if the rest can be asked for
	err       error  // what ended the download
}

// attempt is one request, cancelled when it makes no progress.
type attempt struct {
	response
	ctx     context.Context
	cancel  context.CancelCauseFunc
	stall   *time.Timer
	timeout time.Duration
}

// ErrChanged means that a retry found another version of the file.
const ErrChanged = permanentError("the file changed while it was being fetched; load it again")

// start makes the first request. If that succeeds, the download must be closed.
func (d *download) start(ctx context.Context) error {
	if !fs.ValidPath(d.name) {
		return &fs.PathError{Op: "GET", Path: d.name, Err: fs.ErrInvalid}
	}
	d.ctx, d.cancel = context.WithCancel(ctx)
	err := d.connect(nil)
	if err != nil {
		d.cancel()
	}
	return err
}

// connect makes requests until one succeeds or no more are allowed. The failure
// of an earlier request, if any, counts against them.
func (d *download) connect(failure error) error {
	for {
		if failure != nil {
			if err := d.backOff(failure); err != nil {
				return &fs.PathError{Op: "GET", Path: d.client.Locate(d.name), Err: err}
			}
		}
		if failure = d.request(); failure == nil {
			return nil
		}
	}
}

// backOff waits before the next try, or returns the error to give up with.
func (d *download) backOff(failure error) error {
	const longest = 5 * time.Second
	pause := d.client.Pause << min(d.failures, 10)
	status, isStatus := errors.AsType[*StatusError](failure)
	if isStatus {
		pause = max(pause, status.retryAfter)
	}
	d.failures++
	switch {
	case d.ctx.Err() != nil:
		return d.ctx.Err()
	case isStatus && !status.Temporary() || errors.As(failure, new(permanentError)) || d.client.Retries <= 0:
		return failure
	case d.failures > d.client.Retries:
		return fmt.Errorf("after %d tries: %w", d.failures, failure)
	}
	select {
	case <-time.After(min(pause, longest)):
		return nil
	case <-d.ctx.Done():
		return d.ctx.Err()
	}
}

func (d *download) request() error {
	rest := d.rangeHeaders()
	a, err := d.send(rest)
	switch {
	case err != nil:
	case rest != nil && (a.status == statusPartialContent || a.status == statusRangeNotSatisfiable):
		var ok bool
		if a.size, ok = d.continuedBy(a.response); ok {
			d.current = a
			return nil
		}
		a.close()
		d.validator = ""
		return d.request()
	case a.status/100 != 2 && (a.status != statusNotModified || d.conditions == nil):
		err = &StatusError{a.status, a.retryAfter()}
	case a.encoding != "" && a.status != statusNotModified && rest != nil: // net/http decodes no answer to a Range, so ask for the whole
		a.close()
		d.validator = ""
		return d.request()
	case isCompression(a.encoding) && a.status != statusNotModified:
		err = encodingError(a.encoding)
	case d.delivered > 0:
		err = d.skipDelivered(a)
	}
	if err != nil {
		a.close()
		return err
	}
	d.current, d.conditions, d.validator = a, nil, a.validator()
	return nil
}

// send makes one request. The attempt must be closed, also after an error.
func (d *download) send(rest []Header) (a *attempt, err error) {
	c := d.client
	a = &attempt{timeout: c.Timeout}
	a.ctx, a.cancel = context.WithCancelCause(d.ctx)
	a.stall = time.AfterFunc(c.Timeout, func() {
		a.cancel(fmt.Errorf("timed out: nothing arrived for %v; check the connection", c.Timeout))
	})
	defer a.stall.Stop()
	r := request{c.address(d.name), c.Headers, slices.Concat(d.conditions, rest), d.caching}
	if r.caching == CacheTrusted && d.failures > 0 {
		r.caching = CacheBypassed
	}
	if a.response, err = c.transport.get(a.ctx, r); err != nil {
		err = a.explain(err)
	}
	return a, err
}

// skipDelivered reads past the start of a whole file, which must not have changed.
func (d *download) skipDelivered(a *attempt) error {
	again := crc32.NewIEEE()
	_, err := io.CopyN(again, a, d.delivered)
	if errors.Is(err, io.EOF) || err == nil && again.Sum32() != d.checksum {
		return ErrChanged
	}
	return err
}

func (a *attempt) Read(p []byte) (int, error) {
	a.stall.Reset(a.timeout)
	n, err := a.body.Read(p)
	a.stall.Stop()
	if err != nil && err != io.EOF { //nolint:errorlint // a wrapped EOF is a broken transfer
		err = a.explain(err)
	}
	return n, err
}

func (a *attempt) explain(err error) error {
	switch {
	case a.ctx.Err() != nil:
		return context.Cause(a.ctx)
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return errors.New("the answer was cut short; check the server and the connection")
	}
	return err
}

func (a *attempt) close() {
	if a.body != nil {
		a.body.Close()
	}
	a.cancel(nil)
}

func (d *download) Read(p []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for d.err == nil {
		n, err := d.current.Read(p)
		d.delivered, d.checksum = d.delivered+int64(n), crc32.Update(d.checksum, crc32.IEEETable, p[:n])
		if errors.Is(err, io.EOF) && d.current.status == statusPartialContent && d.delivered < d.current.size {
			err = d.current.explain(err)
		}
		if err == nil || errors.Is(err, io.EOF) {
			return n, err
		}
		d.current.close()
		d.err = d.connect(err)
		if n > 0 {
			return n, nil
		}
	}
	return 0, d.err
}

// Size returns the length that the server announced, or -1.
func (d *download) Size() int64 { return d.current.size }

func (d *download) Close() error {
	d.cancel()
	d.mu.Lock()
	defer d.mu.Unlock()
	d.current.close()
	return nil
}
