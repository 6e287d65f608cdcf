//go:build cgo && linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/practice"
)

// fullPipe returns a pipe that takes no more, and that nobody reads.
func fullPipe(t *testing.T) *os.File {
	t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = reader.Close(), writer.Close() })
	_ = writer.SetWriteDeadline(time.Now().Add(200 * time.Millisecond))
	_, _ = writer.Write(make([]byte, 4<<20)) // it times out
	return writer
}

func TestASignalLogsOffThoughNobodyReadsTheOutput(t *testing.T) {
	t.Parallel()
	dir := baked.World(t, worldtest.Village(t))
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			server, err := practice.Listen(practice.Options{Cache: dir, Address: "127.0.0.1:0"})
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = server.Close() }()
			recording := filepath.Join(t.TempDir(), "wren.pcap")
			cmd := exec.CommandContext(t.Context(), os.Args[0], "--headless", "--for", "2m", "--cache", dir, "--record", recording,
				"--server", server.Addr().String(), "-a", "wren", "-v", "swordfish", "--character", "Wren", "--create")
			cmd.Env = append(os.Environ(), asProgram+"=1", "XDG_CONFIG_HOME="+t.TempDir())
			cmd.Stdin, cmd.Stdout = strings.NewReader("Still here\n"), fullPipe(t)
			cmd.Stderr = cmd.Stdout
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			for until := time.Now().Add(time.Minute); time.Now().Before(until); time.Sleep(50 * time.Millisecond) {
				if traffic, _ := os.ReadFile(recording); bytes.Contains(traffic, []byte("Still here")) {
					break
				}
			}
			listed, err := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", cmd.Process.Pid))
			if err != nil || bytes.Contains(listed, []byte("swordfish")) {
				t.Errorf("other users see %q, %v", listed, err)
			}
			_ = cmd.Process.Signal(signal)
			if err := cmd.Wait(); err != nil {
				t.Fatal(err)
			}
			run(t, "", "pcap", recording).Want(t, 0, "s2c CharacterLogOff")
		})
	}
}
