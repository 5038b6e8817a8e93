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
	"time"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
)

// Rig is what a benchmark runs on.
type Rig struct {
	Art  benchart.Art
	Runs int    // how often to take each measurement
	Dir  string // a scratch folder
	Tool string // vfx-workbench, under [WithTool]
}

// Main runs a benchmark once the flags are parsed, and exits if [must] stops it.
func Main(runs *int, benchmark func(Rig)) {
	flag.Parse()
	exitOnFailure(func() { Run(*runs, benchmark) })
}

func exitOnFailure(steps func()) {
	log.SetFlags(0)
	if err := must.Catch(steps); err != nil {
		log.Fatal(err)
	}
}

// Run gives a benchmark its rig, and clears up after it.
func Run(runs int, benchmark func(Rig)) {
	dir := must.Get(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(dir)
	benchmark(Rig{Art: must.Get(benchart.Find()), Runs: max(1, runs), Dir: dir})
}

// WithTool has vfx-workbench built before a benchmark starts.
func WithTool(benchmark func(Rig)) func(Rig) {
	return func(r Rig) {
		r.Tool = filepath.Join(r.Dir, "vfx-workbench.exe") // Windows needs the extension, and no other system minds
		Quietly(exec.Command("go", "build", "-o", r.Tool, "github.com/vfxatlas/vfxatlas/cmd/vfx-workbench"))
		benchmark(r)
	}
}

// Command runs the tool, and returns the CPU time that it took.
func (r Rig) Command(args ...string) time.Duration { return Quietly(exec.Command(r.Tool, args...)) }

// Quietly runs a command with further environment variables, and returns its CPU time. Its output shows only if it fails.
func Quietly(cmd *exec.Cmd, env ...string) time.Duration {
	cmd.Env = append(cmd.Environ(), env...)
	if output, err := cmd.CombinedOutput(); err != nil {
		must.Do(fmt.Errorf("%s: %w\n%s", cmd, err, output))
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

// InChild has a fresh process of this program answer a request, in its call of [AsChild].
func InChild[Answer any](request any) (answer Answer) {
	child := exec.Command(must.Get(os.Executable()), "-child", string(must.Get(json.Marshal(request))))
	child.Stderr = os.Stderr
	must.Do(json.Unmarshal(must.Get(child.Output()), &answer))
	return answer
}

// AsChild answers the request and exits, if [InChild] started this process.
func AsChild[Request, Answer any](do func(Request) (Answer, error)) {
	if len(os.Args) != 3 || os.Args[1] != "-child" {
		return
	}
	exitOnFailure(func() {
		var request Request
		must.Do(json.Unmarshal([]byte(os.Args[2]), &request))
		must.Do(json.NewEncoder(os.Stdout).Encode(must.Get(do(request))))
	})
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
