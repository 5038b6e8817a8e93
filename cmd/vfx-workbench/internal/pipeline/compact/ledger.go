package compact

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
)

// ledgerName is a hidden file in the output. It is apart from the manifests so that
// those are the same bytes wherever they are made.
const ledgerName = ".vfxatlas-shipped.json"

// ledger is what compact has written to a folder, by category. The folder gets
// published, so it names no source.
type ledger map[string]shipped

type shipped struct {
	Manifest string `json:"manifest"`
	Source   string `json:"source,omitempty"` // of the way from the output to the manifest that it was made from
	// Pixels is that of each PNG page, which tells a retouched one from one that was optimised.
	Pixels map[string]string `json:"pixels,omitempty"`

	// The rest spares the next run its work.
	Input  string             `json:"input,omitempty"` // of all that the files depend on
	Result Result             `json:"result,omitzero"`
	Search map[string]float64 `json:"search,omitempty"`
}

// edition is part of every digest of an input. Raise it whenever the same input would give other files or figures.
const edition = 3

// memo is the figures of a search, by a digest of what each depends on. It keeps only those that this
// run asks for, so that the ledger does not depend on the runs before.
type memo struct{ earlier, used map[string]float64 }

func (m *memo) recall(key string, compute func() (float64, error)) (value float64, err error) {
	value, known := m.used[key]
	if !known {
		value, known = m.earlier[key]
	}
	if !known {
		value, err = compute()
	}
	if err == nil {
		m.used[key] = value
	}
	return value, err
}

// readLedger takes one that is missing or damaged for empty. The pages' names then decide.
func readLedger(root string) ledger {
	var read ledger
	data, _ := guarded.Metadata.File(filepath.Join(root, ledgerName))
	if json.Unmarshal(data, &read) != nil || read == nil {
		return ledger{}
	}
	return read
}

func (l ledger) marshal() []byte {
	data, _ := json.Marshal(l) // plain data always encodes
	return append(data, '\n')
}

// manifestDigest passes over spacing, which a checkout or a formatter may change.
func manifestDigest(data []byte) string {
	var tight bytes.Buffer
	_ = json.Compact(&tight, data) // what is not plain JSON is not as it was written
	return digest(tight.String())
}

func sourceDigest(root, manifest string) string {
	paths, err := provenance.RelativePaths(root, []string{manifest})
	if err != nil {
		return ""
	}
	return digest(paths[0])
}

func digest(values ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendln(nil, values...)))
}

// clipDigest sums up what a clip's frames show, and how they are stored and drawn.
func clipDigest(c frame.Clip) string {
	sum := sha256.New()
	fmt.Fprintln(sum, c.Width, c.Height, c.TexelSize, c.TexelOrigin, c.Alpha, c.Blend, c.Filter)
	for _, f := range c.Frames {
		fmt.Fprintln(sum, f.Placed(), provenance.PixelDigest(c.Upright(f).Image))
	}
	for i := 0; c.Motion != nil && i < len(c.Motion.Fields); i++ {
		vectors := c.Vectors(c.Motion.Fields[i])
		fmt.Fprintln(sum, vectors.Rect(), provenance.PixelDigest(vectors.Image))
	}
	return fmt.Sprintf("%.16x", sum.Sum(nil))
}
