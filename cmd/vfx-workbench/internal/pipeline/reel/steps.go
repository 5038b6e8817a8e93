package reel

import "github.com/vfxatlas/vfxatlas/atlasformat"

// Steps says which steps to run, as a layer records it. The zero value runs none.
type Steps struct {
	Range        Range `json:"range,omitzero"`
	BlackToAlpha bool  `json:"blackToAlpha,omitempty"`
	MakeLoop     int   `json:"makeLoop,omitempty"`  // the frames to blend over the seam
	Resample     int   `json:"resample,omitempty"`  // the frames to keep
	FadeEdges    int   `json:"fadeEdges,omitempty"` // in pixels of a source frame
	FadeIn       int   `json:"fadeIn,omitempty"`    // in frames of the result, as is FadeOut
	FadeOut      int   `json:"fadeOut,omitempty"`
	Motion       bool  `json:"motion,omitempty"`
}

// Playback is what the steps depend on of the way that a clip plays. Each field is zero
// where no step does, so that such a layer's loop mode and direction can be edited freely.
type Playback struct {
	Wraps     bool                  `json:"wraps,omitempty"`     // it plays on from its last frame into its first
	Direction atlasformat.Direction `json:"direction,omitempty"` // which says where its fades lie
}

// PlaybackOf returns what these steps depend on in a layer.
func (s Steps) PlaybackOf(l *atlasformat.Layer) (p Playback) {
	p.Wraps = (s.Resample > 0 || s.Motion) && l.LoopMode == atlasformat.Loop && l.Direction != atlasformat.PingPong
	if s.fades() && l.Direction != atlasformat.Forward {
		p.Direction = l.Direction
	}
	return p
}

func (s Steps) fades() bool { return s.FadeIn > 0 || s.FadeOut > 0 }

// Chain returns the steps that come before sizing, in their fixed order.
func (s Steps) Chain(p Playback) (chain []Step) {
	add := func(wanted bool, step Step) {
		if wanted {
			chain = append(chain, step)
		}
	}
	add(s.Range != Range{}, s.Range.Keep)
	add(s.BlackToAlpha, BlackToAlpha)
	add(s.MakeLoop > 0, MakeLoop(s.MakeLoop, s.Motion))
	add(s.Resample > 0, Resample(s.Resample, p.Wraps))
	add(s.FadeEdges > 0, FadeEdges(s.FadeEdges))
	add(s.fades(), Fade(s.FadeIn, s.FadeOut, p.Direction))
	return chain
}
