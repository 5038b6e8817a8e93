package main

import (
	"strings"

	"github.com/spf13/cobra"
)

// addBuiltins adds cobra's own commands early, to give them examples too, and
// tells the shell what else it can complete.
func addBuiltins(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	root.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault) // PATH
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  vfx-workbench help render"
		case "completion":
			cmd.Example = "  source <(vfx-workbench completion bash)"
			var shells []string
			for _, shell := range cmd.Commands() {
				shell.Example = "  " + shell.CommandPath()
				shells = append(shells, shell.Name())
			}
			// Otherwise a mistyped shell would have the help saved as its script.
			cmd.Args, cmd.RunE = cobra.ArbitraryArgs, func(*cobra.Command, []string) error {
				return usagef("name a shell: %s", strings.Join(shells, ", "))
			}
		}
	}
}

// completeWith tells the shell the words that a flag takes.
func completeWith(cmd *cobra.Command, flag string, words []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}
