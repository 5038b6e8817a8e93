package main

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// withWildcards has a command expand * and ? in its arguments, which no shell on
// Windows does for it.
func withWildcards(cmd *cobra.Command) *cobra.Command {
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var expanded []string
		for _, arg := range args {
			matches := expand(arg, runtime.GOOS == "windows")
			if len(matches) == 0 {
				return advice.Errorf("%s: %w; no name matches, so check the folder and the pattern", arg, fs.ErrNotExist)
			}
			expanded = append(expanded, matches...)
		}
		if err := cmd.ValidateArgs(expanded); err != nil {
			return usageError{err}
		}
		return run(cmd, expanded)
	}
	return cmd
}

// expand returns the paths that arg matches. An address, a name with no wildcard and
// the name of a file that exists stand for themselves.
func expand(arg string, anyCase bool) (matches []string) {
	wild := strings.ContainsAny(arg[len(filepath.VolumeName(arg)):], "*?")
	if _, err := os.Lstat(arg); err == nil || !wild || strings.Contains(arg, "://") {
		return []string{arg}
	}
	dir, pattern := filepath.Split(strings.TrimRight(filepath.FromSlash(arg), string(filepath.Separator)))
	dirs := []string{dir}
	if strings.ContainsAny(dir[len(filepath.VolumeName(dir)):], "*?") {
		dirs = expand(dir, anyCase)
	}
	for _, dir := range dirs {
		entries, _ := os.ReadDir(cmp.Or(dir, ".")) // a file holds nothing
		for _, entry := range entries {
			if matchesName(pattern, entry.Name(), anyCase) {
				matches = append(matches, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return matches
}

// matchesName takes brackets as they are, and like a shell finds hidden files only when asked.
func matchesName(pattern, name string, anyCase bool) bool {
	if anyCase {
		pattern, name = strings.ToLower(pattern), strings.ToLower(name)
	}
	ok, _ := path.Match(strings.NewReplacer(`\`, `\\`, `[`, `\[`).Replace(pattern), name)
	return ok && (name[0] != '.' || pattern[0] == '.')
}
