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
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/bench/internal/inbrowser"
	"github.com/vfxatlas/vfxatlas/bench/internal/offscreen"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/loader"
)

func main() {
	harness.AsChild(startOnDesktop)
	inbrowser.Main("start", flag.Int("runs", 5, "how many times each row is run"), compare)
}

func startOnDesktop(root string) (times, error) {
	gl, _, release := offscreen.Open(side, side)
	defer release()
	return start(gpu.Current(), loader.FS(os.DirFS(root)), gl.Finish)
}

func compare(t *testing.T, rig harness.Rig, site string) {
	t.Setenv("MESA_SHADER_CACHE_DISABLE", "true")
	baked, shipped := filepath.Join(rig.Art.Dir, "atlases"), rig.Dir
	rig.Command("compact", baked, "--codec", "bc7", "--quality", "35", "-o", shipped)

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "median ms of %d runs\t%s\tall\t\n", rig.Runs, strings.Join(stages[:], "\t"))
	rows(table, rig.Runs, "desktop", baked, shipped, func(root string) times { return harness.InChild[times](root) })
	rows(table, rig.Runs, "browser", baked, shipped, func(root string) (took times) {
		t.Run("browser", func(t *testing.T) {
			output := gltest.RunInBrowser(t, gltest.Program{
				Site: site, Routes: map[string]http.Handler{"/atlas/": http.StripPrefix("/atlas", http.FileServer(http.Dir(root)))},
				Expected: func(m chromedp.ConsoleMessage) bool { return strings.Contains(fmt.Sprint(m), "ReadPixels") },
			})
			require.NoError(t, json.Unmarshal([]byte(output), &took))
		})
		return took
	})
	require.NoError(t, table.Flush())
}

// rows prints one for each form. The two take turns.
func rows(table *tabwriter.Writer, runs int, where, baked, shipped string, run func(root string) times) {
	var laps [2][len(stages) + 1][]time.Duration // the last is the sum
	for range runs {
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
