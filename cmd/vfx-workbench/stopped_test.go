package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

// view is what a reader makes of an output folder: each frame of each clip, or why it cannot have them.
func view(t *testing.T, dir string) (frames map[string]string, err error) {
	entries, err := catalog.Find(t.Context(), dir)
	if err != nil {
		return nil, err
	}
	frames = map[string]string{}
	for _, entry := range entries {
		atlas, err := entry.Load(t.Context())
		if err != nil {
			return nil, err
		}
		for _, clip := range frame.Clips([]*loader.Atlas{atlas}) {
			sum := sha256.New()
			for i, f := range clip.Frames {
				fmt.Fprint(sum, clip.Width, clip.FPS, clip.Upright(f))
				if clip.Motion != nil {
					fmt.Fprint(sum, clip.Motion.Range, clip.Vectors(clip.Motion.Fields[i]))
				}
			}
			frames[clip.Name()] = fmt.Sprintf("%.4x", sum.Sum(nil))
		}
	}
	return frames, nil
}

// exportBall writes nine frames of a ball that moves at a speed.
func exportBall(t *testing.T, dir string, speed int) {
	for i := range 9 {
		box := image.Rect(4, 20, 20, 36).Add(image.Pt(speed*i, 0))
		fixture.Write(t, dir, fstest.MapFS{fmt.Sprint(i, ".png"): {Data: fixture.PNG(fixture.Box(64, 64, box, color.NRGBA{250, byte(40 * speed), 9, 255}))}})
	}
}

func mustRun(t *testing.T, lines ...string) {
	t.Helper()
	for _, line := range lines {
		got := execute(t.Context(), strings.Fields(line)...)
		require.Zero(t, got.status, "%s: %s", line, got.stderr)
	}
}

// At each step of a command, the project is copied as a kill would leave it, and a reader loads the output.
func TestEveryWritingCommandCanBeStoppedAtEachStep(t *testing.T) {
	corpus.Long(t)
	t.Setenv("SOURCE_DATE_EPOCH", "1")
	const a, b = " --category fx --id a -o vfx", " --category fx --id b -o vfx"
	for _, c := range []struct{ out, earlier, command string }{
		{"vfx", "", "bake --tile 48 --grid 4x4" + a},
		{"vfx", "", "bake --motion=false" + a},
		{"vfx", "", "bake --motion" + b},
		{"vfx", "", "bake art/b --category new --id c -o vfx"},
		{"vfx", "", "bake --all vfx"},
		{"vfx", "", "bake --remove" + a},
		{"hand", "unpack vfx -o frames", "bake art/a --tile 48 --grid 4x4 --category fx --id a --force -o hand"},
		{"out", "compact vfx -o out", "compact vfx --max-size 64 --codec bc3 -o out"},
		{"out", "pack art/a -o out", "pack art/b --max-size 48 -o out"},
		{"out", "unpack art/a -o out", "unpack art/a --force -o out"},
		{"out/a.png", "render art/a -o out/a.png", "render art/a --frame 3 -o out/a.png"},
	} {
		t.Run(c.command, func(t *testing.T) {
			if strings.HasPrefix(c.command, "render") {
				needHeadlessGL(t)
			}
			t.Chdir(t.TempDir())
			fixture.Write(t, "hand", fixture.Atlas("fx", fixture.Layer{ID: "a", Tile: 64, Cols: 3, Rows: 3}))
			exportBall(t, "art/a", 1)
			exportBall(t, "art/b", 2)
			mustRun(t, "bake art/a --motion"+a, "bake art/b"+b, cmp.Or(c.earlier, "info vfx"))
			exportBall(t, "art/a", 3)
			exportBall(t, "art/b", 4)
			if strings.HasPrefix(c.command, "compact") {
				mustRun(t, "bake --all vfx")
			}
			old, err := view(t, c.out)
			require.NoError(t, err)

			var kills []string
			var seen []map[string]string
			ctx := store.Observe(t.Context(), func() {
				kills = append(kills, t.TempDir())
				require.NoError(t, os.CopyFS(kills[len(kills)-1], os.DirFS(".")))
				frames, err := view(t, c.out)
				if err != nil {
					assert.Regexp(t, "from another bake|does not exist|no such file|was killed", err.Error())
				} else {
					seen = append(seen, frames)
				}
			})
			require.Zero(t, execute(ctx, strings.Fields(c.command)...).status)
			now, err := view(t, c.out)
			require.NoError(t, err)
			require.NotEqual(t, old, now)
			require.Greater(t, len(kills), 3)
			for _, frames := range seen {
				assert.Contains(t, []map[string]string{old, now}, frames)
			}

			whole := filesIn(t, ".")
			for step, dir := range kills {
				t.Chdir(dir)
				got := execute(t.Context(), strings.Fields(c.command)...)
				if got.status != 0 {
					assert.Contains(t, got.stderr, `has no layer "a"`, "only a removal that was done may fail")
				}
				assert.True(t, reflect.DeepEqual(whole, filesIn(t, ".")), "run again after step %d, it must leave the same files", step)
			}
		})
	}
}

func TestLoadingDuringRebakesNeverMixesTwo(t *testing.T) {
	corpus.Long(t)
	t.Chdir(t.TempDir())
	exportBall(t, "slow", 1)
	exportBall(t, "fast", 3)
	bakes := []string{"bake slow --motion --tile 64 --grid 3x3 --category fx --id a -o vfx", "bake fast --motion --tile 48 --grid 4x4 --category fx --id a -o vfx"}
	var whole []map[string]string
	for _, line := range bakes {
		mustRun(t, line)
		frames, _ := view(t, "vfx")
		whole = append(whole, frames)
	}
	ctx, stop := context.WithCancel(t.Context())
	var reader sync.WaitGroup
	reader.Go(func() {
		for ctx.Err() == nil {
			if frames, err := view(t, "vfx"); err == nil {
				assert.Contains(t, whole, frames)
			}
		}
	})
	mustRun(t, slices.Repeat(bakes, 8)...)
	stop()
	reader.Wait()
}
