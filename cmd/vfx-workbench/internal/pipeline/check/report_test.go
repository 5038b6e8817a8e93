package check

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPrintKeepsNamesHarmless(t *testing.T) {
	report := Report{dir: "vfx", clips: 2, Findings: []Finding{
		{"cut-off", Warning, "a.png", "a", new(0), "it is cut", nil},
		{"load", Error, "b\x1b.png", "", nil, "two\nlines", nil},
	}}
	var text strings.Builder
	require.NoError(t, report.Print(&text))
	assert.Equal(t, fmt.Sprintf(`%s: warning: a, frame 0: it is cut [cut-off]
%q: error: "two\nlines" [load]
Checked 2 clips: 1 error and 1 warning
`, filepath.Join("vfx", "a.png"), filepath.Join("vfx", "b\x1b.png")), text.String())
}

func TestNoAtlasLeavesAnAddressOut(t *testing.T) {
	assert.Equal(t, "vfx", NoAtlas("vfx", os.ErrNotExist.Error()).Findings[0].File)
	assert.Empty(t, NoAtlas("https://host/?signature=1", os.ErrNotExist.Error()).Findings[0].File)
}
