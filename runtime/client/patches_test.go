package client_test

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/refresh"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/serverpatch"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

const (
	village, farLand space.Landblock = 0xA9B4, 0xA9C0
	newPalettes                      = 40
)

// patchedServer is a player's dats and cache, and a server's. That has lifted the village, and added land far from it.
type patchedServer struct {
	dats, own, theirs string
	patch             *patch.Patch
}

func newPatchedServer(t *testing.T) *patchedServer {
	world := worldtest.Village(t)
	s := &patchedServer{dats: world.Save(t)}
	worldtest.Edit(t, world, dat.Cell, village.TerrainID(), func(b *record.LandBlock) {
		for i := range b.Heights {
			b.Heights[i] += 4
		}
	})
	world.Put(t, dat.Cell, &record.LandBlock{Header: record.Header{ID: farLand.TerrainID()}})
	for i := range space.ID(newPalettes) {
		world.Put(t, dat.Portal, &record.Palette{Header: record.Header{ID: 0x0400F000 + i}, Colors: []record.Color{record.Color(i)}})
	}
	world.Put(t, dat.Cell, record.NewIteration(2))
	world.Put(t, dat.Portal, record.NewIteration(3))
	path := worldtest.Patch(t, s.dats, world.Save(t))
	s.own, s.theirs = baked.Dats(t, s.dats), t.TempDir()
	file, errFile := patch.Open(path)
	errBake := updatePatched(t.Context(), refresh.Patched{Base: s.own, Cache: s.theirs, Patches: []string{path}}, nil)
	if err := errors.Join(errFile, errBake); err != nil {
		t.Fatal(err)
	}
	s.patch = file.Patch
	return s
}

func updatePatched(ctx context.Context, target refresh.Patched, progress serverpatch.Progress) error {
	return bake.UpdatePatched(ctx, bake.PatchOptions{
		Base: target.Base, Patches: target.Patches, UpdateOptions: bake.UpdateOptions{Cache: target.Cache, Progress: progress},
	})
}

// patchRig is one run of a server, whose clients start from the player's own cache.
type patchRig struct {
	*rig
	bakes   atomic.Int32
	failure atomic.Pointer[error] // of every bake, unless nil
	noBaker bool
}

func (s *patchedServer) start(t *testing.T, cache string, patches ...*patch.Patch) *patchRig {
	r := &patchRig{rig: newRig(t, cache)}
	r.Config.Patches = patches
	r.Offline(client.Options{}) // the server takes the first client's world
	r.World = clienttest.New(t, s.own).World
	return r
}

func (s *patchedServer) keptFile() string {
	file, _ := install.ServerFiles(install.ServerCache(s.own, clienttest.Address))
	return file
}

func (r *patchRig) bake(ctx context.Context, target refresh.Patched, progress serverpatch.Progress) error {
	if failure := r.failure.Load(); failure != nil {
		return *failure
	}
	if !target.IsCurrent() {
		r.bakes.Add(1)
	}
	return updatePatched(ctx, target, progress)
}

func (r *patchRig) logIn(name string, reconnect bool) *guest {
	options := client.Options{Online: true, Baker: r.bake}
	if r.noBaker {
		options.Baker = nil
	}
	p, login := newGuest(r.Offline(options)), clienttest.Login(name)
	login.Server, login.Reconnect = r.Address, reconnect
	r.Do(p.Connect(r.t.Context(), login))
	return p
}

// await slows simulated time down while a client waits for the disk.
func (r *patchRig) await(what string, done func() bool) {
	r.t.Helper()
	r.Await(what, func() bool {
		if slices.ContainsFunc(r.Clients, (*client.Client).WorksOnPatch) {
			time.Sleep(10 * time.Millisecond)
		}
		return done()
	})
}

func (r *patchRig) enter(p *guest) *guest {
	r.t.Helper()
	r.await("entering the world", func() bool { return p.Player().Ready || p.State() == client.Disconnected })
	r.Do(p.problem)
	r.Run(time.Second)
	return p
}

func (r *patchRig) wantRefusal(p *guest, words string) {
	r.t.Helper()
	r.await("the refusal", func() bool { return p.State() == client.Disconnected })
	r.wantEnd(p, client.ErrDats, words)
}

