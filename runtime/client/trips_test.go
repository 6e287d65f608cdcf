package client_test

import (
	"flag"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/trips"
	"github.com/derethkit/derethkit/runtime/client"
)

var (
	tripsCache = flag.String("cache", "", "`folder` of a cache of the retail-size world, for the benchmarks of routes")
	tripCount  = flag.Int("trips", 1000, "of each class")
	firstTrip  = flag.Int("first-trip", 0, "the `number`, and so the seed, of the first trip")
)

func pickTrips(b *testing.B, class trips.Class, count int) []trips.Trip {
	if *tripsCache == "" {
		b.Skip("give -cache; 'make trips' does")
	}
	c := must(cache.Open(*tripsCache))
	defer func() { _ = c.Close() }()
	picker, picked := must(trips.NewPicker(c)), make([]trips.Trip, count)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range picked {
		group.Go(func() (err error) {
			picked[i], err = picker.Pick(class, *firstTrip+i)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		b.Fatal(err)
	}
	return picked
}

// makeTrip reports whether a new offline client ends within a metre of the goal.
func makeTrip(w *client.World, trip trips.Trip, o client.WalkOptions) (walk *client.Request, arrived bool) {
	c := must(w.NewClient(client.Options{At: &space.Place{Position: trip.From, Exact: true}}))
	defer func() { _ = c.Close() }()
	walk = c.Do(client.WalkTo{To: trip.To, WalkOptions: o})
	for !walk.Done() {
		check(c.Step(client.TickLength))
	}
	return walk, walk.OK() && client.Distance(c.Player().Position, trip.To) <= 1
}

// BenchmarkTrips plans and walks trips that random walks of the physics have made. docs/internals/routes.md has the method.
func BenchmarkTrips(b *testing.B) {
	for _, class := range trips.Classes() {
		b.Run(string(class), func(b *testing.B) {
			picked := pickTrips(b, class, *tripCount)
			for b.Loop() {
				planTrips(b, picked)
				walkTrips(b, picked)
			}
		})
	}
}

// planTrips plans each once, one at a time, in a world that has just been opened.
func planTrips(b *testing.B, picked []trips.Trip) {
	w := must(client.Open(*tripsCache))
	defer func() { _ = w.Close() }()
	var times []float64
	for _, trip := range picked {
		began := time.Now()
		_, _ = w.FindRoute(b.Context(), trip.From, trip.To, client.RouteOptions{JumpSkill: new(client.DefaultSkill)}) // the walk tells of failures
		times = append(times, time.Since(began).Seconds()*1000)
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "median-plan-ms")
	b.ReportMetric(times[len(times)*99/100], "p99-plan-ms")
}

func walkTrips(b *testing.B, picked []trips.Trip) {
	w := must(client.Open(*tripsCache))
	defer func() { _ = w.Close() }()
	var arrivals, straightArrivals atomic.Int64
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, trip := range picked {
		group.Go(func() error {
			if walk, arrived := makeTrip(w, trip, client.WalkOptions{}); arrived {
				arrivals.Add(1)
			} else {
				b.Logf("trip %d, %v: %s: %v", *firstTrip+i, trip, walk.Outcome(), walk.Err())
			}
			if _, arrived := makeTrip(w, trip, client.WalkOptions{Straight: true}); arrived {
				straightArrivals.Add(1)
			}
			return nil
		})
	}
	_ = group.Wait() // none fails
	b.ReportMetric(100*float64(arrivals.Load())/float64(len(picked)), "%arrive")
	b.ReportMetric(100*float64(straightArrivals.Load())/float64(len(picked)), "%arrive-straight")
}

// BenchmarkWalkers has 500 clients walk to and fro all over the world in real time, each on a goroutine of its own.
func BenchmarkWalkers(b *testing.B) {
	const clients, warmUp, stretch = 500, 15 * time.Second, 20 * time.Second
	picked := pickTrips(b, trips.Near, clients)
	w := must(client.Open(*tripsCache))
	defer func() { _ = w.Close() }()
	var ticks, longestGap, following atomic.Int64
	var stopped atomic.Bool
	var running sync.WaitGroup
	before := liveHeap()
	for _, trip := range picked {
		running.Go(func() {
			c := must(w.NewClient(client.Options{At: &space.Place{Position: trip.From, Exact: true}}))
			defer func() { _ = c.Close() }()
			last := time.Now()
			c.Subscribe(func(e client.Event) {
				if _, isTick := e.(client.Tick); isTick {
					ticks.Add(1)
					longestGap.Store(max(longestGap.Load(), int64(time.Since(last))))
					last = time.Now()
				}
			})
			for !stopped.Load() {
				walk := c.Do(client.WalkTo{To: trip.To})
				check(c.Run(b.Context(), func() bool { return walk.Done() || stopped.Load() }))
				if _, isFollowing := c.Route(); isFollowing {
					following.Add(1)
				}
				trip.From, trip.To = trip.To, trip.From
			}
		})
	}
	time.Sleep(warmUp)
	ticks.Store(0)
	longestGap.Store(0)
	for b.Loop() {
		time.Sleep(stretch)
	}
	b.ReportMetric(float64(ticks.Load())/clients/b.Elapsed().Seconds(), "ticks/s")
	b.ReportMetric(math.Round(time.Duration(longestGap.Load()).Seconds()*1000), "longest-gap-ms")
	b.ReportMetric((liveHeap()-before)/clients, "MB/client")
	stopped.Store(true)
	running.Wait()
	b.ReportMetric(float64(following.Load()), "on-a-route")
}
