//go:build cgo && linux

package docs

import (
	"bufio"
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

	"github.com/vfxatlas/vfxatlas/internal/testsupport/desk"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/xtest"
)

var keep = flag.String("keep", "", "copy the tutorial's finished project to this new `folder`")

// These two commands open a window, which the test then works as the page says.
const (
	startWorkbench = "vfx-workbench assets/vfx"
	startGame      = "./mygame"
)

// step is a command of the tutorial.
type step struct {
	command string
	prints  string // empty where the page shows no output
}

// tutorialSteps returns all that the reader types, in order. Saving a program is a step too.
func tutorialSteps(text string) (steps []step) {
	files := regexp.MustCompile("Save this as `(.*?)`").FindAllStringSubmatch(text, -1)
	for _, match := range fence.FindAllStringSubmatch(text, -1) {
		language, block := match[1], match[2]
		switch language {
		case "go":
			file := files[0][1]
			files = files[1:]
			steps = append(steps, step{command: fmt.Sprintf("mkdir -p %s && cat >%s <<'END'\n%sEND", filepath.Dir(file), file, block)})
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
	page, home, games := pages(t)[tutorial], t.TempDir(), 0
	project, typeIn := filepath.Join(home, "mygame"), startShell(t, newUser(t, home))
	for _, s := range tutorialSteps(page) {
		switch s.command {
		case startWorkbench:
			makeEffects(t, filepath.Join(home, "go/bin/vfx-workbench"), filepath.Join(project, "assets/vfx"), page)
		case startGame:
			playGame(t, project)
			games++
		default:
			if printed := typeIn(s.command); s.prints != "" {
				assert.True(t, sameOutput(s.prints, printed), "%s\nThe page shows:\n%s\nIt printed:\n%s", s.command, s.prints, printed)
			}
		}
	}
	assert.Equal(t, 2, games)
	if *keep != "" {
		require.NoError(t, os.CopyFS(*keep, os.DirFS(project)))
	}
}

// makeEffects fills in the page's table of fields, and must get the file that the page shows.
func makeEffects(t *testing.T, workbench, folder, page string) {
	d := desk.SitAt(t, workbench, 1, folder)
	d.Keys("space")
	for _, clip := range []string{"smoke", "boom"} {
		d.Click("row fx/" + clip)
		d.Click("do new-effect")
		d.Click("menu From the selected clip")
		d.Find("row game/" + clip)
	}
	d.Click("do emitter-add")
	d.Click("menu fx/spark")
	d.Find("emitter 1")
	for _, row := range regexp.MustCompile(`(?m)^\| (\w+) \| ([\d#]\S*)(?: to (\S+))? \|`).FindAllStringSubmatch(page, -1) {
		field := "field " + strings.ToLower(row[1])
		if row[3] == "" {
			d.Fill(d.Reach(field), row[2])
			continue
		}
		d.Fill(d.Reach(field+" least"), row[2])
		d.Fill(field+" most", row[3])
	}
	d.Keys("ctrl+s")
	d.AwaitTitle(false)
	saved, err := os.ReadFile(filepath.Join(folder, "game.effects.json"))
	require.NoError(t, err)
	assert.JSONEq(t, blocks(page, "json")[0], string(saved))
	d.Keys("ctrl+q")
	assert.Zero(t, d.Program.Wait(), d.Program.Output())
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

// startShell starts one shell in the clone. The function that it returns runs a command there, and returns what that printed.
func startShell(t *testing.T, env []string) func(command string) string {
	shell := exec.CommandContext(t.Context(), "sh", "-e")
	shell.Dir, shell.Env = "../..", append(os.Environ(), env...)
	keyboard, err := shell.StdinPipe()
	require.NoError(t, err)
	out, err := shell.StdoutPipe()
	require.NoError(t, err)
	shell.Stderr = shell.Stdout
	require.NoError(t, shell.Start())
	t.Cleanup(func() { _ = shell.Wait() })
	screen := bufio.NewReader(out)
	return func(command string) string {
		_, err := fmt.Fprintf(keyboard, "%s\nprintf '\\0'\n", command)
		require.NoError(t, err)
		printed, err := screen.ReadString(0)
		require.NoError(t, err, "%s\n%s", command, printed)
		return strings.TrimSuffix(printed, "\x00")
	}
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

func playGame(t *testing.T, project string) {
	display := xtest.Start(t, 640, 360)
	grey := func(r, b int) bool { return r > 60 && max(r-b, b-r) < 16 } // the backdrop is blue
	fiery := func(r, b int) bool { return r > 200 && b < 120 }
	column, clicked := image.Rect(260, 100, 380, 320), image.Rect(40, 40, 160, 160)

	game := display.Run("env", "-C", project, startGame)
	screen := display.Await(game, "the smoke", func(screen *image.RGBA) bool { return count(screen, column, grey) > 1200 })
	assert.Zero(t, count(screen, screen.Rect, fiery))
	backdrop := screen.RGBAAt(100, 100)

	display.Do("search", "--name", "My game", "windowfocus", "--sync")
	display.Do("keydown", "space", "mousemove", "100", "100")
	display.Await(game, "fire at the pointer", func(screen *image.RGBA) bool {
		display.Do("mousedown", "1", "sleep", "0.1", "mouseup", "1") // again and again, since a busy machine could miss one explosion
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