// wantGroundOf checks that a player stands on the terrain that a cache has.
func (r *patchRig) wantGroundOf(p *guest, cache string) {
	r.t.Helper()
	at := p.Player().Position
	want, err := clienttest.New(r.t, cache).World.Ground(at.Cell.Landblock(), at.Origin[0], at.Origin[1])
	r.Do(err)
	if !p.Player().Grounded {
		r.t.Errorf("the player does not stand at %v", at)
	}
	if exact.Abs(at.Origin[2]-want.Z) > 0.1 {
		r.t.Errorf("the player is at %v, and the ground at %v", at, want.Z)
	}
}

func (p *guest) askedFor() (blocks []space.Landblock) {
	for _, m := range sentBy[*wire.DDDRequest](p) {
		blocks = append(blocks, space.CellID(m.ID).Landblock())
	}
	return blocks
}

func (p *guest) patchStages() (stages []client.PatchStage) {
	for _, e := range eventsOf[client.PatchProgress](p) {
		stages = append(stages, e.Stage)
	}
	return slices.Compact(stages)
}

// downloaded returns how many records have come at login.
func (p *guest) downloaded() (records int) {
	for _, e := range eventsOf[client.PatchProgress](p) {
		if e.Stage == client.PatchDownloading && e.Total == newPalettes {
			records = max(records, e.Done)
		}
	}
	return records
}

// TestPatchesFromAServer follows one player's cache through the life of a server, so each step builds on the last.
func TestPatchesFromAServer(t *testing.T) {
	s := newPatchedServer(t)
	datsBefore := install.Inspect(s.dats)
	ownBefore, _ := install.SourceOf(s.own)
	for _, step := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"what is needed to bake is checked before the download", s.withoutTheMeans},
		{"a download that is cut off leaves nothing", s.cutOff},
		{"a bake that fails keeps the download", s.failedBake},
		{"the ground comes before the player arrives", s.firstLogin},
		{"what is baked is played without the dats", s.datsDeleted},
		{"nothing is asked of a server that has stopped patching", s.patchingOff},
		{"far land is asked for when the player gets there", s.laterLogin},
		{"another server has its own world", s.anotherServer},
		{"a server that goes back is played without the patch", s.rolledBack},
		{"two clients patch once", s.together},
	} {
		if !t.Run(step.name, step.run) {
			return
		}
	}
	if !install.Inspect(s.dats).SameFiles(datsBefore) {
		t.Error("the dats were written to")
	}
	if ownAfter, _ := install.SourceOf(s.own); ownAfter.Catalog != ownBefore.Catalog {
		t.Error("the player's own cache was baked again")
	}
}

func (s *patchedServer) withoutTheMeans(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	r := s.start(t, s.theirs, s.patch)
	r.noBaker = true
	r.wantRefusal(r.logIn("Wren", true), "acbake is neither beside this program nor on the PATH")

	r.noBaker = false
	r.Do(os.Rename(s.dats, s.dats+"-away"))
	defer func() { r.Do(os.Rename(s.dats+"-away", s.dats)) }()
	r.wantRefusal(r.logIn("Bram", true), "are gone; put them back")
}

func (s *patchedServer) cutOff(t *testing.T) {
	r := s.start(t, s.theirs, s.patch)
	p := r.logIn("Wren", false)
	r.await("some records", func() bool {
		now, _ := p.Patching()
		return now.Done > 0
	})
	r.Down = true
	r.await("the end", func() bool { return p.State() == client.Disconnected })
	same(t, "stages", p.patchStages(), []client.PatchStage{client.PatchDownloading, client.PatchStopped})
	if _, err := os.Stat(s.keptFile()); err == nil {
		t.Error("a part of the patch was kept")
	}
	if p.World() != r.World {
		t.Error("the client has left its own world")
	}
}

func (s *patchedServer) failedBake(t *testing.T) {
	r := s.start(t, s.theirs, s.patch)
	r.failure.Store(new(errors.New("the disk is full")))
	r.wantRefusal(r.logIn("Wren", true), "the disk is full")
	if _, err := patch.Open(s.keptFile()); err != nil {
		t.Error(err)
	}
	r.Do(os.WriteFile(s.keptFile(), []byte("a damaged patch is fetched again"), 0o666))
}

func (s *patchedServer) firstLogin(t *testing.T) {
	r := s.start(t, s.theirs, s.patch)
	p := r.enter(r.logIn("Wren", false))
	r.wantGroundOf(p, s.theirs)
	same(t, "states", p.states(), []client.State{client.Connecting, client.Choosing, client.Entering, client.Playing})
	once := []client.PatchStage{client.PatchDownloading, client.PatchBaking, client.PatchDone}
	same(t, "stages", p.patchStages(), slices.Concat(once, once))
	same(t, "requests", p.askedFor(), []space.Landblock{village})
	if arrived := eventsOf[client.Teleported](p)[0].Position; client.Distance(arrived, p.Player().Position) > 0.1 {
		t.Errorf("the player arrived at %v, before the ground", arrived)
	}
}

