package provenance

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

func digest(values ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendln(nil, values...)))
}

// OptionsDigest sums up the options in the record, so that an edit of it can be told from what was baked.
func (r Record) OptionsDigest() string {
	return r.digestWith(recipe.Options.Edits(recipe.Recipe{Shaping: r.Shaping, Tuning: recipe.Tuning{FPS: r.FPS}}))
}

// digestWith counts six values by position, as stored digests do. Each other option counts
// by its key, and only if it is on. So a new option leaves the digest of every layer that
// does not use it as it was.
func (r Record) digestWith(options setting.Edits) string {
	values := []any{r.Grid, r.Sheet, r.Frames, r.Tile, r.Crop, r.Smallest}
	byPosition := []setting.Name{setting.Grid, setting.Frames, setting.Tile, setting.Crop, setting.Smallest}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if text := options[name]; text != "" && !slices.Contains(byPosition, name) {
			values = append(values, keyOf(name), text)
		}
	}
	return digest(values...)
}

// keyOf returns an option's key in a record: fadeEdges for fade-edges.
func keyOf(name setting.Name) string {
	words := strings.Split(string(name), "-")
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "")
}
