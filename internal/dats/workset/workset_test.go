package workset

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

func TestOnlyWhatDiffersFromTheSourceIsAChange(t *testing.T) {
	dir := t.TempDir()
	file, err := os.Create(filepath.Join(dir, dat.Portal.FileName()))
	if err != nil {
		t.Fatal(err)
	}
	w := dat.NewWriter(file, dat.NewHeader(dat.Portal))
	for id := range space.ID(3) {
		_ = w.Add(dat.Entry{ID: id + 1}, []byte("old")) // Close reports any failure
	}
	if err := errors.Join(w.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
	source, err := catalog.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = source.Close() })

	s := New(source)
	key := func(id space.ID) catalog.Key { return catalog.Key{Dat: dat.Portal, ID: id} }
	for id := range space.ID(5) {
		s.Put(key(id+1), []byte("new"))
	}
	s.Remove(key(1))
	s.Put(key(1), []byte("old"))
	s.Remove(key(2))
	s.Remove(key(5))
	puts, removed := s.Changes(dat.Portal)
	ids, err := s.IDs(dat.Portal, 1, 9)
	if err != nil {
		t.Fatal(err)
	}
	want := []any{map[space.ID][]byte{3: []byte("new"), 4: []byte("new")}, []space.ID{2}, []space.ID{1, 3, 4}}
	if got := []any{puts, removed, ids}; !reflect.DeepEqual(got, want) {
		t.Errorf("the puts, removals and ids are %v, want %v", got, want)
	}
	if _, err := s.Read(key(2)); !errors.Is(err, dat.ErrNotFound) {
		t.Errorf("reading a removed record gives %v", err)
	}
}