func (s *patchedServer) datsDeleted(t *testing.T) {
	r := s.start(t, s.theirs, s.patch)
	r.Do(os.Rename(s.dats, s.dats+"-away"))
	defer func() { r.Do(os.Rename(s.dats+"-away", s.dats)) }()
	p := r.enter(r.logIn("Wren", false))
	r.wantGroundOf(p, s.theirs)
	r.Server.Teleport("Wren", farPlace())
	r.Run(5 * time.Second)
	same(t, "requests", p.askedFor(), nil)
	if !p.heard("are gone") {
		t.Errorf("the player was told only %q", p.lines)
	}
}

func (s *patchedServer) patchingOff(t *testing.T) {
	r := s.start(t, s.theirs)
	p := r.enter(r.logIn("Wren", false))
	r.wantGroundOf(p, s.theirs)
	r.Server.Teleport("Wren", farPlace())
	r.Run(5 * time.Second)
	same(t, "requests", p.askedFor(), nil)
	if p.State() != client.Playing {
		t.Errorf("the client is %s: %v", p.State(), p.problem)
	}
	if !p.heard("has stopped sending patches") {
		t.Errorf("the player was told only %q", p.lines)
	}
}

func farPlace() space.Position {
	return space.Position{Cell: farLand.Cell(1), Frame: space.Frame{Origin: [3]float32{10, 10, 0}, Orientation: exact.Heading(0)}}
}

func (s *patchedServer) laterLogin(t *testing.T) {
	r := s.start(t, s.theirs, s.patch)
	p := r.logIn("Wren", true)
	r.enter(p)
	same(t, "records, bakes and requests", []int{p.downloaded(), int(r.bakes.Load()), len(p.askedFor())}, []int{0, 0, 0})

	before := p.World()
	r.Server.Teleport("Wren", farPlace())
	r.await("portal space", func() bool { return p.Player().InPortalSpace })
	r.enter(p)
	same(t, "requests", p.askedFor(), []space.Landblock{farLand})
	r.wantGroundOf(p, s.theirs)
	if _, err := before.Ground(village, 1, 1); err != nil {
		t.Errorf("a world that a bot has kept no longer answers: %v", err)
	}
	got, errGot := bake.ReadInfo(install.ServerCache(s.own, clienttest.Address))
	want, errWant := bake.ReadInfo(s.theirs)
	r.Do(errors.Join(errGot, errWant))
	if got.Digest != want.Digest {
		t.Error("with every record in, the cache differs from the server's")
	}

	before = p.World()
	r.Server.Boot("Wren", "of a restart")
	r.await("the wait", func() bool { return p.State() == client.Waiting })
	r.enter(p)
	r.wantGroundOf(p, s.theirs)
	if p.World() != before {
		t.Error("reconnecting has replaced the world")
	}
	same(t, "records and bakes after reconnecting", []int{p.downloaded(), int(r.bakes.Load())}, []int{0, 1})
}

func (s *patchedServer) anotherServer(t *testing.T) {
	r := s.start(t, s.own)
	r.Address = "127.0.0.1:9100"
	p := r.enter(r.logIn("Wren", false))
	r.wantGroundOf(p, s.own)
	same(t, "states", p.states(), []client.State{client.Connecting, client.Choosing, client.Entering, client.Playing})
	if _, err := os.Stat(s.keptFile()); err != nil {
		t.Error(err)
	}
}

func (s *patchedServer) rolledBack(t *testing.T) {
	r := s.start(t, s.own)
	r.wantGroundOf(r.enter(r.logIn("Wren", false)), s.own)
	if _, err := os.Stat(s.keptFile()); err == nil {
		t.Error("the patch is still kept")
	}
}

func (s *patchedServer) together(t *testing.T) {
	r := s.start(t, s.theirs, s.patch)
	first, second := r.logIn("Wren", false), r.logIn("Bram", false)
	r.enter(first)
	r.enter(second)
	r.wantGroundOf(first, s.theirs)
	r.wantGroundOf(second, s.theirs)
	if total := first.downloaded() + second.downloaded(); total != newPalettes {
		t.Errorf("%d records came for a patch of %d", total, newPalettes)
	}
	if bakes := r.bakes.Load(); bakes != 2 {
		t.Errorf("there were %d bakes, and not one at login and one for the land", bakes)
	}
}
