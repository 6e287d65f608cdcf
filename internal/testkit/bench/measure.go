package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// cost is what a program took.
type cost struct {
	wall   time.Duration
	cpu    time.Duration // user and system time, all cores added up
	memory int64         // the peak of what is not a mapped file; 0 outside Linux
}

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
func mebibytes(n int64) float64            { return float64(n) / (1 << 20) }

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}

// measure runs a command several times, each after prepare, and returns the median times and the highest memory.
func measure(runs int, prepare func(), command []string) (c cost) {
	var times, cpuTimes []time.Duration
	for range runs {
		if prepare != nil {
			prepare()
		}
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Stderr = os.Stderr
		started := time.Now()
		check(cmd.Start())
		ended := make(chan error)
		go func() { ended <- cmd.Wait() }()
		for running := true; running; {
			select {
			case err := <-ended:
				running = false
				if cmd.ProcessState.ExitCode() != 1 { // 1 is a finding, such as a difference
					check(err)
				}
			case <-time.After(20 * time.Millisecond):
				c.memory = max(c.memory, anonymousMemory(cmd.Process.Pid))
			}
		}
		times = append(times, time.Since(started))
		cpuTimes = append(cpuTimes, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
	}
	c.wall, c.cpu = median(times), median(cpuTimes)
	return c
}

func anonymousMemory(pid int) int64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // the process may have ended
	_, rest, _ := strings.Cut(string(status), "RssAnon:")
	var kibibytes int64
	_, _ = fmt.Sscan(rest, &kibibytes)
	return kibibytes << 10
}

// readLandblocks reads every landblock's outdoors once, in a random order, on one goroutine.
func readLandblocks(dir string) time.Duration {
	c, err := cache.Open(dir)
	check(err)
	blocks := slices.Collect(space.WholeWorld().Landblocks())
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(blocks), func(i, j int) { blocks[i], blocks[j] = blocks[j], blocks[i] })
	times := make([]time.Duration, len(blocks))
	for i, block := range blocks {
		started := time.Now()
		_, err := c.Outdoors(block)
		times[i] = time.Since(started)
		check(err)
	}
	check(c.Close())
	return median(times)
}

func openCache(dir string) time.Duration {
	times := make([]time.Duration, 21)
	for i := range times {
		started := time.Now()
		c, err := cache.Open(dir)
		check(err)
		_, err = c.Outdoors(0xA9B4)
		times[i] = time.Since(started)
		check(cmp.Or(err, c.Close()))
	}
	return median(times)
}
