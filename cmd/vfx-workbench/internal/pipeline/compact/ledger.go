package compact

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
)

// ledgerName is a hidden file in the output. It is apart from the manifests so that
// those are the same bytes wherever they are made.
const ledgerName = ".vfxatlas-shipped.json"

// ledger is what compact has written to a folder, by category. The folder gets
// published, so it holds only digests.
type ledger map[string]shipped

type shipped struct {
	Manifest string `json:"manifest"`
	Source   string `json:"source,omitempty"` // of the way from the output to the manifest that it was made from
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
	data, _ := json.MarshalIndent(l, "", "  ") // plain data always encodes
	return append(data, '\n')
}

// manifestDigest passes over spacing, which a checkout or a formatter may change.
func manifestDigest(data []byte) string {
	var tight bytes.Buffer
	_ = json.Compact(&tight, data) // what is not plain JSON is not as it was written
	return digest(tight.Bytes())
}

func sourceDigest(root, manifest string) string {
	paths, err := provenance.RelativePaths(root, []string{manifest})
	if err != nil {
		return ""
	}
	return digest([]byte(paths[0]))
}

func digest(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }
