//go:build cgo && linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
)

// roamer is an acplay process that runs ahead after each teleport.
type roamer struct {
	*exec.Cmd
	in     io.Writer
	out    *json.Decoder
	stderr bytes.Buffer
}

func startRoamer(ctx context.Context, t *testing.T, cache string) *roamer {
	t.Helper()
	config := t.TempDir()
	script := filepath.Join(config, "run.lua")
	r := &roamer{Cmd: exec.CommandContext(ctx, os.Args[0], "--headless", "--cache", cache, "--json", "--trace", "physics", "--plugin", script)}
	r.Env, r.Stderr = append(os.Environ(), asProgram+"=1", "XDG_CONFIG_HOME="+config), &r.stderr
	in, errIn := r.StdinPipe()
	out, errOut := r.StdoutPipe()
	errScript := os.WriteFile(script, []byte(`on("teleport", function() move({forward = 1}) end)`), 0o600)
	if err := errors.Join(errIn, errOut, errScript, r.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = r.Process.Kill(), r.Wait() })
	r.in, r.out = in, json.NewDecoder(out)
	return r
}

// cross teleports to a landblock's east edge, and returns the height at which the player has run into the next.
func (r *roamer) cross(from space.Landblock) (float32, error) {
	_, err := fmt.Fprintf(r.in, "/tele %v [191.5 96 0] 0.707107 0 0 -0.707107\n", from.Cell(1))
	for err == nil {
		var tick struct {
			Cell     space.CellID
			Pos      [3]float32
			Grounded bool
		}
		err = r.out.Decode(&tick)
		if block := tick.Cell.Landblock(); tick.Grounded && block.X() == from.X()+1 && block.Y() == from.Y() {
			return tick.Pos[2], nil
		}
	}
	return 0, fmt.Errorf("leaving %v: %w, %w: %s", from, err, r.Wait(), &r.stderr)
}

// Each bake raises a plain, and meanwhile each process goes to a part of it that it has not loaded yet.
func TestEightProcessesPlayThroughTenRebakes(t *testing.T) {
	t.Parallel()
	const processes, rebakes, stride = 8, 10, 4
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	dats, plain := worldtest.Village(t), func(x, y int) space.Landblock { return space.Landblock((0xB0+x)<<8 | (0xB0 + y)) }
	raise := func(height uint8) {
		for i := range (rebakes + 2) * stride * processes {
			flat := &record.LandBlock{Header: record.Header{ID: plain(i/processes, i%processes).TerrainID()}}
			for corner := range flat.Terrain {
				flat.Terrain[corner], flat.Heights[corner] = space.NewSample(1, 0, 1), height // all road, so no scenery
			}
			dats.Put(t, dat.Cell, flat)
		}
	}
	raise(10)
	cache := baked.World(t, dats)
	height := func() float32 {
		w, err := client.Open(cache)
		if err != nil {
			t.Fatal(err)
		}
		ground, err := w.Ground(plain(0, 0), 1, 1)
		if err = errors.Join(err, w.Close()); err != nil {
			t.Fatal(err)
		}
		return ground.Z
	}
	first, roamers := height(), make([]*roamer, processes)
	for i := range roamers {
		roamers[i] = startRoamer(ctx, t, cache)
	}
	for round := range rebakes + 2 { // the first waits for all to open the cache, and the last follows the last bake
		var group errgroup.Group
		for i, r := range roamers {
			group.Go(func() error {
				z, err := r.cross(plain(round*stride, i))
				if err == nil && exact.Abs(z-first) > 0.01 {
					err = fmt.Errorf("process %d runs at a height of %v, where it began with %v", i, z, first)
				}
				return err
			})
		}
		var err error
		before := height()
		if round > 0 && round <= rebakes {
			raise(uint8(10 + round))
			if _, err = bake.Run(ctx, bake.Options{Dats: dats.Save(t), Cache: cache}); err == nil && height() <= before {
				err = errors.New("the bake changed nothing")
			}
		}
		if err = errors.Join(err, group.Wait()); err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
	}
	for _, r := range roamers {
		_, err := io.WriteString(r.in, "/quit\n")
		for printing := true; printing; {
			printing = r.out.Decode(new(any)) == nil
		}
		if err = errors.Join(err, r.Wait()); err != nil || r.stderr.Len() > 0 {
			t.Errorf("%v: %s", err, &r.stderr)
		}
	}
}
