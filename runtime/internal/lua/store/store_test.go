package store

import (
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

func TestClientsKeepEachOthersKeys(t *testing.T) {
	const clients, each = 8, 5
	dir := filepath.Join(t.TempDir(), "new")
	var all sync.WaitGroup
	for c := range clients {
		all.Go(func() {
			s := New(dir, "shared")
			for i := range each {
				check(t, s.Read())
				check(t, s.Set(strconv.Itoa(c*each+i), i))
				check(t, s.Tend(time.Duration(i)*time.Second))
			}
			check(t, s.Flush())
		})
	}
	all.Wait()
	if found, err := read(filepath.Join(dir, "shared.json")); len(found) != clients*each {
		t.Errorf("the file has %s, %v", found, err)
	}
}

func TestChangesWaitForADamagedFileToBeRepaired(t *testing.T) {
	for _, damage := range []string{`{"a": 1`, `[1]`, `null`, "{\"a\": \"\xe9\"}"} {
		s := New(t.TempDir(), "p")
		check(t, os.WriteFile(s.path, []byte(damage), 0o600))
		check(t, s.Set("b", 2))
		warnings := 0
		for now := range time.Duration(6) {
			if s.Tend(now*time.Second) != nil {
				warnings++
			}
			if s.saving != nil {
				s.saved <- <-s.saved // so that the next turn finds it done
			}
		}
		if text, _ := os.ReadFile(s.path); warnings != 1 || s.Flush() == nil || string(text) != damage {
			t.Errorf("%s gave %d warnings, and became %s", damage, warnings, text)
		}
		check(t, os.WriteFile(s.path, []byte(`{"a": 1}`), 0o600))
		check(t, s.Flush())
		if text, _ := os.ReadFile(s.path); string(text) != "{\n  \"a\": 1,\n  \"b\": 2\n}\n" {
			t.Errorf("the repaired file became %s", text)
		}
	}
}
