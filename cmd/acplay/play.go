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
	o.PortalFolder = folderOrDefault("", o.Settings, "portals")
	o.InputJSON = strings.EqualFold(f.input, "json")
	switch {
	case f.limit < 0:
		return o, fmt.Errorf("%v is not a time to play for; give one such as 30s, or leave out --for", f.limit)
	case !o.InputJSON && !strings.EqualFold(f.input, "text"):
		return o, fmt.Errorf("%q is not a format of input; choose text or json", f.input)
	case o.InputJSON && !f.headless:
		return o, errors.New("the window takes no input on stdin; give --headless with --input json")
	}
	o.Note = func(text string) { cli.Note(cmd, "%s", text) }
	o.In, o.Out, o.JSON = cmd.InOrStdin(), cmd.OutOrStdout(), g.json
	return o, nil
}

// addPluginFolders sets the folders that only live play uses.
func addPluginFolders(o *view.Options) {
	o.ScriptFolder = folderOrDefault(o.ScriptFolder, o.Settings, "plugins")
	o.VTankFolder = folderOrDefault(o.VTankFolder, o.Settings, "vtank")
	o.PluginSettings = folderOrDefault("", o.Settings, "plugin-settings")
}

// folderOrDefault returns the folder that a flag gave, or else the one of this name beside the settings, or else "".
func folderOrDefault(given, settingsFile, name string) string {
	switch {
	case given != "":
		return install.Path(given)
	case settingsFile != "":
		return filepath.Join(filepath.Dir(settingsFile), name)
	}
	return ""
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
	err := markFinding(run(ctx, o))
	errOut := out.Flush()
	if errors.Is(errOut, cli.ErrUnread) {
		cli.Note(cmd, "warning: %v", errOut)
		errOut = nil
	}
	_ = notes.Flush() // there is nowhere left to report it
	return cmp.Or(err, errOut)
}
