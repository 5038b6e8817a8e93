package reel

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

// Chain returns the steps that come before sizing, in their fixed order. A clip wraps
// if it plays from its last frame on into its first.
func (s Steps) Chain(wraps bool) (chain []Step) {
	add := func(wanted bool, step Step) {
		if wanted {
			chain = append(chain, step)
		}
	}
	add(s.Range != Range{}, s.Range.Keep)
	add(s.BlackToAlpha, BlackToAlpha)
	add(s.MakeLoop > 0, MakeLoop(s.MakeLoop, s.Motion))
	add(s.Resample > 0, Resample(s.Resample, wraps))
	add(s.FadeEdges > 0, FadeEdges(s.FadeEdges))
	add(s.FadeIn > 0 || s.FadeOut > 0, Fade(s.FadeIn, s.FadeOut))
	return chain
}
