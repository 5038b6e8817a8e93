package compact

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// Table declares each of the [Options] once, for the command line and the window.
var Table = setting.Table[Options]{
	{
		Name: setting.Codec, Label: "Codecs", Field: func(o *Options) setting.Value { return codecList(&o.Codecs) },
		Usage: "also write the pages in these `CODECS`, with commas between: " + blocks.InWords(),
	},
	{
		Name: setting.Linear, Label: "Linear host", Field: func(o *Options) setting.Value { return setting.Switch(&o.Linear) },
		Usage: "make the codecs' pages and the scaled frames for a renderer that lights in linear space",
		Tip:   "For a game that lights in linear space",
	},
	{
		Name: setting.Scale, Field: func(o *Options) setting.Value { return setting.Parsed(&o.Scale, "", parseScale) },
		Usage: "store every clip at `S` times its size, above 0 and at most 1",
	},
	{
		Name: setting.Quality, Label: "Quality", Field: func(o *Options) setting.Value { return setting.Formatted(&o.Quality, quality.Parse, qualityText) },
		Usage: "store each clip as small as it can be at `DB` decibels, in every form",
		Tip:   "40 is hard to tell from the source, and 35 suits most effects in motion",
	},
	{
		Name: setting.Budget, Label: "Budget", Field: func(o *Options) setting.Value { return setting.Formatted(&o.Budget, parseBudget, setting.MemoryText) },
		Usage: "take the best quality that fits in `SIZE`, such as 16MiB, with mipmaps",
		Tip:   "The memory of all the atlases in the first codec, with mipmaps",
	},
	{
		Name: setting.MaxSize, Label: "Page", Field: func(o *Options) setting.Value { return setting.Size(&o.MaxSize) },
		Usage: "the largest page, as `WxH` or one number for both",
		Tip:   "The largest side of a page. 2048 fits every device.",
	},
	{
		Name: setting.MipLevels, Field: func(o *Options) setting.Value { return setting.Parsed(&o.MipLevels, "0", parseMipLevels) },
		Usage: "align frames for `N` mipmap levels; 0 packs tightest",
	},
	{
		Name: setting.Smallest, Field: func(o *Options) setting.Value { return setting.Switch(&o.Smallest) },
		Usage: "compress a few percent better, in several times as long",
	},
}

// codecList keeps the order in which codecs are first named.
func codecList(field *[]atlasformat.Codec) setting.Value {
	kind := setting.Kind{Choices: strings.Split(joinCodecs(blocks.Names()), ","), List: true}
	return setting.Custom(kind, func(text string) error {
		var list []atlasformat.Codec
		for name := range strings.SplitSeq(strings.ToLower(text), ",") {
			switch codec := atlasformat.Codec(strings.TrimSpace(name)); {
			case text == "" || slices.Contains(list, codec):
			case slices.Contains(blocks.Names(), codec):
				list = append(list, codec)
			default:
				return fmt.Errorf("%q is no codec; choose from %q", name, kind.Choices)
			}
		}
		*field = list
		return nil
	}, func() string { return joinCodecs(*field) })
}

func joinCodecs(codecs []atlasformat.Codec) string {
	names := make([]string, len(codecs))
	for i, codec := range codecs {
		names[i] = string(codec)
	}
	return strings.Join(names, ",")
}

func parseScale(text string) (float64, error) {
	scale, ok := setting.Number(text, "")
	if !ok || scale <= 0 || scale > 1 {
		return 0, fmt.Errorf("%q is no scale; give a number above 0 and at most 1, such as 0.5", text)
	}
	return scale, nil
}

func parseMipLevels(text string) (int, error) {
	levels, err := strconv.Atoi(text)
	if err != nil || levels < 0 || levels > maxMipLevels {
		return 0, fmt.Errorf("%q is no number of levels; give one from 0 to %d", text, maxMipLevels)
	}
	return levels, nil
}

func qualityText(q quality.DB) string { return fmt.Sprint(float64(q)) }

// parseBudget takes a small number with no unit as MiB, since so few bytes would not hold one
// compressed page. A larger one is bytes, as a script would work them out.
func parseBudget(text string) (int64, error) {
	const leastBytes = 4096
	if n, bare := setting.Number(text, ""); bare && n > 0 && n < leastBytes {
		text += "MiB"
	}
	return setting.ParseMemory(text)
}
