//go:build linux

package limits

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

const manifestName = "fx.manifest.json"

// layers returns n layers of that tile size and grid.
func layers(n, tile, across int) (all []fixture.Layer) {
	for i := range n {
		all = append(all, fixture.Layer{ID: fmt.Sprint("l", i), Tile: tile, Cols: across, Rows: across})
	}
	return all
}

// filled repeats item until the text is just within the limit for metadata.
func filled(start, item, end string) []byte {
	return []byte(start + strings.Repeat(item, (16<<20-len(start)-len(end))/len(item)) + end)
}

func TestManifestPastEachLimit(t *testing.T) {
	gap := []fixture.Layer{{ID: "a", Tile: 1024, Fields: map[string]any{"layerIndex": 2000}}}
	for want, data := range map[string][]byte{
		"limit of 16 MiB":        append(filled("{", " ", ""), "}"...),
		"more than 64 deep":      filled(`{"category": "fx", "layers": `, "[", ""),
		"limit of 2048":          fixture.Manifest("fx", layers(2049, 1, 1)...),
		"limit of 65536":         fixture.Manifest("fx", layers(2048, 1, 256)...),
		"limit of 16384 px":      fixture.Manifest("fx", layers(1, largestSide+1, 1)...),
		"pixels, over the limit": fixture.Manifest("fx", layers(3, largestSide, 1)...),
		"texture array would be": fixture.Manifest("fx", gap...),
	} {
		t.Run(want, func(t *testing.T) { refused(t, save(t, manifestName, data), want, atlasCommands...) })
	}
}

func TestBakeIntoAManifestPastTheLimit(t *testing.T) {
	manifest := save(t, manifestName, []byte("{"))
	require.NoError(t, os.Truncate(manifest, 2<<30))
	frame := save(t, "a.png", fixture.PNG(fixture.Noise(4, 4, 1)))
	refused(t, frame, manifestName+".*at most 16 MiB", []string{"bake", "--category", "fx", "--id", "a", "--grid", "1x1", "-o", filepath.Dir(manifest)})
}

// Short items make the most of them, and so the most memory for a careless parser.
func TestMetadataFullOfItems(t *testing.T) {
	for name, data := range map[string][]byte{
		manifestName:   filled(`{"category": "fx", "format": "png-grid", "layers": [`, "{},", "{}]}"),
		"times.json":   filled(`{"category": "fx", "layers": [{"frameCount": 8000000, "durations": [`+strings.Repeat("0,", 8e6-1)+"0]}]", " ", "}"),
		"anchors.json": filled(`{"category": "fx", "layers": [{"anchors": {`, `"":0,`, `"":0}}]}`),
		"crowd.json":   filled(`{"category": "fx", "layers": [{`, `"":0,`, `"":0}]}`),
		"frames.json":  filled(`{"frames": [`, `{"frame":{"x":0,"y":0,"w":1,"h":1}},`, "{}]}"),
		"fields.json":  filled(`{"frames": [{`, `"":0,`, `"":0}]}`),
		"links.json":   filled(`{"frames": [], "meta": {"related_multi_packs": [`, `"a",`, `"a"]}}`),
		"lists.json":   filled(`{"frames": [], "animations": {"a": [`, `"",`, `""]}}`),
		"nodes.xml":    filled("<TextureAtlas>", "<a/>", "</TextureAtlas>"),
		"fields.xml":   filled("<TextureAtlas><SubTexture", ` a=""`, "/></TextureAtlas>"),
		"cells.csv":    filled("name,file,x,y,width,height", ",", "\n"),
		"rows.csv":     filled("", "a\n", ""),
		"lines.atlas":  filled("p.png\na\nbounds:0,0,1,1\n", "\n", "b\nb"),
		"keys.atlas":   filled("p.png\na\nxy:0,0\n", "k:1\n", ""),
	} {
		t.Run(name, func(t *testing.T) { refused(t, save(t, name, data), name, atlasCommands[0]) })
	}
}

func TestSizesJustWithinTheLimitsOverTinyFiles(t *testing.T) {
	for _, all := range [][]fixture.Layer{layers(2, largestSide, 1), layers(2048, 512, 1)} {
		for want, image := range map[string][]byte{"cut short": claimingPNG(all[0].Tile), "is 4x4": claimingPNG(4)} {
			manifest := save(t, manifestName, fixture.Manifest("fx", all...))
			dir := filepath.Join(filepath.Dir(manifest), "fx")
			require.NoError(t, os.Mkdir(dir, 0o777))
			for _, layer := range all {
				require.NoError(t, os.WriteFile(filepath.Join(dir, layer.ID+".png"), image, 0o666))
			}
			refused(t, manifest, want, atlasCommands...)
		}
	}
}

func TestSmallZIPOfHugeFiles(t *testing.T) {
	image := append(claimingPNG(4), make([]byte, 257<<20)...)
	for _, files := range []fstest.MapFS{
		{manifestName: {Data: bytes.Repeat([]byte{' '}, len(image))}},
		{manifestName: {Data: fixture.Manifest("fx", layers(1, 4, 1)...)}, "fx/l0.png": {Data: image}},
	} {
		files["notes.txt"] = &fstest.MapFile{}
		var data bytes.Buffer
		archive := zip.NewWriter(&data)
		require.NoError(t, errors.Join(archive.AddFS(files), archive.Close()))
		refused(t, save(t, "fx.zip", data.Bytes()), "larger than the limit", atlasCommands...)
	}
}
