package client

import (
	"errors"
	"fmt"

	"github.com/derethkit/derethkit/runtime/internal/sim/journey"
)

// portalKeeper saves what is learnt in the background, since another client may hold the file's lock.
type portalKeeper struct {
	folder string // "" to save nothing
	server string
	news   journey.Book
	saving chan error // nil unless a save is under way
	failed bool       // and has been told of
}

func (k *portalKeeper) path() string { return journey.KeptPath(k.folder, k.server) }

func (k *portalKeeper) read() (journey.Book, error) {
	k.failed = false
	if k.folder == "" {
		return journey.Book{}, nil
	}
	return journey.ReadKept(k.path())
}

// step begins a save if there is news, and returns the first error of one that has ended.
func (k *portalKeeper) step() error {
	select {
	case err := <-k.saving:
		return k.ended(err)
	default:
	}
	if k.saving != nil || len(k.news.Portals)+len(k.news.Recalls) == 0 {
		return nil
	}
	news, path, done := k.news, k.path(), make(chan error, 1)
	k.news = journey.Book{}
	if k.folder != "" {
		k.saving = done
		go func() { done <- journey.Keep(path, news) }()
	}
	return nil
}

func (k *portalKeeper) ended(err error) error {
	k.saving = nil
	if err == nil || k.failed {
		return nil
	}
	k.failed = true
	return fmt.Errorf("the portals that were learnt cannot be saved: %w", err)
}

// flush waits until all is saved.
func (k *portalKeeper) flush() error {
	err := errors.Join(k.await(), k.step())
	return errors.Join(err, k.await())
}

func (k *portalKeeper) await() error {
	if k.saving == nil {
		return nil
	}
	return k.ended(<-k.saving)
}
