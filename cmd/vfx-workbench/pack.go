package main

import (
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/packing"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/pack"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

func packCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pack SRC... -o DIR",
		Short: "Pack loose sprites into pages with metadata",
		Long: `Packs images, and the folders that hold them, into pages with metadata. It reads
PNG, TGA, JPEG, WebP and GIF. A sprite is named by its path within SRC, without
the extension. Pages left by an earlier, larger run are removed; a file that
pack did not write is replaced only with --force.

A preset is only a set of options, and a flag changes any of them:
  tight  the smallest pages: up to 4096 px, trim margin 1, extrude 1, deduped
  kurot  as Kurot's packer: one page in powers of two up to 2048 px
  exact  up to 4096 px, no margin, extrusion or dedupe. It still trims edges of
         alpha 0, with any colour there: give --no-trim for masks and other data`,
		Example: `  vfx-workbench pack art/ui -o assets/ui
  vfx-workbench pack art/ui --format texturepacker --rotate --max-size 2048x2048 -o web/ui
  vfx-workbench pack art/ui --keep -o assets/ui
  vfx-workbench pack art/masks --preset exact --no-trim --file masks.tga --zip -o build`,
	}
	var req packing.Request
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&req.Dir, "output", "o", "", "the `DIR` to write to")
	preset := flags.String("preset", "tight", "`NAME` is tight, kurot or exact")
	flags.BoolVar(&req.Keep, "keep", false, "hold the positions, names and format of the layout in DIR, and put new sprites in free space")
	flags.BoolVar(&req.Extensions, "extensions", false, "keep each file's extension in its sprite's name")
	flags.BoolVar(&req.ZIP, "zip", false, "write one ZIP in place of the loose files")
	flags.BoolVar(&req.Force, "force", false, "replace files that pack did not write, but never source art")
	options := packFlags{cmd: cmd, flagOf: map[string]string{"Preset": "preset"}}
	options.register(&req.Options)
	completeWith(cmd, "preset", []string{"tight", "kurot", "exact"})
	completeWith(cmd, "effort", []string{"fast", "normal", "best"})
	completeWith(cmd, "format", formatNames())
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		switch req.Sources = args; {
		case len(args) == 0:
			return usagef("SRC is needed; give a folder of sprites, or images")
		case req.Dir == "":
			return usagef("--output is needed; give the folder to write to")
		}
		if req.Options, err = pngpack.Preset(*preset); err == nil {
			for _, change := range options.changes {
				change()
			}
			err = req.Options.Validate()
		}
		if err != nil {
			return usageError{options.reword(err)}
		}
		req.KeepFormat = !flags.Changed("format") && req.Options.Format == sheet.JSON // any other is the preset's choice
		return options.rewordRun(packSprites(cmd, req), req.Options.Format)
	}
	return cmd
}

func packSprites(cmd *cobra.Command, req packing.Request) error {
	var wipe func()
	req.Progress, wipe = showProgress(cmd.ErrOrStderr(), "packing")
	report, err := packing.Pack(cmd.Context(), req)
	wipe()
	if err != nil {
		return err
	}
	lines := append(report.Summary(), fmt.Sprintf("%s: %s", req.Dir, strings.Join(report.Written, ", ")))
	if len(report.Removed) > 0 {
		lines = append(lines, "removed: "+strings.Join(report.Removed, ", "))
	}
	return printPacking(cmd, report.Notices, lines...)
}

func printPacking(cmd *cobra.Command, notices []advice.Text, lines ...string) (err error) {
	printNotices(cmd, "", notices)
	for _, line := range lines {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), wording.Printable(line))
	}
	return err
}

// packFlags holds back what each flag changes until the preset is known.
type packFlags struct {
	cmd     *cobra.Command
	changes []func()
	flagOf  map[string]string // by the option's name in the library
}

