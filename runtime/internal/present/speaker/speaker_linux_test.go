//go:build cgo

package speaker

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

const childVariable = "SPEAKER_TEST_CHILD"

// level is an endless mix at one value, which tells when a good deal of it has been taken.
type level struct {
	value uint16
	reads int
	taken func()
}

func (l *level) Read(p []byte) (int, error) {
	for i := 0; i+1 < len(p); i += 2 {
		binary.LittleEndian.PutUint16(p[i:], l.value)
	}
	l.reads++
	if l.reads == 10 {
		l.taken()
	}
	return len(p), nil
}

// A process has one device, so each test has a process of its own, which opens the speaker twice.
func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		m.Run()
		return
	}
	Open(&level{taken: func() {}}).Close()
	for _, value := range []uint16{0x4000, 0x1000} {
		var taken sync.WaitGroup
		taken.Add(1)
		s := Open(&level{value: value, taken: taken.Done})
		<-s.Ready()
		if s.Err() == nil {
			taken.Wait()
		}
		fmt.Println(s.Err() == nil)
		s.Close()
	}
}

// withALSA runs the child with only the devices of a configuration, and returns all that it printed.
func withALSA(t *testing.T, config string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "alsa.conf")
	if err := os.WriteFile(path, []byte(config), 0o666); err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(os.Environ(), childVariable+"=1", "ALSA_CONFIG_PATH="+path)
	out, err := child.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return string(out)
}

func TestNoDeviceIsQuiet(t *testing.T) {
	if got := withALSA(t, "pcm.default { type nothing }"); got != "false\nfalse\n" {
		t.Errorf("it printed %q", got)
	}
}

func TestTheMixReachesTheDeviceEachTimeItIsOpened(t *testing.T) {
	path := filepath.Join(t.TempDir(), "device.raw")
	if got := withALSA(t, fmt.Sprintf("pcm.default { type file; file %q; format raw; slave.pcm { type null } }", path)); got != "true\ntrue\n" {
		t.Fatalf("it printed %q", got)
	}
	played, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []float32{0.5, 0.125} {
		if !bytes.Contains(played, bytes.Repeat(binary.LittleEndian.AppendUint32(nil, math.Float32bits(want)), 1000)) {
			t.Errorf("%d bytes were played, with no stretch at %v", len(played), want)
		}
	}
}
