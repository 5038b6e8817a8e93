// Command dist makes a release archive of the workbench for GOOS and GOARCH, in
// build/dist, and lists the checksums of all that are there. Run it from the
// module's root, with the target in flags, since it is itself built for this
// machine.
package main

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/notices"
)

const (
	program = "./cmd/vfx-workbench"
	outDir  = "build/dist"
	// oldestMacOS is the oldest that Go 1.26 runs on. Unless told, clang asks for that of this machine.
	oldestMacOS = "12.0"
)

type target struct{ os, arch, compiler, version string }

func main() {
	log.SetFlags(0)
	var t target
	flag.StringVar(&t.os, "os", runtime.GOOS, "the target's GOOS")
	flag.StringVar(&t.arch, "arch", "", "the target's GOARCH (default: this machine's, or both for macOS)")
	flag.StringVar(&t.compiler, "cc", "", "the C compiler for the target, if not the default")
	flag.StringVar(&t.version, "version", "dev", "what --version prints")
	flag.Parse()
	for _, t := range t.each() {
		if err := t.release(); err != nil {
			log.Fatal("dist: ", err)
		}
	}
}

// each settles the architecture. Apple's compiler builds for both kinds of Mac on either.
func (t target) each() []target {
	if t.os == "darwin" && t.arch == "" {
		arm, intel := t, t
		arm.arch, intel.arch = "arm64", "amd64"
		return []target{arm, intel}
	}
	t.arch = cmp.Or(t.arch, runtime.GOARCH)
	return []target{t}
}

func (t target) release() error {
	scratch, err := os.MkdirTemp("", "dist")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	name := fmt.Sprintf("vfx-workbench-%s-%s-%s", strings.ReplaceAll(t.version, "/", "-"), t.os, t.arch)
	if err := t.fill(filepath.Join(scratch, name)); err != nil {
		return err
	}
	pack, file := tarGzip, filepath.Join(outDir, name+".tar.gz")
	if t.os == "windows" {
		pack, file = zipUp, filepath.Join(outDir, name+".zip")
	}
	data, err := pack(os.DirFS(scratch))
	if err != nil {
		return err
	}
	if err := errors.Join(os.MkdirAll(outDir, 0o777), os.WriteFile(file, data, 0o666)); err != nil {
		return err
	}
	fmt.Println(file)
	return writeChecksums()
}

// fill puts the program, its manual and the licences in dir.
func (t target) fill(dir string) error {
	if err := copyManual(dir); err != nil {
		return err
	}
	if _, err := goTool(nil, "run", program+"/internal/studio/web/prebuild"); err != nil {
		return err
	}
	binary, link := "vfx-workbench", "-s -w -X main.version="+t.version
	if t.os == "windows" {
		binary, link = binary+".exe", link+" -extldflags=-static" // so that it needs no MinGW DLL
	}
	if _, err := goTool(t.env(), "build", "-tags=release", "-trimpath", "-ldflags="+link, "-o", filepath.Join(dir, binary), program); err != nil {
		return err
	}
	licences, err := notices.Gather(func(args ...string) (string, error) { return goTool(t.env(), args...) }, program)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, notices.File), licences, 0o666)
}

func (t target) env() []string {
	env := []string{"GOOS=" + t.os, "GOARCH=" + t.arch, "CGO_ENABLED=1"}
	if t.compiler != "" {
		env = append(env, "CC="+t.compiler)
	}
	if t.os == "darwin" {
		// As flags, since Go's build cache does not notice MACOSX_DEPLOYMENT_TARGET. -O2 -g is the default.
		flags := "-O2 -g -mmacosx-version-min=" + oldestMacOS
		env = append(env, "CGO_CFLAGS="+flags, "CGO_LDFLAGS="+flags, "MACOSX_DEPLOYMENT_TARGET="+oldestMacOS)
	}
	return env
}

func goTool(env []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", strings.Join(args, " "), err)
	}
	return strings.TrimSpace(string(out)), nil
}

func writeChecksums() error {
	files, _ := filepath.Glob(filepath.Join(outDir, "vfx-workbench-*"))
	var sums []byte
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), filepath.Base(file))
	}
	return os.WriteFile(filepath.Join(outDir, "SHA256SUMS"), sums, 0o666)
}
