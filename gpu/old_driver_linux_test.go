//go:build cgo

package gpu

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
)

// Mesa hands out every function whatever its version, as Windows drivers do not. So
// the tests run again behind a loader that has none past 3.3.
func TestADriverThatStopsAt33(t *testing.T) {
	corpus.Long(t)
	bindings, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/go-gl/gl").Output()
	require.NoError(t, err)
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(bindings)), "v3.3-core", "gl", "package.go"))
	require.NoError(t, err)
	var core strings.Builder
	for _, required := range regexp.MustCompile(`errors.New\("(gl\w+)"\)`).FindAllSubmatch(source, -1) {
		fmt.Fprintf(&core, "%q,\n", required[1])
	}
	require.NotContains(t, core.String(), "glBlendFuncSeparatei")

	for extensions, more := range map[string]string{"-GL_ARB_draw_buffers_blend": "", "": `"glBlendFuncSeparateiARB", "glBlendEquationSeparateiARB",`} {
		shim := filepath.Join(t.TempDir(), "shim.so")
		compile := exec.Command("cc", "-shared", "-fPIC", "-o", shim, "-x", "c", "-", "-ldl")
		compile.Stdin = strings.NewReader(`#define _GNU_SOURCE
			#include <dlfcn.h>
			#include <string.h>
			static const char *known[] = {` + core.String() + more + `0};
			void *glXGetProcAddress(const char *name) {
				for (const char **k = known; *k; k++)
					if (!strcmp(*k, name)) return ((void *(*)(const char *))dlsym(RTLD_NEXT, "glXGetProcAddress"))(name);
				return 0;
			}`)
		out, err := compile.CombinedOutput()
		require.NoError(t, err, "%s", out)

		again := exec.Command(os.Args[0], "-test.v", "-test.run", "^Test(DesktopState|EffectsShare|UniformsOf|EveryCodecDraws)")
		again.Env = append(os.Environ(), "LD_PRELOAD="+shim, "MESA_GL_VERSION_OVERRIDE=3.3FC", "MESA_GLSL_VERSION_OVERRIDE=330", "MESA_EXTENSION_OVERRIDE="+extensions)
		out, err = again.CombinedOutput()
		require.NoError(t, err, "%s", out)
		if strings.Contains(string(out), "--- SKIP") {
			t.Skipf("%s", out)
		}
		require.Equal(t, 4, strings.Count(string(out), "\n--- PASS"), "%s", out)
	}
}

// On macOS glGetString crashes without a context. This plays that system with a library of two functions.
func TestCurrentAsksCGLFirst(t *testing.T) {
	if os.Getenv("PLAYS_MACOS") != "" {
		require.ErrorContains(t, Current().check(), "no OpenGL context is current")
		return
	}
	shim := filepath.Join(t.TempDir(), "shim.so")
	compile := exec.Command("cc", "-shared", "-fPIC", "-o", shim, "-x", "c", "-")
	compile.Stdin = strings.NewReader(`#include <stdlib.h>
		void *CGLGetCurrentContext(void) { return 0; }
		void *glXGetProcAddress(const char *name) { return abort; }`)
	out, err := compile.CombinedOutput()
	require.NoError(t, err, "%s", out)
	again := exec.Command(os.Args[0], "-test.run", "^TestCurrentAsksCGLFirst$")
	again.Env = append(os.Environ(), "LD_PRELOAD="+shim, "PLAYS_MACOS=1")
	out, err = again.CombinedOutput()
	require.NoError(t, err, "%s", out)
}
