package replay

import (
	"bytes"
	"errors"
	"io/fs"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type smallDisk struct {
	bytes.Buffer
	room int
}

func (d *smallDisk) Write(data []byte) (int, error) {
	n, _ := d.Buffer.Write(data[:min(len(data), d.room-d.Len())])
	if n < len(data) {
		d.room *= 2 // and somebody makes room
		return n, syscall.ENOSPC
	}
	return n, nil
}

func (*smallDisk) Close() error { return nil }

func TestAFullDiskEndsTheRecordingAndIsToldOnce(t *testing.T) {
	var network link.Network
	disk, server := &smallDisk{room: 2000}, netip.MustParseAddrPort("127.0.0.1:9000")
	r := record("full.pcap", disk)
	socket := r.Tap(network.Listen(netip.MustParseAddrPort("127.0.0.1:5000")), server)
	for range 20 {
		check(t, socket.Send(0, server, make([]byte, 400)))
	}
	if first, second := r.Failure(), r.Failure(); !errors.Is(first, syscall.ENOSPC) || second != nil {
		t.Errorf("the failure is told as %v, and then as %v", first, second)
	}
	if err := r.Close(); !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), "full.pcap") || disk.Len() != 2000 {
		t.Errorf("closing gives %v after %d bytes", err, disk.Len())
	}
}

func TestAFileIsNeverOverwritten(t *testing.T) {
	file := filepath.Join(t.TempDir(), "precious.pcap")
	check(t, os.WriteFile(file, []byte("precious"), 0o600))
	if _, err := Create(file); !errors.Is(err, fs.ErrExist) || string(must(os.ReadFile(file))) != "precious" {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheServersTrafficIsRecorded(t *testing.T) {
	var network link.Network
	file, client, server := filepath.Join(t.TempDir(), "a.pcap"), netip.MustParseAddrPort("127.0.0.1:5000"), netip.MustParseAddrPort("127.0.0.1:9000")
	r := must(Create(file))
	socket := r.Tap(network.Listen(client), server)
	for _, from := range []string{"127.0.0.1:8999", "127.0.0.1:9000", "127.0.0.1:9001", "127.0.0.1:9002", "127.0.0.2:9000"} {
		check(t, network.Listen(netip.MustParseAddrPort(from)).Send(0, client, []byte("x")))
		socket.Receive(0)
	}
	check(t, r.Close())
	if c := must(capture.Open(file, capture.Options{Port: 9000})); c.Frames != 2 || time.Since(c.Datagrams[0].Time).Abs() > time.Hour {
		t.Errorf("got %+v", c)
	}
}
