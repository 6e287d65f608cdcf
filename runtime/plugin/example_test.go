package plugin_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/plugin"
)

// odometer adds up how far the player has gone, over all its runs.
type odometer struct{ metres float32 }

func (*odometer) Name() string { return "odometer" }

func (o *odometer) Start(api *plugin.API) error {
	if err := api.Setting("metres", &o.metres); err != nil {
		return err
	}
	api.OnStop(func() { _ = api.SetSetting("metres", o.metres) })

	last := api.Player().Position
	api.Subscribe(func(event client.Event) {
		if e, is := event.(client.Teleported); is {
			last = e.Position
		}
	})
	api.Every(time.Second, func() {
		if player := api.Player(); player.Ready {
			o.metres += client.Distance(last, player.Position)
			last = player.Position
		}
		api.SetPanel("Odometer", fmt.Sprintf("%.0f m", o.metres))
	})
	return api.Command("reset", "sets the odometer to 0", func(string) error {
		o.metres = 0
		return nil
	})
}

// A plugin in Go, on the cache that "make demo" bakes.
func Example() {
	world, err := client.Open("out/demo/cache")
	if err != nil {
		log.Fatal(err)
	}
	c, err := world.NewClient(client.Options{})
	if err != nil {
		log.Fatal(err)
	}
	host := plugin.NewHost(c, plugin.Options{Warn: func(err error) { log.Print(err) }})
	if err := errors.Join(host.Add(new(odometer)), c.Move(client.Controls{Forward: -1})); err != nil {
		log.Fatal(err)
	}
	err = c.Run(context.Background(), func() bool { return c.Time() > 3*time.Second })
	fmt.Println(host.Panels())
	if err := errors.Join(err, host.Close(), c.Close(), world.Close()); err != nil {
		log.Fatal(err)
	}
}
