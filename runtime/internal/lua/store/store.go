// Package store keeps one plugin's settings in a JSON file that several clients may share.
package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"time"
)

// MaxSize is the most that the keys and the values' JSON may add up to, in bytes.
const MaxSize = 256 << 10

// ErrFull is returned for a value that does not fit.
var ErrFull = fmt.Errorf("the settings are too large: the limit is %d KiB", MaxSize>>10)

// values has JSON for each key. Among changes, nil is a key to remove.
type values map[string]json.RawMessage

func (v values) apply(changes values) {
	maps.Copy(v, changes)
	maps.DeleteFunc(v, func(_ string, value json.RawMessage) bool { return value == nil })
}

// Store is one client's view of the settings. Only the keys that it changes are written over the file's.
type Store struct {
	path    string // "" to stay in memory
	values  values
	size    int
	unsaved values
	saving  values     // what is being written in the background
	saved   chan error // how that went
	nextTry time.Duration
	failing bool
}

// New returns an empty store for a file in a folder, or for none if dir is "".
func New(dir, name string) *Store {
	s := &Store{values: values{}, unsaved: values{}, saved: make(chan error, 1)}
	if dir != "" {
		s.path = filepath.Join(dir, name+".json")
	}
	return s
}

// Read takes what the file has now, under the changes that have not reached it.
func (s *Store) Read() error {
	if s.path == "" {
		return nil
	}
	if s.saving != nil {
		_ = s.finish(<-s.saved) // a failure is tried again
	}
	found, err := read(s.path)
	if err != nil {
		return err
	}
	found.apply(s.unsaved)
	s.values, s.size = found, 0
	for key, value := range found {
		s.size += sizeOf(key, value)
	}
	return nil
}

func sizeOf(key string, value json.RawMessage) int {
	if value == nil {
		return 0
	}
	return len(key) + len(value)
}

// Get returns a key's JSON, or nil.
func (s *Store) Get(key string) json.RawMessage { return s.values[key] }

// Set changes a key, or removes it for nil.
func (s *Store) Set(key string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("the setting %.40q cannot be kept: %w", key, err)
	} else if bytes.Equal(text, []byte("null")) {
		text = nil
	}
	if text == nil && s.values[key] == nil {
		return nil
	}
	size := s.size - sizeOf(key, s.values[key]) + sizeOf(key, text)
	if size > max(MaxSize, s.size) || s.unsavedIsFull(key) {
		return ErrFull
	}
	s.size, s.values[key] = size, text
	if text == nil {
		delete(s.values, key)
	}
	if s.path != "" {
		s.unsaved[key] = text
	}
	return nil
}

// unsavedIsFull bounds the keys that wait to be removed, which the size leaves out.
func (s *Store) unsavedIsFull(key string) bool {
	_, waiting := s.unsaved[key]
	return !waiting && len(s.unsaved) >= MaxSize/8
}

// Tend saves changes in the background, at most once a second. It returns the first of a run of failures.
func (s *Store) Tend(now time.Duration) error {
	select {
	case err := <-s.saved:
		known := s.failing
		s.failing = s.finish(err) != nil
		if !known {
			return err
		}
	default:
	}
	if s.saving == nil && len(s.unsaved) > 0 && now >= s.nextTry {
		changes := s.unsaved
		s.saving, s.unsaved, s.nextTry = changes, values{}, now+time.Second
		go func() { s.saved <- save(s.path, changes) }()
	}
	return nil
}

func (s *Store) finish(err error) error {
	if err != nil {
		maps.Copy(s.saving, s.unsaved)
		s.unsaved = s.saving
	}
	s.saving = nil
	return err
}

// Flush saves every change before it returns.
func (s *Store) Flush() error {
	if s.saving != nil {
		_ = s.finish(<-s.saved) // a failure is tried again
	}
	if len(s.unsaved) == 0 {
		return nil
	}
	s.saving, s.unsaved = s.unsaved, values{}
	return s.finish(save(s.path, s.saving))
}
