package main

import (
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/web"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

func serveCommand() *cobra.Command {
	var path pathFlags
	cmd := &cobra.Command{
		Use:   "serve [PATH]",
		Short: "Show the workbench and the layout editor in a browser",
		Long: `Prints an address: / is the workbench on PATH, reloading on save, and /pack/ is the
layout editor. The server is read-only, and serves no file but the atlases' own.`,
		Example: `  vfx-workbench serve assets/vfx
  vfx-workbench serve assets/vfx --export preview`,
	}
	path.register(cmd)
	address := cmd.Flags().String("addr", "127.0.0.1:0", "the `host:port` to listen on; port 0 takes a free one")
	export := cmd.Flags().String("export", "", "write a static site to this `folder` instead")
	cmd.MarkFlagsMutuallyExclusive("addr", "export")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		name, _, err := net.SplitHostPort(*address)
		if err != nil || cmd.Flags().Changed("export") && *export == "" {
			return usagef("give --addr as host:port, such as 127.0.0.1:8080, or --export a folder")
		}
		entries, err := path.find(cmd.Context(), args)
		if err == nil && *export != "" { // better now than after building the pages
			_, err = catalog.LoadAll(cmd.Context(), entries)
		}
		if err != nil {
			return err
		}
		shelf := web.NewShelf(pathOf(args), entries)
		pages, err := web.LoadPages(cmd.Context(), func() {
			fmt.Fprintln(cmd.ErrOrStderr(), "Building the browser's part of the workbench. This happens once.")
		})
		if err != nil {
			return err
		}
		if *export != "" {
			if err = web.Export(cmd.Context(), pages, shelf, *export); err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), "Wrote a site to", wording.Printable(*export))
			}
			return err
		}
		listener, err := net.Listen("tcp", *address)
		if err != nil {
			return advice.Errorf("%w; give another --addr", err)
		}
		at := listener.Addr().(*net.TCPAddr)
		if !at.IP.IsLoopback() {
			fmt.Fprintln(cmd.ErrOrStderr(), "Anyone who can reach this port can see these atlases.")
		}
		host := at.IP.String()
		if at.IP.IsUnspecified() {
			host = "localhost"
		}
		fmt.Fprintf(cmd.OutOrStdout(), "http://%s/\n", net.JoinHostPort(host, strconv.Itoa(at.Port)))
		fmt.Fprintln(cmd.ErrOrStderr(), "The layout editor is at /pack/. Press Ctrl+C to stop.")
		return web.Serve(cmd.Context(), listener, name, pages, shelf)
	}
	return cmd
}
