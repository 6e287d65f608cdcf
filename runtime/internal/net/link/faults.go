package link

import (
	"bytes"
	"math/rand/v2"
	"net/netip"
	"slices"
	"time"
)

// Faults describes a bad network. Each chance is from 0 to 1, for each datagram in each direction.
type Faults struct {
	Seed      uint64
	Loss      float64
	Duplicate float64
	Reorder   float64       // the chance of being held up to 100 ms more, so that later ones overtake
	Delay     time.Duration // each way
}

const reorderDelay = 100 * time.Millisecond

// Faulty returns a socket with faults in both directions. Delayed datagrams are delivered during later calls.
func Faulty(socket Socket, faults Faults) Socket {
	return &faulty{socket: socket, faults: faults, random: rand.New(rand.NewPCG(faults.Seed, 0))}
}

type faulty struct {
	socket  Socket
	faults  Faults
	random  *rand.Rand
	in, out []delayed // the earliest first
}

type delayed struct {
	datagram
	due time.Duration
}

func (f *faulty) schedule(queue []delayed, now time.Duration, d datagram) []delayed {
	if f.random.Float64() < f.faults.Loss {
		return queue
	}
	copies := 1
	if f.random.Float64() < f.faults.Duplicate {
		copies++
	}
	for range min(copies, socketQueue-len(queue)) {
		due := now + f.faults.Delay
		if f.random.Float64() < f.faults.Reorder {
			due += 1 + time.Duration(f.random.Int64N(int64(reorderDelay)))
		}
		at := len(queue)
		for at > 0 && queue[at-1].due > due {
			at--
		}
		queue = slices.Insert(queue, at, delayed{d, due})
	}
	return queue
}

func (f *faulty) release(now time.Duration) (err error) {
	for len(f.out) > 0 && f.out[0].due <= now {
		err = f.socket.Send(now, f.out[0].peer, f.out[0].data)
		f.out[0], f.out = delayed{}, f.out[1:]
	}
	return err
}

func (f *faulty) Send(now time.Duration, to netip.AddrPort, data []byte) error {
	f.out = f.schedule(f.out, now, datagram{to, bytes.Clone(data)})
	return f.release(now)
}

func (f *faulty) Receive(now time.Duration) (netip.AddrPort, []byte, bool) {
	_ = f.release(now) // one more way to lose a datagram
	for range socketQueue {
		from, data, ok := f.socket.Receive(now)
		if !ok {
			break
		}
		f.in = f.schedule(f.in, now, datagram{from, data})
	}
	if len(f.in) == 0 || f.in[0].due > now {
		return netip.AddrPort{}, nil, false
	}
	d := f.in[0]
	f.in[0], f.in = delayed{}, f.in[1:]
	return d.peer, d.data, true
}

// Close sends the delayed datagrams, and closes the socket.
func (f *faulty) Close() error {
	if len(f.out) > 0 {
		_ = f.release(f.out[len(f.out)-1].due)
	}
	return f.socket.Close()
}
