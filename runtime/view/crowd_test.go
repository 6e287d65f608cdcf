//go:build cgo && linux

package view

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/screentest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

// BenchmarkCrowd measures the client's own CPU time for a frame, with every window of the game open, a busy chat
// and 200 characters walking about in view. The server runs between the frames.
func BenchmarkCrowd(b *testing.B) {
	const walkers, warmUp, frames = 200, 300, 1800
	const chatEvery = 30 // frames
	screentest.Claim(b)
	r := clienttest.New(b, baked.World(b, worldtest.Demo(b)))
	c := r.Join("Wren")
	random := rand.New(rand.NewPCG(1, 1))
	inStreet := func() space.Position {
		at := mgl32.Vec3{92 + 8*random.Float32(), 98 + 60*random.Float32(), 48}
		return cache.Spot{Cell: space.Landblock(0xA9B4).CellAt(at[0], at[1]), Origin: at}.Position()
	}
	for i := range uint32(walkers) {
		r.Server.AddWalker(fmt.Sprint("Walker ", i), i, inStreet(), inStreet(), inStreet(), inStreet())
	}
	r.Run(2 * time.Second)
	r.Clients = nil // the window steps it

	var times []time.Duration
	measure := func(p *gameWindow) error {
		for _, window := range []string{"Inventory", "Character", "Spellbook", "Enchantments", "Social", "Map"} {
			p.Open(window)
		}
		for i := range 50 {
			c.Print(fmt.Sprint("A line of the chat that has the number ", i))
		}
		c.Do(client.Controls{Turn: 1})
		display := time.NewTicker(benchFrame)
		defer display.Stop()
		for frame := range warmUp + frames {
			<-display.C
			if frame%chatEvery == 0 {
				c.Print(fmt.Sprint("A line of the chat in frame ", frame))
			}
			r.StepServer(benchFrame)
			own, _, err := p.timeComposing(benchFrame.Seconds())
			if err != nil {
				return err
			}
			p.present()
			if frame >= warmUp {
				times = append(times, own)
			}
		}
		return nil
	}
	for b.Loop() {
		r.Do(withGameWindow(c, Options{Width: 1920, Height: 1080, NoAudio: true}, measure))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
	b.ReportMetric(float64(len(c.Objects())), "objects")
}
