// Package judge has Butteraugli, a model of human vision, score a shipped clip against its source.
package judge

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const program = "butteraugli_main"

// OnALinearHost has [Score] draw with a linear renderer.
var OnALinearHost = []string{"--exposure", "0"}

// Check reports whether the judge is installed.
func Check() error {
	if _, err := exec.LookPath(program); err != nil {
		return fmt.Errorf("%w; install Debian's libjxl-devtools", err)
	}
	return nil
}

// Score draws the one clip of each atlas as a contact sheet in dir, over a dark and a light background,
// and returns the worse 3-norm. tool runs vfx-workbench. If the shipped atlas goes without the
// codec, its PNG pages are drawn, as on such a device. The flags go to both renders.
func Score(tool func(args ...string) error, dir, source, shipped, codec string, flags ...string) (worst float64, err error) {
	var form []string
	if pages, _ := filepath.Glob(filepath.Join(shipped, "*", "*."+codec+".ktx2")); len(pages) > 0 {
		form = []string{"--codec", codec}
	}
	want, got := filepath.Join(dir, "source.png"), filepath.Join(dir, "shipped.png")
	for _, background := range []string{"#101018", "#a8bed8"} {
		sheet := slices.Concat([]string{"render", "--contact", "--background", background}, flags, []string{"-o"})
		if err := errors.Join(tool(slices.Concat(sheet, []string{want, source})...), tool(slices.Concat(sheet, []string{got, shipped}, form)...)); err != nil {
			return 0, err
		}
		output, err := exec.Command(program, want, got).CombinedOutput()
		_, norm, _ := strings.Cut(string(output), "3-norm: ")
		var score float64
		if _, scanErr := fmt.Sscan(norm, &score); err != nil || scanErr != nil {
			return 0, fmt.Errorf("%s: %w\n%s", program, errors.Join(err, scanErr), output)
		}
		worst = max(worst, score)
	}
	return worst, nil
}
