package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/cmd/acplay/internal/messagelog"
	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/patchfile"
	"github.com/derethkit/derethkit/internal/platform/userfile"
)

func pcapCommand(g *globals) *cobra.Command {
	var options capture.Options
	var patchPath string
	to := userfile.Output{Earlier: patch.HasSignature}
	cmd := &cobra.Command{
		Use:   "pcap FILE",
		Short: "Print the game's messages in a capture",
		Long: "Print the game's messages in a pcap or pcapng file from Wireshark, tcpdump or aclogview, one to a line.\n" +
			"A line leaves out fields that are zero and cuts long lists short; --json has everything. Passwords are never shown.\n" +
			"The exit code is 1 if a message cannot be read, the file stops early, or it holds none of the game's traffic.",
		Example: "  acplay pcap session.pcapng\n  acplay pcap session.pcap --server-port 9050 --json\n" +
			"  acplay pcap login.pcap --save-patch server.acpatch",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, readErr := capture.Open(args[0], options)
			stopsEarly := errors.Is(readErr, capture.ErrCutShort) || errors.Is(readErr, capture.ErrDamaged)
			if readErr != nil && !stopsEarly && len(c.Datagrams) == 0 {
				return readErr
			}
			if cmd.Flags().Changed("save-patch") {
				if err := patchfile.CheckName(patchPath, "--save-patch"); err != nil {
					return err
				}
				if readErr != nil {
					cli.Note(cmd, "warning: %v", readErr)
				}
				to.Inputs = args
				return savePatch(cmd, c, args[0], to, install.Path(patchPath), g.json)
			}
			var unreadable int
			if err := cli.Print(cmd, func(out *cli.Output) error {
				unreadable = printMessages(cmd, out, c, g.json)
				return cmd.Context().Err()
			}); err != nil {
				return err
			}
			noteLosses(cmd, c)
			switch {
			case readErr != nil:
				return cli.Finding(fmt.Errorf("%w; only the %d messages before that are shown", readErr, len(c.Messages)))
			case len(c.Datagrams) == 0:
				return cli.Finding(fmt.Errorf("%s: none of its %d frames is the game's traffic; check the server's port, and give it with --server-port",
					args[0], c.Frames))
			case unreadable > 0:
				return cli.Finding(fmt.Errorf("%s: %d of %d messages cannot be read; their lines say why", args[0], unreadable, len(c.Messages)))
			}
			return nil
		},
	}
	cmd.Flags().Uint16Var(&options.Port, "server-port", 0, "the first `port` of the server's two (default found from the traffic)")
	cmd.Flags().StringVar(&patchPath, "save-patch", "", "print no messages, but write the dat records that the server sent to this .acpatch `file`")
	cli.OverwriteFlag(cmd, &to)
	return cmd
}

func printMessages(cmd *cobra.Command, out *cli.Output, c capture.Capture, asJSON bool) (unreadable int) {
	var line []byte
	connection := -1
	for _, m := range c.Messages {
		if out.Err() != nil || cmd.Context().Err() != nil {
			break
		}
		entry := messagelog.Decode(m)
		if entry.Err != nil {
			unreadable++
		}
		if asJSON {
			line = append(entry.AppendJSON(line[:0]), '\n')
			_, _ = out.Write(line) // the error sticks
			continue
		}
		if m.Connection != connection {
			connection = m.Connection
			out.Line("client %v, server %v", c.Connections[connection].Client, c.Connections[connection].Server)
		}
		out.Line("%9.3f %s", m.Time.Sub(c.Datagrams[0].Time).Seconds(), entry.Summary())
	}
	return unreadable
}

func noteLosses(cmd *cobra.Command, c capture.Capture) {
	malformed := 0
	for _, d := range c.Datagrams {
		if d.Err != nil {
			malformed++
		}
	}
	if malformed > 0 {
		cli.Note(cmd, "warning: malformed datagrams left out: %d", malformed)
	}
	if c.Unfinished > 0 {
		cli.Note(cmd, "warning: messages of which only a part was captured: %d", c.Unfinished)
	}
}
