// Command vfx-workbench previews, bakes, checks and packs VFX flipbooks.
// Run it with --help for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

func main() {
	cobra.MousetrapHelpText = "" // on Windows, a double click opens the workbench
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	context.AfterFunc(ctx, stop) // a second Ctrl+C ends the process at once
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// commands holds a constructor for each subcommand.
var commands = []func() *cobra.Command{
	bakeCommand, checkCommand, compactCommand, diffCommand, infoCommand, packCommand, renderCommand, serveCommand, unpackCommand,
}

// run executes a command line and returns its exit status.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := withWildcards(windowCommand())
	root.Version = release()
	for _, command := range commands {
		root.AddCommand(withWildcards(command()))
	}
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	addBuiltins(root)
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok && invalid.GetFlag().Value.Type() == "duration" {
			return advice.Errorf("%w; write it like 250ms or 1.5s", err)
		}
		return err
	})
	root.SilenceErrors, root.SilenceUsage = true, true
	// Whatever fails before a command's own work starts is wrong usage.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), plainly(cmd.ValidateFlagGroups()))
		started = err == nil
		return err
	}

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	for line := range strings.Lines(flagWords.Error(err)) {
		fmt.Fprintln(stderr, "vfx-workbench:", wording.Printable(strings.TrimSuffix(line, "\n")))
	}
	if !started || errors.As(err, new(usageError)) {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return 2
	}
	return 1
}

// plainly rewords cobra's account of flags that exclude each other.
func plainly(err error) error {
	if err == nil {
		return nil
	}
	_, given, _ := strings.Cut(err.Error(), "none of the others can be; [")
	if given, ok := strings.CutSuffix(given, "] were all set"); ok {
		return fmt.Errorf("--%s cannot be used together; give one", strings.ReplaceAll(given, " ", " and --"))
	}
	return err
}

// usageError is a mistake on the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{advice.Errorf(format, args...)} }
