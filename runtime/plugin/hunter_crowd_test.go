//go:build unix

package plugin_test

import (
	"context"
	"fmt"
	"net/netip"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
	"github.com/derethkit/derethkit/runtime/plugin"
)

// Each client runs hunter.lua on a goroutine of its own, and has a wolf to itself. All stand along the village's two
// roads, so each sees all the others and their wolves. The server shares the process's cores and heap.
func BenchmarkHundredHunters(b *testing.B) {
	const clients, stretch = 100, 30 * time.Second
	dir := baked.World(b, worldtest.Demo(b))
	w := must(client.Open(dir))
	spots := roadSpots(w, clients)
	ctx, stop := context.WithCancel(b.Context())
	var running, ready sync.WaitGroup
	defer func() { stop(); running.Wait(); _ = w.Close() }()
	address, serve := serverWithWolves(b, dir, spots)
	running.Go(func() { serve(ctx) })

	hunters, withOne := make([]crowdHunter, clients), 0.0
	for i := range hunters {
		name := botName(i)
		login := client.Login{Server: address, Account: name, Password: "secret", Character: name, Create: true}
		ready.Add(1)
		running.Go(func() {
			err := hunters[i].hunt(ctx, w, login, spots[i], ready.Done)
			if ctx.Err() == nil {
				b.Errorf("%s has ended: %v", name, err)
			}
		})
		if i == 0 {
			ready.Wait()
			time.Sleep(5 * time.Second) // for the landblocks around it, which all will share
			withOne = liveHeap()
		}
	}
	ready.Wait()
	time.Sleep(5 * time.Second)
	for i := range hunters {
		hunters[i].ticks.Store(0)
		hunters[i].kills.Store(0)
	}
	before := processTime()
	for b.Loop() {
		time.Sleep(stretch)
	}
	ticks, kills, seconds := hunters[0].ticks.Load(), int64(0), b.Elapsed().Seconds()
	for i := range hunters {
		ticks, kills = min(ticks, hunters[i].ticks.Load()), kills+hunters[i].kills.Load()
	}
	b.ReportMetric(float64(ticks)/seconds, "least-ticks/s")
	b.ReportMetric(float64(kills), "kills")
	b.ReportMetric((processTime()-before).Seconds()/seconds, "cores")
	b.ReportMetric((liveHeap()-withOne)/(clients-1), "MB/client")
}

// This is the same crowd on one goroutine, with a network in memory. It shows the cost on a machine that is busy too.
func BenchmarkHundredHuntersInSimulatedTime(b *testing.B) {
	const clients, stretch = 100, 10 * time.Second
	r := clienttest.New(b, baked.World(b, worldtest.Demo(b)))
	allReady := func() bool {
		return !slices.ContainsFunc(r.Clients, func(c *client.Client) bool { return !c.Player().Ready })
	}
	hosts, withOne := make([]*plugin.Host, clients), 0.0
	for i := range hosts {
		c := r.Offline(client.Options{})
		r.Do(c.Connect(b.Context(), clienttest.Login(botName(i))))
		hosts[i] = plugin.NewHost(c, plugin.Options{Warn: func(err error) { b.Error(err) }})
		b.Cleanup(func() { _ = hosts[i].Close() })
		r.Do(hosts[i].Load(examples + "hunter.lua"))
		if i == 0 {
			r.Await("the first login", allReady)
			time.Sleep(5 * time.Second) // for the landblocks around it, which all will share
			r.Run(time.Second)
			withOne = liveHeap()
		}
	}
	r.Await("the logins", allReady)
	for i, spot := range roadSpots(r.World, clients) {
		r.Server.Teleport(botName(i), spot)
		addWolfBeside(r.Server, spot)
	}
	r.Run(time.Second)
	r.Await("the arrivals", allReady)
	for _, host := range hosts {
		r.Do(host.Enter("/hunt"))
	}
	before := processTime()
	for b.Loop() {
		r.Run(stretch)
	}
	b.ReportMetric((processTime()-before).Seconds()/stretch.Seconds()/float64(b.N), "cores")
	b.ReportMetric((liveHeap()-withOne)/(clients-1), "MB/client")
	for _, c := range r.Clients {
		c.Do(client.Disconnect{}) // or each would wait in turn to be logged off
	}
}

func botName(i int) string { return fmt.Sprintf("Bot %c%c", 'a'+i/26, 'a'+i%26) }

func roadSpots(w *client.World, count int) (spots []space.Position) {
	for i := range count {
		x, y := float32(96), 8+3.6*float32(i/2)
		if i%2 == 1 {
			x, y = y, x
		}
		spots = append(spots, position(fmt.Sprintf("0xA9B40001 [%f %f %f]", x, y, must(w.Ground(0xA9B4, x, y)).Z)))
	}
	return spots
}

func addWolfBeside(server *practice.Server, at space.Position) {
	at.Origin[0]++
	server.AddWolf(practice.Wolf, at)
}

func serverWithWolves(b *testing.B, cache string, spots []space.Position) (address string, serve func(context.Context)) {
	w := must(world.Open(cache))
	first, second, err := link.ListenUDPPair(netip.MustParseAddrPort("127.0.0.1:0"))
	if err != nil {
		b.Fatal(err)
	}
	server := must(practice.New(w, first, second, practice.Config{}))
	for _, at := range spots {
		addWolfBeside(server, at)
	}
	return first.Addr().String(), func(ctx context.Context) {
		for start := time.Now(); ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
			server.Step(time.Since(start))
		}
		_, _ = server.Close(), w.Cache.Close()
	}
}

type crowdHunter struct{ ticks, kills atomic.Int64 }

func (h *crowdHunter) hunt(ctx context.Context, w *client.World, login client.Login, spot space.Position, ready func()) error {
	c := must(w.NewClient(client.Options{}))
	defer func() { _ = c.Close() }()
	host := plugin.NewHost(c, plugin.Options{Warn: func(err error) { panic(err) }})
	defer func() { _ = host.Close() }()
	c.Subscribe(func(e client.Event) {
		switch e.(type) {
		case client.Tick:
			ticking.RLock()
			h.ticks.Add(1)
			ticking.RUnlock()
		case client.Killed:
			h.kills.Add(1)
		}
	})
	arrived := func() bool { return c.Player().Ready && client.Distance(c.Player().Position, spot) < 3 }
	err := inOrder(
		func() error { return host.Load(examples + "hunter.lua") },
		func() error { return c.Connect(ctx, login) },
		func() error { return c.Run(ctx, func() bool { return c.Player().Ready }) },
		func() error { return c.Say("@tele " + spot.String()) },
		func() error { return c.Run(ctx, arrived) },
		func() error { return host.Enter("/hunt") },
	)
	ready()
	if err != nil {
		return err
	}
	return c.Run(ctx, nil)
}

func inOrder(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// ticking is locked to hold up the hunters.
var ticking sync.RWMutex

// liveHeap is in MB, with the stacks. The hunters wait, since all that they allocate during a collection counts as live.
func liveHeap() float64 {
	ticking.Lock()
	defer ticking.Unlock()
	time.Sleep(2 * client.TickLength)
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc+stats.StackInuse) / 1e6
}

func processTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on a wrong argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
