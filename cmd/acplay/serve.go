package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/runtime/practice"
)

func serveCommand(g *globals) *cobra.Command {
	var o practice.Options
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run a practice server on loopback, for trying online play without ACE",
		Long: "Run a practice server on loopback, for trying online play without ACE. It is not a game server: it stores\n" +
			"nothing, and makes an account at its first login. Ctrl-C stops it. With --patch it plays the patched world,\n" +
			"and sends the patch to clients that lack it.",
		Example: "  acplay serve\n  acplay serve --listen 127.0.0.1:9100 --loss 0.1 --duplicate 0.1 --reorder 0.1 --delay 80ms",
		Args:    g.patches.TakeArguments,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if o.Cache, err = g.currentCache(cmd); err != nil {
				return err
			}
			o.Patches = g.patches.Paths()
			o.Log = func(line string) { cli.Note(cmd, "%s", line) }
			server, err := practice.Listen(o)
			if err != nil {
				return err
			}
			err = cli.Print(cmd, func(out *cli.Output) error {
				if g.json {
					out.JSON(map[string]string{"listening": server.Addr().String()})
				} else {
					out.Line("Listening on %v", server.Addr())
				}
				return nil
			})
			if err == nil {
				<-cmd.Context().Done()
			}
			return cmp.Or(err, server.Close())
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.Address, "listen", practice.DefaultAddress, "loopback `address` and port; the next port is used too, and 0 takes any free pair")
	flags.Float64Var(&o.Loss, "loss", 0, "`chance` from 0 to 1 that a datagram is lost, in each direction")
	flags.Float64Var(&o.Duplicate, "duplicate", 0, "`chance` that a datagram arrives twice")
	flags.Float64Var(&o.Reorder, "reorder", 0, "`chance` that a datagram is held up to 100 ms, so that others overtake it")
	flags.DurationVar(&o.Delay, "delay", 0, "`time` that every datagram is held, such as 80ms")
	flags.Uint64Var(&o.Seed, "seed", 0, "`number` that decides those faults, and hits and damage")
	flags.BoolVar(&o.OfferPatches, "offer-patches", false, "without --patch, offer a client with older dats the missing iterations, empty, instead of booting it")
	return cmd
}