func (f *packFlags) register(o *pngpack.Options) {
	packWord(f, "format", "Format", &o.Format, fmt.Sprintf("the metadata's format: `F` is one of %s (default json; kurot: kurot)", strings.Join(formatNames(), ", ")))
	packWord(f, "file", "File", &o.File, "the page's `NAME`, which the other files share; end it in .tga for TGA (default atlas.png)")
	f.add("max-size", "MaxWidth MaxHeight", "the largest page, as `WxH` or one number (default 4096; kurot: 2048)", func(text string) (func(), error) {
		size, err := setting.ParseSize(text)
		return func() { o.MaxWidth, o.MaxHeight = size.X, size.Y }, err
	})
	f.toggle("rotate", "Rotate", &o.Rotate, "let sprites turn by 90 degrees")
	f.toggle("pot", "PowerOfTwo", &o.PowerOfTwo, "make each side of a page a power of two (default for kurot)")
	f.pair("multi-page", "MultiPage", &o.MultiPage, "add pages when one is too small (default, but for kurot)", "fail when one page is too small")
	f.pair("trim", "Trim", &o.Trim, "cut empty edges off (default)", "keep each whole canvas")
	f.number("alpha-threshold", "AlphaThreshold", &o.AlphaThreshold, "trim edges whose alpha is below `N` (default 1)")
	f.number("trim-margin", "TrimMargin", &o.TrimMargin, "leave `N` pixels around what trimming keeps (default 1; exact: 0)")
	f.number("extrude", "Extrude", &o.Extrude, "repeat each sprite's edge `N` pixels outwards (default 1; exact: 0)")
	f.number("padding", "Padding", &o.Padding, "leave `N` clear pixels between sprites (default 0)")
	f.number("border", "Border", &o.Border, "leave `N` clear pixels along the page's edge (default 0)")
	f.pair("dedupe", "Dedupe", &o.Dedupe, "store equal sprites once (default for tight)", "store equal sprites apart")
	packWord(f, "hidden-color", "HiddenColor", &o.HiddenColor, "for colour under alpha 0, `MODE` is clear, keep or bleed (default clear; exact: keep)")
	f.toggle("premultiplied", "Premultiplied", &o.Premultiplied, "the sources are premultiplied, so colour under alpha 0 is content")
	packWord(f, "effort", "Effort", &o.Effort, "how long to search: `LEVEL` is fast, normal or best (default normal)")
	packWord(f, "method", "Method", &o.Method, "`NAME` is search, kurot or maxrects (default search; kurot: kurot; exact: maxrects)")
	f.toggle("list-order", "ListOrder", &o.ListOrder, "place sprites in the order given, not by size")
	packWord(f, "uv-origin", "UVOrigin", &o.UVOrigin, "in json, csv and xml, v is 0 at `CORNER`: top-left or bottom-left (default top-left)")
	f.toggle("smallest", "Smallest", &o.Smallest, "compress a few percent better, in several times as long")
	f.toggle("plain-names", "PlainNames", &o.PlainNames, "allow only letters, digits and _ . - in names (default for kurot)")
	f.number("max-sprites", "MaxSprites", &o.MaxSprites, "refuse more than `N` sprites (default 65536; kurot: 4096)")
	f.number("max-pixels", "MaxPixels", &o.MaxPixels, "refuse more than `N` pixels in all sources, or in all pages (default 1073741824; kurot: 16777216)")
	f.add("max-file-bytes", "MaxFileBytes", "refuse a source larger than `SIZE` (default 256MiB; kurot: 32MiB)", func(text string) (func(), error) {
		size, err := setting.ParseMemory(text)
		return func() { o.MaxFileBytes = size }, err
	})
}

func (f *packFlags) add(name, options, usage string, parse func(text string) (change func(), err error)) {
	for option := range strings.FieldsSeq(options) {
		f.flagOf[option] = name
	}
	f.cmd.Flags().Func(name, usage, func(text string) error {
		change, err := parse(text)
		f.changes = append(f.changes, change)
		return err
	})
}

func packWord[T ~string](f *packFlags, name, option string, value *T, usage string) {
	f.add(name, option, usage, func(text string) (func(), error) { return func() { *value = T(text) }, nil })
}

func (f *packFlags) number(name, option string, value *int, usage string) {
	f.add(name, option, usage, func(text string) (func(), error) {
		n, err := strconv.Atoi(text)
		if err != nil {
			return nil, errors.New("give a whole number")
		}
		return func() { *value = n }, nil
	})
}

// toggle adds a flag that sets value, or clears it if its name starts with "no-".
func (f *packFlags) toggle(name, option string, value *bool, usage string) {
	f.flagOf[option] = strings.TrimPrefix(name, "no-")
	f.cmd.Flags().BoolFunc(name, usage, func(text string) error {
		on, err := strconv.ParseBool(text)
		f.changes = append(f.changes, func() { *value = on != strings.HasPrefix(name, "no-") })
		return err
	})
}

func (f *packFlags) pair(name, option string, value *bool, on, off string) {
	f.toggle(name, option, value, on)
	f.toggle("no-"+name, option, value, off)
}

// rewordRun is reword for the errors that come after the options were accepted.
func (f *packFlags) rewordRun(err error, format sheet.Format) error {
	switch e, ok := errors.AsType[*pack.Error](err); {
	case ok && e.Option == "Format": // the writer names the file itself
		return e.Err
	case ok && e.Code == pack.ErrOverflow && !format.MultiPage():
		words := flagWords
		words.Phrases = maps.Clone(words.Phrases)
		words.Phrases[advice.AllowPages] += " with another --format"
		err = &pack.Error{Code: e.Code, Sprite: e.Sprite, Option: e.Option, Err: errors.New(words.Error(e.Err))}
	}
	return f.reword(err)
}

// reword puts the flag in place of the option that a library error names.
func (f *packFlags) reword(err error) error {
	if e, ok := errors.AsType[*pack.Error](err); ok && e.Sprite == "" && f.flagOf[e.Option] != "" {
		return advice.Errorf("%w: --%s: %w", e.Code, f.flagOf[e.Option], e.Err)
	}
	return err
}

// formatNames lists the metadata formats that pack can write.
func formatNames() (names []string) {
	for _, format := range sheet.Writable() {
		names = append(names, string(format))
	}
	return names
}
