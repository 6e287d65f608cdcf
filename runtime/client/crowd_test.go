package client_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/derethkit/derethkit/internal/testkit/memtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/practice"
)

// stroller walks up and down the village's street, on a goroutine of its own.
type stroller struct {
	ticks, arrivals atomic.Int64
	longestGap      atomic.Int64 // between two ticks
}

func (s *stroller) stroll(ctx context.Context, w *client.World, login *client.Login, seed uint64, ready func()) error {
	c := must(w.NewClient(client.Options{}))
	defer func() { _ = c.Close() }()
	if login != nil {
		if err := c.Connect(ctx, *login); err != nil {
			return err
		}
	}
	last, dice := time.Now(), rand.New(rand.NewPCG(seed, 0))
	c.Subscribe(func(e client.Event) {
		if _, ticks := e.(client.Tick); ticks {
			s.ticks.Add(1)
			s.longestGap.Store(max(s.longestGap.Load(), int64(time.Since(last))))
			last = time.Now()
		}
	})
	err := c.Run(ctx, func() bool { return c.Player().Ready })
	for ready(); err == nil; s.arrivals.Add(1) {
		to := place(fmt.Sprintf("0xA9B40025 [%f %f 48]", 94+4*dice.Float64(), 30+60*dice.Float64()))
		var walk *client.Request
		if walk, err = c.WalkTo(to.Position, client.WalkOptions{}); err == nil {
			err = c.Run(ctx, walk.Done)
		}
	}
	if ctx.Err() != nil { // the server closes just after, which may end a walk first
		return nil
	}
	return err
}

// liveHeap is in MB.
func liveHeap() float64 { return float64(memtest.Live()) / 1e6 }

// Online, each client sees all the others over UDP, and the server shares the process's cores and heap.
func BenchmarkHundredClients(b *testing.B) {
	const clients, stretch = 100, 10 * time.Second
	dir := baked.World(b, worldtest.Demo(b))
	for _, where := range []string{"offline", "online"} {
		b.Run(where, func(b *testing.B) {
			w, server := must(client.Open(dir)), must(practice.Listen(practice.Options{Cache: dir, Address: "127.0.0.1:0"}))
			ctx, stop := context.WithCancel(b.Context())
			var running, ready sync.WaitGroup
			defer func() { _ = server.Close(); stop(); running.Wait(); _ = w.Close() }()
			strollers, withOne := make([]stroller, clients), 0.0
			for i := range strollers {
				var login *client.Login
				name := fmt.Sprintf("Bot %c%c", 'a'+i/26, 'a'+i%26)
				if where == "online" {
					login = &client.Login{Server: server.Addr().String(), Account: name, Password: "secret", Character: name, Create: true}
				}
				ready.Add(1)
				running.Go(func() {
					if err := strollers[i].stroll(ctx, w, login, uint64(i), ready.Done); err != nil {
						b.Error(err)
					}
				})
				if i == 0 {
					ready.Wait()
					withOne = liveHeap()
				}
			}
			ready.Wait()
			time.Sleep(2 * time.Second)
			for i := range strollers {
				strollers[i].ticks.Store(0)
				strollers[i].longestGap.Store(0)
				strollers[i].arrivals.Store(0)
			}
			for b.Loop() {
				time.Sleep(stretch)
			}
			var rates, gaps []float64
			walks := 0.0
			for i := range strollers {
				rates = append(rates, float64(strollers[i].ticks.Load())/b.Elapsed().Seconds())
				gaps, walks = append(gaps, float64(strollers[i].longestGap.Load())/1e6), walks+float64(strollers[i].arrivals.Load())
			}
			b.ReportMetric(slices.Min(rates), "least-ticks/s")
			b.ReportMetric(slices.Max(gaps), "longest-gap-ms")
			b.ReportMetric(walks, "walks")
			b.ReportMetric((liveHeap()-withOne)/(clients-1), "MB/client")
			stop()
		})
	}
}
