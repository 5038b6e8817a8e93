package effect

import "time"

// Handle is one play of an effect. Once that is over the handle does nothing, as the zero Handle does.
type Handle struct {
	play   *play
	serial uint64
}

func (h Handle) live() bool { return h.play != nil && h.play.serial == h.serial && h.play.follow() }

// Move says where the effect will be at the end of the next Update. Particles are born all along the way.
func (h Handle) Move(to Pose) {
	if h.live() {
		if s, ok := h.play.player.options.stance(to); ok {
			h.play.target, h.play.moved = s, true
		}
	}
}

// Stop ends the births. The particles that there are live on, and cues still come.
// Those that live until stopped fade over their release. After a Move it stops on arriving, so that its trail is whole.
func (h Handle) Stop() {
	switch pl := h.play; {
	case !h.live() || pl.now.age >= pl.stopped:
	case pl.moved && pl.target != pl.now.stance:
		pl.arriving = true
	default:
		pl.stopped, pl.stopWay = pl.now.age, pl.now.travelled
		pl.advance(&pl.now, &pl.now)
	}
}

// Kill ends the effect at once.
func (h Handle) Kill() {
	if h.live() {
		h.play.free()
	}
}

// Done reports whether the effect has nothing more to show.
func (h Handle) Done() bool { return !h.live() || h.play.done() }

// Age returns how long the effect has played, or 0 once it is freed.
func (h Handle) Age() time.Duration {
	if !h.live() {
		return 0
	}
	return h.play.now.age
}

// SetAge seeks: it shows the effect as playing up to that age would. No cue comes of that, and those after the age
// will come. An effect that leaves particles behind goes back along its path, exactly for 3 seconds and more coarsely before.
func (h Handle) SetAge(age time.Duration) {
	if h.live() {
		h.play.rewind(age)
	}
}

// SetParam moves the effect's parameterized clips, from their first frame at 0 to their last at 1.
func (h Handle) SetParam(param float32) {
	if h.live() {
		h.play.param = 0
		if param > 0 {
			h.play.param = min(param, 1)
		}
	}
}
