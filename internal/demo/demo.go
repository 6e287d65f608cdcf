// Package demo generates an invented world as four ordinary dats. A seed and a size give the same bytes on every
// machine. docs/operators/demo-world.md describes what is in it.
package demo

import (
	"context"
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/town"
)

// DefaultSeed is the seed of the world that the documentation shows.
const DefaultSeed = 1

// Size is how much world to generate.
type Size int

const (
	// Small is the island alone.
	Small Size = iota
	// Retail surrounds the island with a mainland, and has as many records and bytes as the game's last dats.
	Retail
	// Tenth is Retail with a tenth of every count, for measuring how work scales.
	Tenth
)

func (s Size) String() string {
	switch s {
	case Small:
		return "small"
	case Retail:
		return "retail"
	case Tenth:
		return "tenth"
	}
	return fmt.Sprintf("size %d", int(s))
}

// ParseSize reads small, retail or tenth.
func ParseSize(text string) (Size, error) {
	for _, size := range []Size{Small, Retail, Tenth} {
		if strings.EqualFold(text, size.String()) {
			return size, nil
		}
	}
	return Small, fmt.Errorf("%q is not a size: choose small, retail or tenth", text)
}

// Options says which world to generate.
type Options struct {
	Size Size
	// Seed is used as it is, zero included.
	Seed uint64
	// Overwrite allows replacing a demo that has been patched.
	Overwrite bool
	// Progress, if set, is told how far each stage has come. It is called from the goroutine that called Write.
	Progress func(stage string, done, total int64)
}

// Place is a named position, which is the same for every seed and size.
type Place = town.Place

// Places lists those of docs/operators/demo-world.md, starting with the village.
func Places() []Place { return town.Places() }

// Write generates a world into a folder, which it creates if need be. It replaces an untouched demo, but no other
// dats. If it fails or is cancelled, the folder keeps what it had.
func Write(ctx context.Context, dir string, options Options) error {
	share, known := map[Size]int{Small: 0, Retail: 1000, Tenth: 100}[options.Size]
	if !known {
		return fmt.Errorf("%v is unknown: choose small, retail or tenth", options.Size)
	}
	return write(ctx, dir, options, share)
}

// write generates the island, and so many thousandths of the retail counts.
func write(ctx context.Context, dir string, options Options, thousandths int) error {
	out, err := newOutput(dir, options.Overwrite)
	if err != nil {
		return err
	}
	defer out.discard()
	lib := library.New(ctx, options.Seed, out.writers, options.Progress)
	generate(lib, thousandths)
	if err := lib.Err(); err != nil {
		return fmt.Errorf("writing the demo world to %s: %w", dir, err)
	}
	return out.publish()
}
