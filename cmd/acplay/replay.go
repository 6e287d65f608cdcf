package main

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/cmd/acplay/internal/state"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/view"
)

func replayCommand(g *globals) *cobra.Command {
	play, r := new(playFlags), new(view.Replay)
	var states []int
	cmd := &cobra.Command{
		Use:   "replay FILE.pcap",
		Short: "Play a recording back",
		Long: "Play a recording back: one from --record, Wireshark or aclogview. In the window, Space pauses, Left and Right\n" +
			"seek, and Up and Down change the speed. Headless, it prints the events as fast as it can.",
		Example: "  acplay replay bug.pcap --from 1m30s\n  acplay replay bug.pcap --headless --json\n  acplay replay bug.pcap --headless --trace --object \"Grey Wolf\"",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			o, err := play.options(cmd, g)
			if err != nil {
				return err
			}
			if o.Cache, err = g.currentCache(cmd); err != nil {
				return err
			}
			r.File = install.Path(args[0])
			r.Trace = r.Trace || r.Object != ""
			o.Replay = r
			if cmd.Flags().Changed("state") {
				return printStates(cmd, o.Cache, r, states)
			}
			return play.play(cmd, o)
		},
	}
	play.register(cmd)
	flags := cmd.Flags()
	flags.Uint16Var(&r.ServerPort, "server-port", 0, "the server's first `port` (default found from the traffic)")
	flags.DurationVar(&r.From, "from", 0, "start at a `time` such as 1m30s")
	flags.Float64Var(&r.Speed, "speed", 0, "`factor` on real time (default 1, or headless as fast as it can)")
	flags.BoolVar(&r.Trace, "trace", false, "print what each message did to an object")
	flags.StringVar(&r.Object, "object", "", "trace only the object with this `id or name`")
	flags.IntSliceVar(&states, "state", nil, "print only the character as JSON, after each of these `messages`, counted from 0 as 'acplay pcap' lists them")
	cmd.PreRunE = refuseWith("state", "it prints only the character", "from", "trace", "object")
	return cmd
}

// printStates is `replay --state`.
func printStates(cmd *cobra.Command, cache string, r *view.Replay, indexes []int) error {
	w, err := client.Open(cache)
	if err != nil {
		return err
	}
	defer func() { _ = w.Close() }() // nothing was written
	options := client.ReplayOptions{ServerPort: r.ServerPort, Warn: func(err error) { cli.Note(cmd, "warning: %v", err) }}
	lines, err := state.Read(cmd.Context(), w, r.File, options, indexes)
	if err != nil {
		return markFinding(err)
	}
	return cli.Print(cmd, func(out *cli.Output) error {
		encoder := json.NewEncoder(out)
		for _, line := range lines {
			if err := encoder.Encode(line); err != nil {
				return err
			}
		}
		return nil
	})
}
