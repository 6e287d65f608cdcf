// Package firstrun is what a player sees before the game: the start screen, the choice of a world, and its bake.
// It knows no GL.
package firstrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/refresh"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// Options has the fields of view.PrepareOptions, which describes them.
type Options struct {
	Cache, Dats   string
	Fixed, Choose bool
	Start         bool
	Servers       string
	Patches       []string
	Warn          func(error)
}

type page int

const (
	welcome    page = iota // where are the dats?
	starting               // offline or on a server?
	choosing               // which of several caches?
	notUpdated             // an update has failed or was cancelled
	damaged
)

const demoFolder = "demo-dats"

// Screen belongs to the window's goroutine.
type Screen struct {
	UI      *toolkit.UI
	Chosen  string        // the cache to play, once Done
	Refusal error         // why there is none, if nothing is to be asked
	Login   *client.Login // nil unless a server was picked on the start page

	ctx       context.Context
	page      page
	options   Options
	start     startPage
	usualDats string // those given or installed; "" for none
	caches    []install.Baked
	cache     string
	dats      string
	found     bool // the dats were not typed
	dropped   []droppedPatch
	job       *job
	problem   error
}

// New looks at the cache. A screen that is Done at once need not be shown.
func New(ctx context.Context, o Options) *Screen {
	s := &Screen{UI: toolkit.New(), ctx: ctx, options: o}
	if o.Choose || o.Start {
		s.caches = install.Caches()
	}
	if !o.Start {
		s.chooseWorld()
		return s
	}
	dats, _ := install.Dats(o.Dats) // without any, the player is asked
	if install.HoldsDats(dats) {
		s.usualDats = install.Inspect(dats).Dats
	}
	s.openStart(o.Servers)
	return s
}

// chooseWorld asks which cache to play, if there is a choice.
func (s *Screen) chooseWorld() {
	// Someone who has only tried the demo is asked too, or there would be no way on to the real dats.
	onlyDemo := len(s.caches) == 1 && filepath.Base(s.caches[0].Source.Dats) == demoFolder
	if s.options.Choose && (len(s.caches) > 1 || onlyDemo) {
		s.page = choosing
	} else {
		s.consider(s.options.Cache, s.options.Dats)
	}
}

// consider chooses a cache if it is current, and otherwise starts to update it or asks what to do. What baking cannot
// mend is left for the game to report.
func (s *Screen) consider(dir, dats string) {
	plan, err := refresh.Target{Cache: dir, Dats: dats, Fixed: s.options.Fixed}.Check()
	if err != nil {
		s.Refusal = err
		return
	}
	source, known := install.SourceOf(dir)
	s.cache, s.dats = dir, plan.Dats
	switch {
	case errors.Is(plan.Unreadable, cache.ErrNoCache) && dats != "":
		s.welcome(dats)
		s.bake(dats)
	case errors.Is(plan.Unreadable, cache.ErrNoCache) && !s.options.Fixed:
		s.welcome("")
	case plan.Dats != "":
		s.page = notUpdated
		s.bake(plan.Dats)
	case errors.Is(plan.Unreadable, cache.ErrDamaged) && known && !install.DatsAreGone(source.Dats):
		s.page, s.dats = damaged, source.Dats // no dats were named, so it is not changed unasked
	default:
		s.play(dir)
		if plan.Warning != "" && s.options.Warn != nil {
			s.options.Warn(errors.New(plan.Warning))
		}
	}
}

func (s *Screen) welcome(dats string) {
	s.page = welcome
	s.dats, _ = install.Dats(dats) // or the player is asked
	s.found = install.HoldsDats(s.dats)
}

// Done reports whether a cache has been chosen or refused.
func (s *Screen) Done() bool { return s.Chosen != "" || s.Refusal != nil }

// Problem returns what keeps the player from playing, if anything does.
func (s *Screen) Problem() error {
	if s.Chosen != "" {
		return nil
	}
	return cmp.Or(s.Refusal, s.problem)
}

// Drop takes files or folders that were dragged onto the window.
func (s *Screen) Drop(paths []string) {
	switch {
	case s.job != nil || len(paths) == 0:
	case slices.ContainsFunc(paths, patch.HasExtension):
		s.problem = nil
		for _, path := range paths {
			s.problem = cmp.Or(s.problem, s.dropPatch(path))
		}
	case s.page == starting:
		s.dropOnStart(paths[0])
	case s.page == welcome:
		s.dats, s.problem = paths[0], nil
	}
}

// Close stops a bake that is under way.
func (s *Screen) Close() {
	if s.job != nil {
		s.job.cancel()
		s.job = nil
	}
}

// Build describes the screen to its UI.
func (s *Screen) Build() {
	switch {
	case s.job != nil:
		s.drawJob()
	case s.page == starting:
		s.drawStart()
	case s.page == welcome:
		s.drawWelcome()
	case s.page == choosing:
		s.drawChoice()
	default:
		s.drawRebake()
	}
}

func (s *Screen) bakeDemo() {
	home, err := install.Home()
	dats := filepath.Join(home, demoFolder)
	if err == nil {
		err = os.MkdirAll(dats, 0o777) // so that its path is the one that acbake will find
	}
	s.problem = err
	if err == nil {
		s.bakeAnew(dats, []string{"acdat", "demo", "--out", dats})
	}
}

func (s *Screen) bakeTyped() {
	typed := strings.TrimSpace(s.dats)
	source := install.Inspect(install.Path(typed))
	switch {
	case typed == "":
		s.problem = errors.New("give the folder of the dats first")
	case len(source.Files) == 0:
		s.problem = noDatsIn(source.Dats)
	default:
		s.bakeAnew(source.Dats)
	}
}

func noDatsIn(folder string) error {
	return fmt.Errorf("there are no dats in %s; look for client_portal.dat in the game's folder", folder)
}

// bakeAnew bakes dats into their own cache, after any commands that must run first.
func (s *Screen) bakeAnew(dats string, first ...[]string) {
	s.problem = nil
	if !s.options.Fixed {
		s.cache, s.problem = install.CacheOf(dats)
	}
	if s.problem == nil {
		s.bake(dats, first...)
	}
}

func (s *Screen) bake(dats string, first ...[]string) {
	s.job, s.problem = startJob(s.ctx, append(first, refresh.Command(s.cache, dats))...), nil
}

// endJob goes on from a job that has finished, or cancels it.
func (s *Screen) endJob() {
	j, finished := s.job, s.job.finished()
	s.Close()
	if finished {
		s.problem = j.err
	}
	succeeded := finished && j.err == nil
	switch {
	case succeeded && j.isPatch:
		s.choose(s.cache)
	case succeeded:
		s.play(s.cache)
	case j.isPatch && !s.options.Start:
		s.Refusal = cmp.Or(s.problem, context.Canceled)
	case j.isPatch || s.Login != nil: // the other pages would offer other dats than the server's
		s.backToStart()
	}
}
