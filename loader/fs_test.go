package loader

import (
	"archive/zip"
	"bytes"
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestFolderAndZip(t *testing.T) {
	odd := fixture.Layer{ID: "fumée d'été 100%"}
	files := fixture.Atlas("fx", spark, odd)
	dir := os.DirFS(fixture.Write(t, t.TempDir(), files))
	assertHolds(t, mustLoad(t, FS(dir)), spark, odd)

	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	require.NoError(t, w.AddFS(dir))
	require.NoError(t, w.Close())
	r, err := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
	require.NoError(t, err)
	assertHolds(t, mustLoad(t, FS(r)), spark, odd)
}

func TestAMissingManifestIsNamed(t *testing.T) {
	root := t.TempDir()
	fixture.Write(t, filepath.Join(root, "assets", "vfx"), sample())
	err := refused(t, FS(os.DirFS(root)), nil, filepath.Join(root, manifestFile))
	assert.ErrorIs(t, err, ErrUnavailable)
	assert.ErrorIs(t, err, fs.ErrNotExist)
	_ = refused(t, FS(embed.FS{}), nil, manifestFile, "fs.Sub")
}

func TestAFileInAnotherCaseIsNamed(t *testing.T) {
	for name, other := range map[string]string{smokeFile: "fx/Smoke.PNG", sparkFile: "fx/SPARK.png", manifestFile: "FX.manifest.json"} {
		files := sampleWith(name, nil)
		files[other] = sample()[name]
		_ = refused(t, FS(files), nil, name, other+" differs only in letter case")
	}
	files := fixture.Atlas("Fx", spark)
	files[manifestFile] = files["Fx.manifest.json"]
	_ = refused(t, FS(files), nil, "Fx/spark.png differs only in letter case")
}
