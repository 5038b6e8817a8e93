//go:build cgo && linux

package docs

import (
	"flag"
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/xtest"
)

var keep = flag.String("keep", "", "copy the tutorial's finished project to this new `folder`")

// startGame is the tutorial's last command. It runs until the player quits, so the test plays it.
const startGame = "./mygame"

// step is a command of the tutorial.
type step struct {
	command string
	prints  string // empty where the page shows no output
}

// tutorialSteps returns all that the reader types, in order. Saving the program is a step too.
func tutorialSteps(text string) (steps []step) {
	for _, match := range fence.FindAllStringSubmatch(text, -1) {
		language, block := match[1], match[2]
		switch language {
		case "go":
			steps = append(steps, step{command: "cat >main.go <<'END'\n" + block + "END"})
		case "sh":
			for line := range strings.Lines(block) {
				steps = append(steps, step{command: strings.TrimSpace(line)})
			}
		case "console":
			for _, typed := range strings.Split("\n"+block, "\n$ ")[1:] {
				command, prints, _ := strings.Cut(typed, "\n")
				steps = append(steps, step{command, prints})
			}
		}
	}
	return steps
}

func TestTutorial(t *testing.T) {
	steps := tutorialSteps(pages(t)[tutorial])
	require.Equal(t, startGame, steps[len(steps)-1].command)
	steps = steps[:len(steps)-1]

	home, display := t.TempDir(), xtest.Start(t, 640, 360)
	for i, printed := range typeIn(t, steps, append(display.Env(), newUser(t, home)...)) {
		if shown := steps[i].prints; shown != "" {
			assert.True(t, sameOutput(shown, printed), "%s\nThe page shows:\n%s\nIt printed:\n%s", steps[i].command, shown, printed)
		}
	}
	project := filepath.Join(home, "mygame")
	if *keep != "" {
		require.NoError(t, os.CopyFS(*keep, os.DirFS(project)))
	}
	playGame(t, display, project)
}

// newUser is the environment of someone with an empty home folder, who shares our Go settings and caches.
func newUser(t *testing.T, home string) []string {
	config, err := os.UserConfigDir()
	require.NoError(t, err)
	return []string{
		"HOME=" + home, "GOPATH=" + filepath.Join(home, "go"), "GOBIN=" + filepath.Join(home, "go", "bin"),
		"XDG_CONFIG_HOME=" + config, "GOCACHE=" + goEnv(t, "GOCACHE"), "GOMODCACHE=" + goEnv(t, "GOMODCACHE"),
		"GOFLAGS=-buildvcs=false " + goEnv(t, "GOFLAGS"),
		"GOSUMDB=off", // the modules in the cache were checked against our go.sum, so no network is needed
	}
}

// typeIn runs the steps in one shell, which starts in the clone, and returns what each printed.
func typeIn(t *testing.T, steps []step, env []string) []string {
	const done = "--- done\n"
	script := "set -e\n"
	for _, s := range steps {
		script += fmt.Sprintf("%s\nprintf %%s '%s'\n", s.command, done)
	}
	shell := exec.CommandContext(t.Context(), "sh", "-c", script)
	shell.Dir, shell.Env = "../..", env
	out, err := shell.CombinedOutput()
	printed := strings.Split(string(out), done)
	if finished := len(printed) - 1; err != nil {
		t.Fatalf("%s: %v\n%s", steps[finished].command, err, printed[finished])
	}
	return printed[:len(steps)]
}

// sameOutput lets a decimal be 3% off, since another kind of processor rounds the encoders' sums differently.
func sameOutput(shown, printed string) bool {
	decimal := regexp.MustCompile(`\d+\.\d+`)
	words := func(text string) string {
		return strings.Join(strings.Fields(decimal.ReplaceAllString(text, "#")), " ")
	}
	if words(shown) != words(printed) {
		return false
	}
	numbers := decimal.FindAllString(printed, -1)
	for i, number := range decimal.FindAllString(shown, -1) {
		want, _ := strconv.ParseFloat(number, 64)
		got, _ := strconv.ParseFloat(numbers[i], 64)
		if math.Abs(got-want) > 0.03*want {
			return false
		}
	}
	return true
}

func playGame(t *testing.T, display *xtest.Display, project string) {
	grey := func(r, b int) bool { return r > 60 && max(r-b, b-r) < 16 } // the backdrop is blue
	fiery := func(r, b int) bool { return r > 200 && b < 120 }
	column, clicked := image.Rect(260, 100, 380, 320), image.Rect(40, 40, 160, 160)

	// Mesa's software renderer draws BC3 many times as fast as BC7.
	t.Setenv("MESA_EXTENSION_OVERRIDE", "-GL_ARB_texture_compression_bptc")
	game := display.Run("env", "-C", project, startGame)
	screen := display.Await(game, "the smoke", func(screen *image.RGBA) bool { return count(screen, column, grey) > 5000 })
	assert.Zero(t, count(screen, screen.Rect, fiery))
	backdrop := screen.RGBAAt(100, 100)

	display.Do("search", "--name", "My game", "windowfocus", "--sync")
	display.Do("keydown", "space", "mousemove", "100", "100")
	display.Await(game, "fire at the pointer", func(screen *image.RGBA) bool {
		display.Do("click", "1") // again and again, since a busy machine could miss one explosion
		return count(screen, clicked, fiery) > 1000
	})
	display.Do("keyup", "space")
	display.Await(game, "the backdrop after the explosions", func(screen *image.RGBA) bool {
		return count(screen, clicked, func(r, b int) bool { return r != int(backdrop.R) || b != int(backdrop.B) }) == 0
	})

	display.Do("keydown", "Escape")
	assert.Zero(t, game.Wait(), game.Output())
}

// count returns how many pixels of an area match, by their red and blue.
func count(screen *image.RGBA, area image.Rectangle, matches func(r, b int) bool) (n int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := screen.RGBAAt(x, y); matches(int(c.R), int(c.B)) {
				n++
			}
		}
	}
	return n
}
