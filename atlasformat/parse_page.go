package atlasformat

import (
	"fmt"
	"slices"
	"strings"
)

// blockPageStep is what the sides of a compressed page are multiples of. WebGL2
// takes only whole blocks on every level, and there are four reduced ones.
const blockPageStep = 64

func (p *parser) readPage(_ int, f fields) {
	page := readPageImage(f)
	if p.manifest.sourceVersion >= 2 {
		files, _ := f.nested("codecs")
		for _, codec := range codecs { // any other is a later release's, and the PNG serves
			page.Codecs.Set(codec, files.filePath(string(codec), optional))
		}
		for item := range files.list("srgbOnly", optional).Items() {
			name, isText := item.Text()
			if !isText {
				files.wrong("srgbOnly", item, `a list of codecs, such as ["bc3"]`)
			}
			codec, m := Codec(strings.ToLower(name)), &p.manifest
			if slices.Contains(codecs, codec) && !slices.Contains(m.SRGBOnly, codec) {
				m.SRGBOnly = append(m.SRGBOnly, codec)
			}
		}
	}
	if page.Codecs != (CodecFiles{}) && (page.Width%blockPageStep != 0 || page.Height%blockPageStep != 0) {
		f.problem("codecs", "needs a page whose sides are multiples of %d, not %dx%d; compact the atlas again", blockPageStep, page.Width, page.Height)
	}
	p.manifest.Pages = append(p.manifest.Pages, page)
}

func readPageImage(f fields) Page {
	return Page{File: f.filePath("file", required), Width: f.whole("width", required, 1), Height: f.whole("height", required, 1)}
}

func (f fields) filePath(name string, n need) string {
	stated := f.text(name, n)
	file := strings.TrimPrefix(stated, "./")
	if stated != "" && !validPath(file) {
		f.problem(name, "is %.80q; it must be a path below the manifest's folder, with forward slashes and no \"..\"", stated)
	}
	return file
}

// checkCodecs requires a codec of every page or of none, since an array has one format.
func (p *parser) checkCodecs(root fields) {
	for _, codec := range p.manifest.Codecs() {
		if i := slices.IndexFunc(p.manifest.Pages, func(page Page) bool { return page.Codecs.File(codec) == "" }); i >= 0 {
			root.problem(fmt.Sprintf("pages[%d].codecs", i), "has no %q, though another page does; list it for every page or for none", codec)
		}
	}
}
