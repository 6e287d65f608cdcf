// Package practice runs a small server on loopback that answers a client as ACE does, for tests and for trying online
// play without ACE. It is not a game server: it stores nothing and takes a client's word for nearly everything.
// docs/bots/practice-server.md describes it.
package practice

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	realm "github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// DefaultAddress is where a server listens unless it is told otherwise.
const DefaultAddress = "127.0.0.1:9000"

// Options sets a server up.
type Options struct {
	// Cache is the folder of the baked cache, which must be made from the same dats as the clients'.
	Cache string
	// Address is a loopback address and a port; the next port is used too. Port 0 takes any free pair.
	Address string
	// Loss, Duplicate and Reorder are chances from 0 to 1, for each datagram in each direction.
	Loss, Duplicate, Reorder float64
	// Delay holds each datagram back, in each direction, for up to ten seconds.
	Delay time.Duration
	// Seed decides those faults, and hits and damage.
	Seed uint64
	// Patches are files whose records are sent to a client with older dats. The Cache must have been baked with them.
	Patches []string
	// OfferPatches, without Patches, offers such a client the missing iterations with no records, where it would be booted.
	OfferPatches bool
	// Log, unless nil, is given a line for each thing of note, from one goroutine at a time. No line holds a password.
	Log func(line string)
}

// Server is a running server.
type Server struct {
	address netip.AddrPort
	close   func() error
}

// Listen starts a server, which runs on a goroutine of its own until Close.
func Listen(o Options) (*Server, error) {
	address, err := o.check()
	if err != nil {
		return nil, err
	}
	config := realm.Config{Seed: o.Seed, OfferPatches: o.OfferPatches, Log: o.Log}
	for _, path := range o.Patches {
		file, err := patch.Open(path)
		if err != nil {
			return nil, err
		}
		config.Patches = append(config.Patches, file.Patch)
	}
	w, err := world.Open(o.Cache)
	if err != nil {
		return nil, err
	}
	first, second, err := link.ListenUDPPair(address)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot listen on %v; if another server has it, choose another port: %w", address, err), w.Cache.Close())
	}
	faulty := func(socket link.Socket, seed uint64) link.Socket {
		return link.Faulty(socket, link.Faults{Seed: seed, Loss: o.Loss, Duplicate: o.Duplicate, Reorder: o.Reorder, Delay: o.Delay})
	}
	inner, err := realm.New(w, faulty(first, o.Seed), faulty(second, ^o.Seed), config)
	if err != nil {
		return nil, errors.Join(err, first.Close(), second.Close(), w.Cache.Close())
	}
	stop := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() { run(inner, stop) })
	return &Server{first.Addr(), sync.OnceValue(func() error {
		close(stop)
		running.Wait()
		return errors.Join(inner.Close(), w.Cache.Close())
	})}, nil
}

func run(s *realm.Server, stop <-chan struct{}) {
	start, ticker := time.Now(), time.NewTicker(10*time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-stop:
			return
		case <-ticker.C:
			s.Step(time.Since(start))
		}
	}
}

// check looks no name up, so that nothing but loopback is ever touched.
func (o Options) check() (netip.AddrPort, error) {
	text := cmp.Or(o.Address, DefaultAddress)
	if port, ok := strings.CutPrefix(text, "localhost:"); ok {
		text = "127.0.0.1:" + port
	}
	address, err := netip.ParseAddrPort(text)
	if err != nil || !address.Addr().IsLoopback() {
		return address, fmt.Errorf("%q is not a loopback address with a port, such as %s: the practice server is not safe to offer to a network", text, DefaultAddress)
	}
	for _, chance := range []float64{o.Loss, o.Duplicate, o.Reorder} {
		if !(chance >= 0 && chance <= 1) {
			return address, fmt.Errorf("%v is not a chance of loss, duplication or reordering: give one from 0 to 1", chance)
		}
	}
	if o.Delay < 0 || o.Delay > 10*time.Second {
		return address, fmt.Errorf("%v is not a usable delay: give one from 0 to 10s", o.Delay)
	}
	return address, nil
}

// Addr returns the address that clients connect to.
func (s *Server) Addr() netip.AddrPort { return s.address }

// Close boots the clients, stops the server and waits for it. All accounts and characters are lost.
func (s *Server) Close() error { return s.close() }
