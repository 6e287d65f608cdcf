// Package clienttest plays clients on a practice server, over a network in memory and in simulated time.
package clienttest

import (
	"net/netip"
	"testing"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
)

// Address is where the server listens.
const Address = "127.0.0.1:9000"

// Rig is a world, its server and its clients.
type Rig struct {
	World   *client.World
	Server  *practice.Server              // nil until the first login
	Clients []*client.Client              // those that Run steps
	Address string                        // where the server listens
	Config  practice.Config               // of the server
	Wrap    func(link.Socket) link.Socket // unless nil, is given each client's socket
	Options client.Options                // of the clients that Join
	Down    bool                          // Run does not step the server

	t       testing.TB
	network link.Network
	ports   uint16
	now     time.Duration
}

// New opens a cache for the length of a test.
func New(t testing.TB, cache string) *Rig {
	t.Helper()
	r := &Rig{Address: Address, t: t, ports: 20000}
	var err error
	r.World, err = client.Open(cache)
	r.Do(err)
	t.Cleanup(func() { _ = r.World.Close() })
	return r
}

// Do ends the test if there is an error.
func (r *Rig) Do(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// Offline adds a client.
func (r *Rig) Offline(options client.Options) *client.Client {
	r.t.Helper()
	if options.Network == nil {
		options.Network = r.Dialer()
	}
	c, err := r.World.NewClient(options)
	r.Do(err)
	r.t.Cleanup(func() { _ = c.Close() })
	r.Clients = append(r.Clients, c)
	return c
}

// Dialer returns the way to the rig's server, which it starts at the first login.
func (r *Rig) Dialer() *link.Dialer {
	return &link.Dialer{
		Resolve:     link.Resolve,
		IsSimulated: true,
		Listen: func(server netip.AddrPort) (_ link.Socket, err error) {
			if r.Server == nil {
				first, second := r.network.ListenPair(server)
				r.Server, err = practice.New(r.Clients[0].Scene().World, first, second, r.Config)
			}
			r.ports++
			socket := r.network.Listen(netip.AddrPortFrom(server.Addr(), r.ports))
			if r.Wrap != nil {
				socket = r.Wrap(socket)
			}
			return socket, err
		},
		Sleep: func() time.Duration {
			r.StepServer(client.TickLength)
			return client.TickLength
		},
	}
}

// Login returns what makes and enters a character, on an account of the same name.
func Login(name string) client.Login {
	return client.Login{Server: Address, Account: name, Password: "secret", Character: name, Create: true}
}

// Join adds a client, and brings it into the world.
func (r *Rig) Join(name string) *client.Client {
	r.t.Helper()
	c := r.Offline(r.Options)
	r.Do(c.Connect(r.t.Context(), Login(name)))
	r.Await(name+" entering the world", func() bool { return c.Player().Ready })
	return c
}

// Travel teleports a client to a place as the server's @tele knows them.
func (r *Rig) Travel(c *client.Client, place string) {
	r.t.Helper()
	r.Do(c.Say("@tele " + place))
	r.Await("portal space", func() bool { return !c.Player().Ready })
	r.Await("arriving", func() bool { return c.Player().Ready })
}

// StepServer lets time pass for the server alone.
func (r *Rig) StepServer(dt time.Duration) {
	r.now += dt
	if r.Server != nil && !r.Down {
		r.Server.Step(r.now)
	}
}

// Run lets some time pass, a tick at a time.
func (r *Rig) Run(length time.Duration) {
	r.t.Helper()
	for ; length > client.TickLength/2; length -= client.TickLength {
		r.StepServer(client.TickLength)
		for _, c := range r.Clients {
			r.Do(c.Step(client.TickLength))
		}
	}
}

// Await runs until something is so, and ends the test if that takes ten minutes.
func (r *Rig) Await(what string, done func() bool) {
	r.t.Helper()
	for until := r.now + 10*time.Minute; !done(); r.Run(client.TickLength) {
		if r.now > until {
			r.t.Fatalf("%s did not happen", what)
		}
	}
}

// Find returns the nearest object of a name, and ends the test if there is none.
func (r *Rig) Find(c *client.Client, name string) client.Object {
	r.t.Helper()
	for _, o := range c.Objects() {
		if o.Name == name {
			return o
		}
	}
	r.t.Fatalf("there is no %s among %v", name, c.Objects())
	return client.Object{}
}
