//go:build !js

package loader

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestASnapshotKeepsItsFilesAndReadsOnlyWhatChanged(t *testing.T) {
	files := sample()
	for _, file := range files {
		file.ModTime = time.Unix(1e8, 0)
	}
	first := takeSnapshot(t.Context(), FS(files), manifestFile, newOptions(parseManifest, nil), nil)
	painted := repainted(smoke, 1)
	files[smokeFile].Data, files[smokeFile].ModTime = fixture.PNG(painted.Picture()), time.Unix(2e8, 0)
	second := takeSnapshot(t.Context(), FS(files), manifestFile, newOptions(parseManifest, nil), first)

	clear(files)
	assertHolds(t, mustLoad(t, first), spark, smoke)
	assertHolds(t, mustLoad(t, second), spark, painted)
	assert.False(t, second.equal(first))
	assert.Same(t, first.described, second.described)
	assert.Same(t, first.versions[sparkFile], second.versions[sparkFile])
}
