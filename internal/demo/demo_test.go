package demo

import (
	"context"
	"crypto/sha256"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
)

func written(t *testing.T, options Options, thousandths int) string {
	t.Helper()
	dir := t.TempDir()
	if err := write(t.Context(), dir, options, thousandths); err != nil {
		t.Fatal(err)
	}
	return dir
}

// digests returns the hash of each file in a folder, by name.
func digests(t *testing.T, dir string) map[string][sha256.Size]byte {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	sums := map[string][sha256.Size]byte{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			t.Fatal(err)
		}
		sums[entry.Name()] = sha256.Sum256(data)
	}
	return sums
}

// sliver is the thousandths of the retail world that tests generate.
const sliver = 10

func TestBytesDoNotDependOnCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := digests(t, written(t, Options{Seed: DefaultSeed}, sliver))
	runtime.GOMAXPROCS(5)
	if together := digests(t, written(t, Options{Seed: DefaultSeed}, sliver)); !maps.Equal(alone, together) {
		t.Error("one core and five wrote different dats")
	}
}

func TestAnotherSeedReplacesAnEarlierDemo(t *testing.T) {
	dir := written(t, Options{Seed: DefaultSeed}, 0)
	before := digests(t, dir)
	if err := Write(t.Context(), dir, Options{Seed: 2}); err != nil {
		t.Fatal(err)
	}
	after := digests(t, dir)
	if len(after) != len(dat.Kinds()) {
		t.Errorf("the folder has %d files, want only the four dats", len(after))
	}
	for _, kind := range []dat.Kind{dat.Portal, dat.Cell, dat.Highres} {
		if before[kind.FileName()] == after[kind.FileName()] {
			t.Errorf("the %v dat is the same for both seeds", kind)
		}
	}
}

func TestOtherDatsAreNotOverwritten(t *testing.T) {
	for _, name := range []string{"client_portal.dat", "CLIENT_LOCAL_ENGLISH.DAT"} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, name), make([]byte, 1024), 0o666); err != nil {
			t.Fatal(err)
		}
		before := digests(t, dir)
		if err := Write(t.Context(), dir, Options{}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("got %v, want a refusal that names %s", err, name)
		}
		if !maps.Equal(before, digests(t, dir)) {
			t.Errorf("the folder with %s changed", name)
		}
	}
}

func TestCancellingKeepsTheEarlierDemo(t *testing.T) {
	dir := written(t, Options{Seed: DefaultSeed}, 0)
	before := digests(t, dir)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := write(ctx, dir, Options{Seed: 2, Progress: func(stage string, _, _ int64) {
		if stage == "palettes" {
			cancel()
		}
	}}, sliver)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
	if !maps.Equal(before, digests(t, dir)) {
		t.Error("the folder changed")
	}
}

func TestSizes(t *testing.T) {
	for text, want := range map[string]Size{"small": Small, "Retail": Retail, "tenth": Tenth} {
		if got, err := ParseSize(text); got != want || err != nil {
			t.Errorf("ParseSize(%q) = %v, %v", text, got, err)
		}
	}
	if _, err := ParseSize("huge"); err == nil {
		t.Error("ParseSize accepted huge")
	}
	if err := Write(t.Context(), t.TempDir(), Options{Size: 7}); err == nil {
		t.Error("Write accepted an unknown size")
	}
}

func TestTheManualListsThePlaces(t *testing.T) {
	manual, err := os.ReadFile("../../docs/operators/demo-world.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, place := range Places() {
		if !strings.Contains(string(manual), place.Position.String()) {
			t.Errorf("docs/operators/demo-world.md lacks the %s at %v", place.Name, place.Position)
		}
	}
}
