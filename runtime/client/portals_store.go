package client

import (
	"errors"
	"fmt"

	"github.com/derethkit/derethkit/runtime/internal/sim/journey"
)

// portalStore saves what is learnt in the background, since another client may hold the file's lock.
type portalStore struct {
	folder  string // "" to save nothing
	server  string
	unsaved journey.Book
	saving  chan error // nil unless a save is under way
	failed  bool       // and has been reported
}

func (s *portalStore) path() string { return journey.SavedPath(s.folder, s.server) }

func (s *portalStore) read() (journey.Book, error) {
	s.failed = false
	if s.folder == "" {
		return journey.Book{}, nil
	}
	return journey.ReadSaved(s.path())
}

// step begins a save if anything is unsaved, and returns the first error of one that has ended.
func (s *portalStore) step() error {
	select {
	case err := <-s.saving:
		return s.ended(err)
	default:
	}
	if s.saving != nil || s.unsaved.IsEmpty() {
		return nil
	}
	unsaved, path, done := s.unsaved, s.path(), make(chan error, 1)
	s.unsaved = journey.Book{}
	if s.folder != "" {
		s.saving = done
		go func() { done <- journey.Save(path, unsaved) }()
	}
	return nil
}

func (s *portalStore) ended(err error) error {
	s.saving = nil
	if err == nil || s.failed {
		return nil
	}
	s.failed = true
	return fmt.Errorf("the portals that were learnt cannot be saved: %w", err)
}

// flush waits until all is saved.
func (s *portalStore) flush() error {
	err := errors.Join(s.await(), s.step())
	return errors.Join(err, s.await())
}

func (s *portalStore) await() error {
	if s.saving == nil {
		return nil
	}
	return s.ended(<-s.saving)
}
