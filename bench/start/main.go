//go:build !js

// Command start times a game's start, from files to its first frame, on the desktop and in Chromium:
//
//	go run ./bench/start
//
// It sets four atlases as they ship, in BC7 at 35 dB, against the same as they are baked.
// Each time is taken in a fresh process or a fresh browser, with no cache of shaders.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/bench/internal/offscreen"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/loader"
)

var runs = flag.Int("runs", 5, "how many times each row is run")

func main() {
	child := flag.String("child", "", "internal: start from this root")
	testing.Init()
	flag.Parse()
	if *child != "" {
		if err := runChild(*child); err != nil {
			log.Fatal(err)
		}
		return
	}
	// The browser is driven by test helpers, which need a test to report to.
	all := func(_, _ string) (bool, error) { return true, nil }
	testing.Main(all, []testing.InternalTest{{Name: "start", F: compare}}, nil, nil)
}

func runChild(request string) error {
	var root string
	if err := json.Unmarshal([]byte(request), &root); err != nil {
		return err
	}
	gl, _, release, err := offscreen.Open(side, side)
	if err != nil {
		return err
	}
	defer release()
	took, err := start(gpu.Current(), loader.FS(os.DirFS(root)), gl.Finish)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(took)
}

func compare(t *testing.T) {
	t.Setenv("VFXATLAS_NO_SKIP", "1")
	t.Setenv("MESA_SHADER_CACHE_DISABLE", "true")
	art, err := benchart.Find()
	require.NoError(t, err)
	shipped, tool, err := harness.Workspace()
	require.NoError(t, err)
	defer os.RemoveAll(shipped)
	baked := filepath.Join(art.Dir, "atlases")
	out, err := exec.Command(tool, "compact", baked, "--codec", "bc7", "--quality", "35", "-o", shipped).CombinedOutput()
	require.NoError(t, err, "%s", out)
	module, err := corpus.ModuleRoot()
	require.NoError(t, err)
	site := gltest.BuildWasm(t, filepath.Join(module, "bench", "start"), "build")

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "median ms of %d runs\t%s\tall\t\n", *runs, strings.Join(stages[:], "\t"))
	rows(table, "desktop", baked, shipped, func(root string) (took times) {
		require.NoError(t, harness.InChild(root, &took))
		return took
	})
	rows(table, "browser", baked, shipped, func(root string) (took times) {
		t.Run("browser", func(t *testing.T) {
			said := gltest.RunInBrowser(t, gltest.Program{
				Site: site, Routes: map[string]http.Handler{"/atlas/": http.StripPrefix("/atlas", http.FileServer(http.Dir(root)))},
				Expected: func(m chromedp.ConsoleMessage) bool { return strings.Contains(fmt.Sprint(m), "ReadPixels") },
			})
			require.NoError(t, json.Unmarshal([]byte(said), &took))
		})
		return took
	})
	require.NoError(t, table.Flush())
}

// rows prints one for each form. The two take turns.
func rows(table *tabwriter.Writer, where, baked, shipped string, run func(root string) times) {
	var laps [2][len(stages) + 1][]time.Duration // the last is the sum
	for range max(*runs, 1) {
		for form, root := range []string{baked, shipped} {
			var sum time.Duration
			for stage, took := range run(root) {
				laps[form][stage], sum = append(laps[form][stage], took), sum+took
			}
			laps[form][len(stages)] = append(laps[form][len(stages)], sum)
		}
	}
	for form, name := range []string{"baked", "shipped"} {
		fmt.Fprintf(table, "%s, %s\t", where, name)
		for _, stage := range laps[form] {
			fmt.Fprintf(table, "%.1f\t", 1000*harness.Median(stage).Seconds())
		}
		fmt.Fprintln(table)
	}
}
