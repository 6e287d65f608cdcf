package compat

import (
	"context"
	"errors"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/plugin"
	"github.com/derethkit/derethkit/runtime/practice"
	"github.com/derethkit/derethkit/runtime/view"
)

// These are the Go names that the manual of 0.1.0 shows, itself or in the examples that it links to, with the types that
// its programs rely on. This file only has to compile.
var (
	_ func(string) (*client.World, error)                                           = client.Open
	_ func(a, b space.Position) float32                                             = client.Distance
	_ func(string) (space.Place, error)                                             = space.ParsePlace
	_ func(*client.World) error                                                     = (*client.World).Close
	_ func(*client.World, client.Options) (*client.Client, error)                   = (*client.World).NewClient
	_ func(*client.World, space.Landblock, float32, float32) (client.Ground, error) = (*client.World).Ground
	_ func(*client.World, space.Position) (space.Position, error)                   = (*client.World).Locate
	_ func(*client.World, space.Position) (client.Body, error)                      = (*client.World).Place
	_ func(*client.World, client.Body, mgl32.Vec3) (client.Body, bool, error)       = (*client.World).Sweep
	_ func(*client.World, client.Body, client.Move, float32) (client.Body, error)   = (*client.World).Step
	_ func(*client.World, int, float32) (client.Sky, error)                         = (*client.World).Sky
	_ func(*client.Client) error                                                    = (*client.Client).Close
	_ func(*client.Client, func(client.Event)) func()                               = (*client.Client).Subscribe
	_ func(*client.Client, context.Context, client.Login) error                     = (*client.Client).Connect
	_ func(*client.Client, context.Context, func() bool) error                      = (*client.Client).Run
	_ func(*client.Client, time.Duration) error                                     = (*client.Client).Step
	_ func(*client.Client) time.Duration                                            = (*client.Client).Time
	_ func(*client.Client, wire.ObjectID) error                                     = (*client.Client).Use
	_ func(*client.Client, string) error                                            = (*client.Client).Say
	_ func(*client.Client, client.Controls) error                                   = (*client.Client).Move
	_ func(*client.Client, string) error                                            = (*client.Client).Record
	_ func(*client.Client, string, client.ReplayOptions) (time.Duration, error)     = (*client.Client).Replay
	_ func(practice.Options) (*practice.Server, error)                              = practice.Listen
	_ func(context.Context, view.Options) error                                     = view.Play
	_ func(*client.Client, plugin.Options) *plugin.Host                             = plugin.NewHost
)

func _(ctx context.Context, bot *client.Client, place space.Place) {
	_, _ = bake.Run(ctx, bake.Options{Dats: "", Cache: "", Area: &space.Area{Min: 0xA8B3, Max: 0xAAB5}})
	server, _ := practice.Listen(practice.Options{Cache: "", Address: ""})
	_ = bot.Connect(ctx, client.Login{Server: server.Addr().String(), Account: "", Password: "", Character: "", Create: true, Reconnect: true})
	_ = bot.Run(ctx, func() bool { return bot.Player().Ready })
	walk, _ := bot.WalkTo(place.Position, client.WalkOptions{Within: 1, Timeout: client.TickLength, Walk: true})
	_ = bot.Run(ctx, walk.Done)
	bot.Subscribe(func(event client.Event) {
		switch e := event.(type) {
		case client.ObjectAppeared:
			_ = e.Kind == client.KindDoor && bot.Use(e.ID) == nil
		case client.ObjectChanged:
			_ = e.Open && bot.Say(e.Name) == nil
		case client.Chat:
			_ = bot.Say(e.Line)
		case client.Teleported:
			place.Position = e.Position
		case client.WalkEnded:
			_ = e.Outcome == walk.Outcome()
		}
	})
	_ = server.Close()
}

type odometer struct{ metres float32 }

func (*odometer) Name() string { return "odometer" }

func (o *odometer) Start(api *plugin.API) error {
	_ = api.Setting("metres", &o.metres)
	api.OnStop(func() { _ = api.SetSetting("metres", o.metres) })
	api.Subscribe(func(client.Event) {})
	api.Every(time.Second, func() { api.SetPanel("", "") })
	_, _ = api.WalkTo(api.Player().Position, client.WalkOptions{})
	return api.Command("", "", func(string) error { return nil })
}

func _(c *client.Client) {
	host := plugin.NewHost(c, plugin.Options{SettingsDir: "", Warn: func(error) {}})
	_ = errors.Join(host.Add(new(odometer)), host.Load(""), host.Close())
	_ = host.Panels()
	_ = view.Options{Cache: "", Plugins: []plugin.Plugin{new(odometer)}}
}
