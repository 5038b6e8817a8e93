package catalog

import (
	"errors"
	"fmt"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/loader"
)

// FindClip returns the clip that "id" or "category/id" means. The empty name
// means the only clip there is.
func FindClip(atlases []*loader.Atlas, name string) (frame.Clip, error) {
	all := frame.Clips(atlases)
	var matches []frame.Clip
	for _, clip := range all {
		if clip.Name() == name {
			return clip, nil
		}
		if clip.ID == name || name == "" {
			matches = append(matches, clip)
		}
	}
	switch {
	case len(all) == 0:
		return frame.Clip{}, errors.New("the atlas has no clips; bake one into it first")
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) == 0:
		return frame.Clip{}, fmt.Errorf("there is no clip %q; choose from %s", name, list(all))
	case name == "":
		return frame.Clip{}, fmt.Errorf("there are several clips; choose from %s", list(all))
	}
	return frame.Clip{}, fmt.Errorf("several clips are called %q; choose from %s", name, list(matches))
}

func list(clips []frame.Clip) string {
	const most = 30
	var names []string
	for _, clip := range clips[:min(len(clips), most)] {
		names = append(names, fmt.Sprintf("%.100s", clip.Name()))
	}
	if len(clips) > most {
		names = append(names, fmt.Sprintf("and %d more that the info command lists", len(clips)-most))
	}
	return strings.Join(names, ", ")
}
