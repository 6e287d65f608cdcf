package client_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/practice"
)

// bakeVillage stands for a cache that 'acbake build' has made from your own dats.
func bakeVillage() (cache string, remove func()) {
	work := must(os.MkdirTemp("", "example"))
	dats, cache := filepath.Join(work, "dats"), filepath.Join(work, "cache")
	check(demo.Write(context.Background(), dats, demo.Options{Seed: demo.DefaultSeed}))
	must(bake.Run(context.Background(), bake.Options{Dats: dats, Cache: cache, Area: &space.Area{Min: 0xA8B3, Max: 0xAAB5}}))
	return cache, func() { _ = os.RemoveAll(work) }
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A bot logs in, makes a character, opens a door and hears itself speak.
func Example() {
	cache, remove := bakeVillage()
	defer remove()
	world := must(client.Open(cache))
	defer func() { _ = world.Close() }()
	bot := must(world.NewClient(client.Options{}))
	defer func() { _ = bot.Close() }() // which logs off
	server := must(practice.Listen(practice.Options{Cache: cache, Address: "127.0.0.1:0"}))
	defer func() { _ = server.Close() }()

	ctx, done := context.Background(), false
	check(bot.Connect(ctx, client.Login{Server: server.Addr().String(), Account: "wren", Password: "practice", Character: "Wren", Create: true}))
	check(bot.Run(ctx, func() bool { return bot.Player().Ready }))

	// This late, it is first told of the objects that are there already.
	bot.Subscribe(func(event client.Event) {
		switch e := event.(type) {
		case client.ObjectAppeared:
			if e.Kind == client.KindDoor {
				check(bot.Use(e.ID))
			}
		case client.ObjectChanged:
			if e.Open {
				check(bot.Say("The " + e.Name + " is open."))
			}
		case client.Chat:
			fmt.Println(e.Line)
			done = true
		}
	})
	check(bot.Run(ctx, func() bool { return done }))
	// Output: You say, "The Inn Door is open."
}

// Offline, a client can be stepped as fast as the machine goes.
func ExampleClient_WalkTo() {
	cache, remove := bakeVillage()
	defer remove()
	world := must(client.Open(cache))
	defer func() { _ = world.Close() }()
	bot := must(world.NewClient(client.Options{}))
	defer func() { _ = bot.Close() }()

	const inTheInn, inAHouseWithoutADoor = "0xA9B4001D [80 106 48]", "0xA9B4001E [84 128 48]"
	for _, loc := range []string{inTheInn, inAHouseWithoutADoor} {
		walk := must(bot.WalkTo(must(space.ParsePlace(loc)).Position, client.WalkOptions{}))
		for !walk.Done() {
			check(bot.Step(client.TickLength))
		}
		fmt.Println(walk.Outcome())
	}
	// Output:
	// arrived
	// blocked
}
