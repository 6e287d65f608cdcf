package bake

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

const crashPlan = "BAKE_TEST_CRASH"

// TestMain lets a test start this binary as a baker that meets an accident.
func TestMain(m *testing.M) {
	accident, steps := "", int64(0)
	if _, err := fmt.Sscan(os.Getenv(crashPlan), &accident, &steps); err != nil {
		os.Exit(m.Run())
	}
	if accident == "disk" {
		_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(steps), Max: uint64(steps)})
	}
	var calls atomic.Int64
	_, err := Run(context.Background(), Options{
		Dats: os.Args[1], Cache: os.Args[2], tableWeight: smallTables,
		Progress: func(stage string, done, total int64) {
			kill := func() { _ = syscall.Kill(os.Getpid(), syscall.SIGKILL) }
			if accident == "kill" && stage == "baking" && calls.Add(1) == steps {
				kill()
			} else if accident == "late" && stage == "baking" && done == total {
				time.AfterFunc(time.Duration(steps)*time.Microsecond, kill)
			}
		},
	})
	fmt.Print(err)
}

func TestAccidentsLeaveTheOldCacheOrTheNew(t *testing.T) {
	w := worldtest.Village(t)
	before := w.Save(t)
	raise(t, w)
	after, dir := w.Save(t), t.TempDir()
	newDigest := mustRun(t, Options{Dats: after, Cache: dir}).Digest
	for _, plan := range []string{"kill 1", "kill 3", "kill 7", "late 1", "late 300", "late 1000", "late 3000", "late 9000", "disk 100", "disk 20000"} {
		oldDigest := mustRun(t, Options{Dats: before, Cache: dir}).Digest
		wantNoDebris(t, dir)
		cmd := exec.CommandContext(t.Context(), os.Args[0], after, dir)
		cmd.Env = append(os.Environ(), crashPlan+"="+plan)
		out, err := cmd.Output()
		switch plan[:4] {
		case "late":
			wantWhole(t, dir, oldDigest, newDigest)
			continue
		case "kill":
			if err == nil {
				t.Fatalf("%s: the baker lived", plan)
			}
		case "disk":
			wantNoDebris(t, dir)
			if !strings.Contains(string(out), "free space") {
				t.Errorf("%s: got %q", plan, out)
			}
		}
		wantWhole(t, dir, oldDigest)
	}
}

func TestAnyoneMayReadACache(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o022))
	dir := filepath.Join(t.TempDir(), "cache")
	mustRun(t, Options{Dats: worldtest.Village(t).Save(t), Cache: dir})
	for _, path := range listFiles(t, dir) {
		file, errFile := os.Stat(path)
		folder, errFolder := os.Stat(filepath.Dir(path))
		switch {
		case cmp.Or(errFile, errFolder) != nil:
			t.Error(errFile, errFolder)
		case file.Mode().Perm() != 0o644:
			t.Errorf("%v has mode %v", path, file.Mode())
		case folder.Mode().Perm() != 0o755:
			t.Errorf("the folder of %v has mode %v", path, folder.Mode())
		}
	}
}
