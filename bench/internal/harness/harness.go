// Package harness is what the benchmarks share: their art, a scratch folder, the tool, and ways to time and to report.
package harness

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
)

// Rig is what a benchmark runs on.
type Rig struct {
	Art  benchart.Art
	Runs int    // how often to take each measurement
	Dir  string // a scratch folder
	Tool string // vfx-workbench, under [WithTool]
}

// Main runs a benchmark once the flags are parsed, and exits if it fails.
func Main(runs *int, benchmark func(Rig) error) {
	flag.Parse()
	log.SetFlags(0)
	if err := Run(*runs, benchmark); err != nil {
		log.Fatal(err)
	}
}

// Run gives a benchmark its rig, and clears up after it.
func Run(runs int, benchmark func(Rig) error) error {
	art, err := benchart.Find()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return benchmark(Rig{Art: art, Runs: max(1, runs), Dir: dir})
}

// WithTool has vfx-workbench built before a benchmark starts.
func WithTool(benchmark func(Rig) error) func(Rig) error {
	return func(r Rig) error {
		r.Tool = filepath.Join(r.Dir, "vfx-workbench.exe") // Windows needs the extension, and no other system minds
		build := exec.Command("go", "build", "-o", r.Tool, "github.com/vfxatlas/vfxatlas/cmd/vfx-workbench")
		if err := Quietly(build); err != nil {
			return err
		}
		return benchmark(r)
	}
}

// Quietly runs a command with further environment variables. Its output shows only in an error.
func Quietly(cmd *exec.Cmd, env ...string) error {
	cmd.Env = append(cmd.Environ(), env...)
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}

// InChild has a fresh process of this program answer a request, in its call of [AsChild].
func InChild(request, answer any) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	text, err := json.Marshal(request)
	if err != nil {
		return err
	}
	child := exec.Command(self, "-child", string(text))
	child.Stderr = os.Stderr
	output, err := child.Output()
	if err != nil {
		return err
	}
	return json.Unmarshal(output, answer)
}

// AsChild answers the request and exits, if [InChild] started this process.
func AsChild[Request, Answer any](do func(Request) (Answer, error)) {
	if len(os.Args) != 3 || os.Args[1] != "-child" {
		return
	}
	var request Request
	if err := json.Unmarshal([]byte(os.Args[2]), &request); err != nil {
		log.Fatal(err)
	}
	answer, err := do(request)
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(answer)
	}
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(0)
}

// Median returns the middle value, or the higher of the middle two.
func Median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

// Row is a line of a table of figures.
type Row struct {
	Name    string
	Figures []float64
}

// PrintWithMeans prints rows as cells that end in tabs, and then the mean of each column.
func PrintWithMeans(w io.Writer, rows []Row) {
	means := make([]float64, len(rows[0].Figures))
	for _, row := range rows {
		for i, figure := range row.Figures {
			means[i] += figure / float64(len(rows))
		}
	}
	for _, row := range append(rows, Row{"mean", means}) {
		fmt.Fprint(w, row.Name, "\t")
		for _, figure := range row.Figures {
			fmt.Fprintf(w, "%.2f\t", figure)
		}
		fmt.Fprintln(w)
	}
}
