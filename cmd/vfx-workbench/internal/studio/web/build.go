package web

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/notices"
)

const (
	module  = "github.com/vfxatlas/vfxatlas"
	thisDir = "cmd/vfx-workbench/internal/studio/web"
	// glue is Go's own loader for its WebAssembly, and must match its version.
	glue = "wasm_exec.js"
)

var errCannotBuild = errors.New("that cannot be done here")

// programs maps each WebAssembly file of the site to its folder below this one.
var programs = map[string]string{"workbench.wasm": "canvas", "pack/editor.wasm": "editor/worker"}

// Build compiles the site's WebAssembly into dir, with the licences that go with
// it. The go command leaves alone whatever is up to date there.
func Build(ctx context.Context, dir string) error {
	if _, err := exec.LookPath("go"); err != nil {
		return advice.Errorf("%w, since there is no go command on the PATH", errCannotBuild)
	}
	source, err := findSource(ctx)
	if err != nil {
		return err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	change, err := store.Begin(ctx, dir, store.Guard{}) // two servers may start at once
	if err != nil {
		return err
	}
	defer change.Close()
	var packages []string
	for file, folder := range programs {
		pkg := "./" + thisDir + "/" + folder
		if _, err := goTool(ctx, source, "build", "-buildvcs=false", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(dir, file), pkg); err != nil {
			return err
		}
		packages = append(packages, pkg)
	}
	licences, err := notices.Gather(func(args ...string) (string, error) { return goTool(ctx, source, args...) }, packages...)
	if err == nil {
		err = change.Write(notices.File, licences, store.Own)
	}
	if err != nil {
		return err
	}
	root, err := goTool(ctx, source, "env", "GOROOT")
	if err != nil {
		return err
	}
	script, err := os.ReadFile(filepath.Join(root, "lib", "wasm", glue))
	if err == nil {
		err = change.Write(glue, script, store.Own) // last, so that it marks a finished build
	}
	if err == nil {
		_, err = change.Commit(ctx)
	}
	return err
}

func goTool(ctx context.Context, dir string, args ...string) (string, error) {
	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &complaint
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=")
	out, err := cmd.Output()
	if err != nil {
		return "", advice.Errorf("go %s: %w: %s", args[0], errors.Join(ctx.Err(), err), strings.TrimSpace(complaint.String()))
	}
	return strings.TrimSpace(string(out)), nil
}

// findSource returns the folder of the module that this program was built from.
func findSource(ctx context.Context) (string, error) {
	_, file, _, _ := runtime.Caller(0)
	root := strings.TrimSuffix(file, thisDir+"/build.go")
	if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil && filepath.IsAbs(root) {
		return root, nil
	}
	// Built with -trimpath: the clone that we are in, or else the module cache.
	queries := []string{module}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		queries = append(queries, module+"@"+info.Main.Version)
	}
	for _, query := range queries {
		if dir, err := goTool(ctx, "", "list", "-m", "-f", "{{.Dir}}", query); err == nil && dir != "" {
			return dir, nil
		}
	}
	return "", advice.Errorf("%w, since the source that this program was built from is gone", errCannotBuild)
}
