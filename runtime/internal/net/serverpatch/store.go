// Package serverpatch keeps what one server has sent of its dats, as one patch file and the cache that is baked with it.
// Both lie beside the user's own cache, which is only read.
package serverpatch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/refresh"
	"github.com/derethkit/derethkit/internal/platform/servers"
	"github.com/derethkit/derethkit/internal/platform/userfile"
)

// maxLockWait is how long to wait for another client, whose download ACE holds to 1,000 records a minute.
const maxLockWait = time.Hour

// Progress is told how far a stage has come. Its stages are Waiting and those of acbake.
type Progress = func(stage string, done, total int64)

// Waiting is the stage in which another client has the store.
const Waiting = "waiting for another client"

// Baker brings a patched cache up to date in place of acbake.
type Baker func(ctx context.Context, target refresh.Patched, progress Progress) error

// Store is one client's access to a server's patches. One goroutine at a time may use it.
type Store struct {
	base   *cache.Cache
	target refresh.Patched
	file   string
	lock   *flock.Flock
	baker  Baker
}

// NewStore touches no file. The server is HOST:PORT in any spelling, and the baker may be nil.
func NewStore(base *cache.Cache, server string, baker Baker) *Store {
	if address, err := servers.Address(server); err == nil {
		server = address
	}
	dir := install.ServerCache(base.Dir(), server)
	file, lock := install.ServerFiles(dir)
	return &Store{
		base: base, file: file, baker: baker, lock: flock.New(lock, flock.SetPermissions(0o666)),
		target: refresh.Patched{Base: base.Dir(), Cache: dir, Patches: []string{file}},
	}
}

// Cache returns the folder of the server's cache.
func (s *Store) Cache() string { return s.target.Cache }

// IsUsed reports whether the server has ever begun to send a patch.
func (s *Store) IsUsed() bool {
	_, errFile := os.Lstat(s.file)
	_, errLock := os.Lstat(s.lock.Path())
	return errFile == nil || errLock == nil
}

// Load returns the patch that is kept, once no other client is downloading one. It returns nil if none is of use.
func (s *Store) Load(ctx context.Context, progress Progress) (*patch.Patch, error) {
	if err := s.await(ctx, s.lock.TryRLock, progress); err != nil {
		return nil, err
	}
	defer s.Release()
	return s.read()
}

// read returns nil for a patch that is damaged, or that was for other dats than the user has now. The server then sends
// what is needed.
func (s *Store) read() (*patch.Patch, error) {
	file, err := patch.Open(s.file)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, patch.ErrDamaged) || errors.Is(err, patch.ErrNotPatch) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if !s.fitsBase(file.Patch) {
		return nil, nil
	}
	return file.Patch, nil
}

func (s *Store) fitsBase(p *patch.Patch) bool {
	return !slices.ContainsFunc(p.Sections, func(section patch.Section) bool {
		return section.From.Iteration != max(s.base.Iterations[section.Dat.String()].Current, 0)
	})
}

// CheckCanBake returns why no download could be baked, or nil.
func (s *Store) CheckCanBake() error {
	_, err := s.target.Source()
	if err == nil && s.baker == nil {
		_, err = install.Program("acbake")
	}
	return err
}

// Reserve keeps other clients from starting a download until Commit or Release. It reports false if another has the store.
func (s *Store) Reserve() (reserved bool, err error) {
	if err := s.CheckCanBake(); err != nil {
		return false, err
	}
	return s.try(s.lock.TryLock)
}

// Release ends a reservation, if there is one.
func (s *Store) Release() { _ = s.lock.Unlock() } // the lock ends with the program at the latest

func (s *Store) try(lock func() (bool, error)) (locked bool, err error) {
	err = os.MkdirAll(filepath.Dir(s.file), 0o777)
	if err == nil {
		locked, err = lock()
	}
	if err != nil {
		return false, s.cannotWrite(err)
	}
	return locked, nil
}

func (s *Store) await(ctx context.Context, lock func() (bool, error), progress Progress) error {
	const pause, reportAfter = 10 * time.Millisecond, 300 * time.Millisecond
	for started := time.Now(); time.Since(started) < maxLockWait; time.Sleep(pause) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if locked, err := s.try(lock); locked || err != nil {
			return err
		}
		if time.Since(started) > reportAfter {
			progress(Waiting, 0, 0)
		}
	}
	return fmt.Errorf("another client has been taking this server's patch for %v; stop it, and log in again", maxLockWait)
}

func (s *Store) cannotWrite(err error) error {
	return fmt.Errorf("%s cannot be written (%w); check the disk's free space and the folder's permissions, or name another folder in $%s",
		filepath.Dir(s.file), err, install.PatchedVariable)
}

// Commit adds a download to the patch that is kept, or with replace puts it in its place. The download may be nil. It
// brings the server's cache up to date, ends a reservation, and returns the patch that is kept then.
func (s *Store) Commit(ctx context.Context, download *patch.Patch, replace bool, progress Progress) (*patch.Patch, error) {
	if err := s.await(ctx, s.lock.TryLock, progress); err != nil {
		return nil, err
	}
	defer s.Release()
	kept, err := s.read()
	if err != nil {
		return nil, err
	}
	merged := kept
	switch {
	case replace:
		merged = download
	case kept == nil && (download == nil || !s.fitsBase(download)):
		return nil, fmt.Errorf("%s has been removed or damaged meanwhile; log in again", s.file)
	case download != nil:
		merged, err = patch.Merge(kept, download)
		if err != nil {
			return nil, fmt.Errorf("%s has changed meanwhile (%w); log in again", s.file, err)
		}
	}
	if !reflect.DeepEqual(merged, kept) {
		if err := s.write(merged); err != nil {
			return nil, err
		}
	}
	return merged, s.bake(ctx, progress)
}

func (s *Store) write(p *patch.Patch) error {
	content, err := p.Encode()
	if err != nil {
		return fmt.Errorf("with the server's earlier patches, %w; fetch that server's dats", err)
	}
	if err := userfile.Replace(s.file, content); err != nil {
		return s.cannotWrite(err)
	}
	return nil
}

func (s *Store) bake(ctx context.Context, progress Progress) error {
	if s.baker != nil {
		return s.baker(ctx, s.target, progress)
	}
	return s.target.Update(ctx, progress, func(string) {}) // a server's patch is nothing that the player could mend
}

// Forget removes the patch and the cache, for a server that needs none any more. What cannot be removed does no harm.
func (s *Store) Forget() {
	if locked, _ := s.lock.TryLock(); !locked {
		return
	}
	defer s.Release()
	_ = os.Remove(s.file)
	_, _ = cache.Remove(s.target.Cache, install.NoteFiles()...)
}
