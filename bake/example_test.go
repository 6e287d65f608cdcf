package bake_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo"
)

func Example() {
	work, _ := os.MkdirTemp("", "example")
	defer func() { _ = os.RemoveAll(work) }()
	ctx, dats := context.Background(), filepath.Join(work, "dats")
	_ = demo.Write(ctx, dats, demo.Options{Seed: demo.DefaultSeed}) // your own dats go here

	one, two := filepath.Join(work, "one"), filepath.Join(work, "two")
	for dir, area := range map[string]space.Area{one: {Min: 0xA9B4, Max: 0xA9B4}, two: {Min: 0xA9B4, Max: 0xA9B5}} {
		if _, err := bake.Run(ctx, bake.Options{Dats: dats, Cache: dir, Area: &area}); err != nil {
			fmt.Println(err)
		}
	}
	changes, err := bake.Diff(ctx, bake.DiffOptions{Old: one, New: two, Only: []string{"terrain"}})
	fmt.Println(changes[0].ID, changes[0].Kind, changes[0].Change, changes[0].Causes, err)
	// Output: A9B5 terrain added [0xA9B5FFFF] <nil>
}
