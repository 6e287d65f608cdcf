package bake

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// mustUpdate returns the notes, which are empty if no record was read.
func mustUpdate(t *testing.T, o Options) (notes string) {
	t.Helper()
	var read atomic.Bool
	must(t, Update(t.Context(), UpdateOptions{
		Dats: o.Dats, Cache: o.Cache,
		Notes:    func(text string) { notes += text },
		Progress: func(string, int64, int64) { read.Store(true) },
	}))
	if read.Load() && notes == "" {
		t.Error("the dats were read in silence")
	}
	must(t, Verify(t.Context(), VerifyOptions{Cache: o.Cache, Dats: o.Dats}))
	return notes
}

func TestUpdateNoticesDatsOfTheSameSizeAndDate(t *testing.T) {
	w := worldtest.Village(t)
	o := Options{Dats: w.Save(t), Cache: t.TempDir()}
	path := filepath.Join(o.Dats, dat.Cell.FileName())
	mustRun(t, o)
	before, err := os.Stat(path)
	must(t, err)
	for how, replace := range map[string]func(with string) error{
		"renamed over": func(with string) error { return os.Rename(with, path) },
		"written over": func(with string) error {
			data, err := os.ReadFile(with)
			return errors.Join(err, os.WriteFile(path, data, 0o666))
		},
	} {
		if notes := mustUpdate(t, o); notes != "" {
			t.Errorf("untouched dats were read: %s", notes)
		}
		raise(t, w)
		must(t, replace(filepath.Join(w.Save(t), dat.Cell.FileName())), os.Chtimes(path, time.Time{}, before.ModTime()))
		if after, err := os.Stat(path); err != nil || after.Size() != before.Size() {
			t.Fatalf("the edit changed the size: %v", err)
		}
		if notes := mustUpdate(t, o); !strings.Contains(notes, "changed") {
			t.Errorf("%s: the notes are %q", how, notes)
		}
	}
}

func TestUpdateTrustsNoNoteAboutOtherCodeOrAnotherCatalog(t *testing.T) {
	w := worldtest.Village(t)
	o := Options{Dats: w.Save(t), Cache: t.TempDir()}
	mustRun(t, o)
	note, _ := install.SourceOf(o.Cache)

	released := install.Source{Dats: note.Dats, Files: note.Files}
	must(t, released.Save(o.Cache, false))
	if notes := mustUpdate(t, o); !strings.Contains(notes, "another version") {
		t.Errorf("the notes are %q", notes)
	}

	// Version 0.1.0 of Run left the note alone.
	raise(t, w)
	mustRun(t, Options{Dats: w.Save(t), Cache: o.Cache})
	must(t, note.Save(o.Cache, false))
	if mustUpdate(t, o) == "" {
		t.Error("the note was believed")
	}
}

func TestUpdateKeepsTheAreaAndRunSaysWhenItChanges(t *testing.T) {
	w, area := worldtest.Village(t), space.Area{Min: 0xA8B3, Max: 0xA8B4}
	o := Options{Dats: w.Save(t), Cache: t.TempDir(), Area: &area}
	mustRun(t, o)
	raise(t, w)
	o.Dats = w.Save(t)
	for _, catalogIsLost := range []bool{false, true} {
		if catalogIsLost {
			must(t, os.Truncate(filepath.Join(o.Cache, "CATALOG"), 5))
		}
		mustUpdate(t, o)
		if info, err := ReadInfo(o.Cache); err != nil || info.Area != area {
			t.Errorf("got %+v, %v", info, err)
		}
	}
	var note string
	mustRun(t, Options{Dats: o.Dats, Cache: o.Cache, Notes: func(text string) { note = text }})
	if !strings.Contains(note, "A8B3-A8B4, and now holds 0000-FEFE") {
		t.Errorf("the note is %q", note)
	}
}

func TestOfManyUpdatesOneBakesAndAllSucceed(t *testing.T) {
	dats, dir := worldtest.Village(t).Save(t), filepath.Join(t.TempDir(), "cache")
	var group errgroup.Group
	for range 8 {
		group.Go(func() error {
			if err := Update(t.Context(), UpdateOptions{Dats: dats, Cache: dir}); err != nil {
				return err
			}
			_, err := ReadInfo(dir)
			return err
		})
	}
	must(t, group.Wait())
	if c, _ := openWithKeys(t, dir); c.Generation != 1 {
		t.Errorf("%d generations were baked", c.Generation)
	}
}

func TestTheWaitForAnotherBakeEnds(t *testing.T) {
	o := UpdateOptions{Dats: worldtest.Village(t).Save(t), Cache: t.TempDir(), Wait: time.Millisecond}
	other, err := cache.Begin(o.Cache, false)
	must(t, err)
	if err := Update(t.Context(), o); !errors.Is(err, ErrBusy) {
		t.Errorf("after the limit, got %v", err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	o.Wait, o.Notes = time.Hour, func(string) { cancel() }
	if err := Update(ctx, o); !errors.Is(err, context.Canceled) {
		t.Errorf("after Ctrl-C, got %v", err)
	}

	o.Notes = func(text string) {
		if strings.HasPrefix(text, "Waiting") {
			must(t, other.Close()) // it gives up
		}
	}
	must(t, Update(t.Context(), o), Verify(t.Context(), VerifyOptions{Cache: o.Cache, Dats: o.Dats}))
}

func TestACacheThatCannotBeWrittenServesOnlyWhileItIsCurrent(t *testing.T) {
	w, dir := worldtest.Village(t), t.TempDir()
	mustRun(t, Options{Dats: w.Save(t), Cache: dir})
	// Permissions do not bind root, but a lock that cannot be made does.
	lock := filepath.Join(dir, "acbake.lock")
	must(t, os.Remove(lock), os.Mkdir(lock, 0o777))
	must(t, Update(t.Context(), UpdateOptions{Dats: w.Save(t), Cache: dir}))
	raise(t, w)
	if err := Update(t.Context(), UpdateOptions{Dats: w.Save(t), Cache: dir}); err == nil || !strings.Contains(err.Error(), "cannot be written") {
		t.Errorf("got %v", err)
	}
}
