package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/console"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/plugin"
)

// Replay says what recording to play, and how.
type Replay struct {
	File       string
	ServerPort uint16 // 0 to find the server by its traffic
	From       time.Duration
	Speed      float64 // 0 for 1 in a window, and for as fast as possible without one
	Trace      bool    // write what each message did to an object, in place of events
	Object     string  // trace only the object with this id or name
}

// EventNames lists what Options.Events can name.
func EventNames() []string { return console.EventNames() }

// ErrPluginFailed is returned by a Headless run that went well but for a plugin. Options.Warn has heard why.
var ErrPluginFailed = errors.New("a plugin failed")

// Headless is Play with lines of text in place of the window. It needs neither cgo nor a display.
func Headless(ctx context.Context, o Options) error {
	if l := o.Login; l != nil && (l.Server == "" || l.Account == "") {
		return errors.New("without a window there is no login screen; give --server and --account")
	}
	o.JSON = o.JSON || o.InputJSON
	if o.Events == nil && (len(o.Trace) > 0 || o.Replay != nil && o.Replay.Trace) {
		o.Events = []string{}
	}
	return withClient(&o, func(c *client.Client) error {
		if err := o.recordOrReplay(c); err != nil {
			return err
		}
		view, err := console.New(c, console.Options{In: o.In, InputJSON: o.InputJSON, Out: o.out(), JSON: o.JSON, Events: o.Events, Warn: o.warn})
		if err != nil {
			return err
		}
		return withPlugins(c, o, func(host *plugin.Host) error {
			err := withAfterStep(ctx, c, o, func(stepped func() error) error {
				view.Stepped = stepped
				if o.Replay != nil && o.Replay.Speed == 0 {
					return view.Rush(ctx)
				}
				return view.Run(ctx, o.Login)
			})
			if err != nil {
				return err
			}
			return o.closePlugins(host)
		})
	})
}

// closePlugins stops the plugins, which may fail even then, and names those that have failed.
func (o *Options) closePlugins(host *plugin.Host) error {
	err := host.Close()
	failed := host.Failed()
	if len(failed) == 0 {
		return err
	}
	o.warn(err)
	return fmt.Errorf("%w: %s", ErrPluginFailed, strings.Join(failed, ", "))
}

func (o *Options) out() io.Writer { return cmp.Or(o.Out, io.Writer(os.Stdout)) }

func (o *Options) warn(err error) {
	if o.Warn != nil && err != nil {
		o.Warn(err)
	}
}

// withClient logs off afterwards, when any window has gone.
func withClient(o *Options, use func(*client.Client) error) error {
	if o.Width != 0 || o.Height != 0 {
		usual := settings.Default()
		o.Width, o.Height = cmp.Or(o.Width, int(usual.Width)), cmp.Or(o.Height, int(usual.Height))
	}
	if err := o.check(); err != nil {
		return err
	}
	w, err := client.Open(o.Cache)
	if err != nil {
		return err
	}
	defer func() { _ = w.Close() }() // nothing was written
	c, err := w.NewClient(client.Options{
		Online: o.Login != nil || o.Replay != nil,
		At:     o.At, Time: o.Time, DayGroup: o.DayGroup, Fly: o.Fly || o.Overhead > 0, RunSkill: o.RunSkill, JumpSkill: o.JumpSkill,
		PortalFolder: o.PortalFolder,
		VTankFolder:  o.VTankFolder,
	})
	if err != nil {
		return err
	}
	for _, path := range o.Portals {
		if err := c.LoadPortals(path); err != nil {
			return errors.Join(err, c.Close())
		}
	}
	err = use(c)
	_, replaying := c.Playback()
	if (c.State() == client.Playing || c.State() == client.LoggingOff) && !replaying && o.Note != nil {
		o.Note("Logging off, which takes a few seconds")
	}
	return cmp.Or(err, c.Close())
}

// withPlugins plays on without a script that has a mistake, since saving it loads it again.
func withPlugins(c *client.Client, o Options, use func(*plugin.Host) error) (err error) {
	host := plugin.NewHost(c, plugin.Options{SettingsDir: o.PluginSettings, Warn: o.warn})
	defer func() { err = cmp.Or(err, host.Close()) }()
	complain := func(err error) {
		o.warn(err)
		if err != nil {
			c.Print(err.Error())
		}
	}
	for _, p := range o.Plugins {
		if err := host.Add(p); err != nil {
			return err
		}
	}
	for _, path := range o.Scripts {
		err := host.Load(path)
		if errors.Is(err, fs.ErrNotExist) {
			return err
		}
		complain(err)
	}
	if o.ScriptFolder != "" {
		complain(host.LoadFolder(o.ScriptFolder))
	}
	return use(host)
}

func (o *Options) recordOrReplay(c *client.Client) error {
	if o.Record != "" {
		return c.Record(o.Record)
	}
	r := o.Replay
	if r == nil {
		return nil
	}
	options := client.ReplayOptions{ServerPort: r.ServerPort, Warn: o.warn, From: r.From, TraceJSON: o.JSON, TraceObject: r.Object}
	if r.Trace {
		options.Trace = o.out()
	}
	if _, err := c.Replay(r.File, options); err != nil || r.Speed == 0 {
		return err
	}
	return c.Do(client.SetSpeed{Speed: r.Speed}).Err()
}
