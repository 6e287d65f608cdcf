package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/runtime/view"
)

// playFlags are for playing and for replays alike.
type playFlags struct {
	sceneFlags
	headless bool
	limit    time.Duration
	input    string
}

func (f *playFlags) register(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.view
	f.registerLooks(cmd)
	flags.BoolVar(&f.headless, "headless", false, "open no window: print events, and take chat and commands on stdin")
	flags.StringVar(&f.input, "input", "text", "`format` of stdin with --headless: text for chat, or json for the actions that 'acplay api' lists")
	flags.StringSliceVar(&o.Events, "events", nil, "`names` of the events that --headless prints: "+strings.Join(view.EventNames(), ", ")+", or none")
	flags.DurationVar(&f.limit, "for", 0, "leave after a `time` such as 30s")
	flags.StringArrayVar(&o.Scripts, "plugin", nil, "load a Lua `file`; may be repeated")
	flags.StringArrayVar(&o.Portals, "portals", nil, "load a TOML `file` of portals and recalls for journeys; may be repeated")
	flags.StringVar(&o.Settings, "settings", "", "TOML `file` of settings and keys (default derethkit/acplay.toml in your config directory)")
	flags.StringVar(&o.Keys, "keys", "", "`preset` of keys for this run: default or retail")
	flags.BoolVar(&o.NoAudio, "no-audio", false, "leave the sound device alone")
}

func (f *playFlags) options(cmd *cobra.Command, g *globals) (view.Options, error) {
	o, err := f.sceneFlags.options(cmd)
	if err != nil {
		return o, err
	}
	if o.Settings, err = install.Settings(o.Settings); err != nil {
		cli.Note(cmd, "warning: %v", err)
	}
	for i, path := range o.Scripts {
		o.Scripts[i] = install.Path(path)
	}
	for i, path := range o.Portals {
		o.Portals[i] = install.Path(path)
	}
	if o.Settings != "" {
		o.PortalFolder = filepath.Join(filepath.Dir(o.Settings), "portals")
	}
	o.InputJSON = strings.EqualFold(f.input, "json")
	switch {
	case !o.InputJSON && !strings.EqualFold(f.input, "text"):
		return o, fmt.Errorf("%q is not a format of input; choose text or json", f.input)
	case o.InputJSON && !f.headless:
		return o, errors.New("the window takes no input on stdin; give --headless with --input json")
	}
	o.Note = func(text string) { cli.Note(cmd, "%s", text) }
	o.In, o.Out, o.JSON = cmd.InOrStdin(), cmd.OutOrStdout(), g.json
	return o, nil
}

// addPluginFolders gives plugins their places beside the settings.
func addPluginFolders(o *view.Options) {
	if o.ScriptFolder != "" {
		o.ScriptFolder = install.Path(o.ScriptFolder)
	} else if o.Settings != "" {
		o.ScriptFolder = filepath.Join(filepath.Dir(o.Settings), "plugins")
	}
	if o.VTankFolder != "" {
		o.VTankFolder = install.Path(o.VTankFolder)
	} else if o.Settings != "" {
		o.VTankFolder = filepath.Join(filepath.Dir(o.Settings), "vtank")
	}
	if o.Settings != "" {
		o.PluginSettings = filepath.Join(filepath.Dir(o.Settings), "plugin-settings")
	}
}

// play spools what it prints, so that the game goes on, and can end, while nobody reads.
func (f *playFlags) play(cmd *cobra.Command, o view.Options) error {
	if err := f.checkAudioOut(o); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(cmd.Context())
	defer cancel()
	if f.limit > 0 {
		defer time.AfterFunc(f.limit, cancel).Stop()
	}
	stderr := cmd.ErrOrStderr()
	out, notes := cli.NewSpool(ctx, o.Out, cancel), cli.NewSpool(ctx, stderr, func() {})
	o.Out = out
	cmd.SetErr(notes)
	defer cmd.SetErr(stderr)

	run := view.Play
	if f.headless {
		run = view.Headless
	}
	err := absentIsAFinding(run(ctx, o))
	errOut := out.Flush()
	if errors.Is(errOut, cli.ErrUnread) {
		cli.Note(cmd, "warning: %v", errOut)
		errOut = nil
	}
	_ = notes.Flush() // there is nowhere left to report it
	return cmp.Or(err, errOut)
}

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
			o.Replay, r.File, r.Trace = r, install.Path(args[0]), r.Trace || r.Object != ""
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

// refuseWith returns a check that a flag is given with none of some others. Cobra's own check cannot give a reason.
func refuseWith(flag, reason string, others ...string) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		for _, other := range others {
			if cmd.Flags().Changed(flag) && cmd.Flags().Changed(other) {
				return fmt.Errorf("--%s does not go with --%s, since %s; leave one of them out", flag, other, reason)
			}
		}
		return nil
	}
}
