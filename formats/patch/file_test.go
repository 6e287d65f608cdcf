package patch

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"
)

func sample() *Patch {
	return &Patch{Sections: []Section{
		{Dat: Portal, From: State{5, 0x1122334455667788}, To: State{6, 1}, Records: []Record{
			{ID: 0x06000001, Change: Changed, Iteration: 6, Data: []byte("new")},
			{ID: 0x06000002, Change: Removed, Iteration: 6},
		}},
		{Dat: Cell, From: State{Iteration: 9}, To: State{Iteration: 9}},
	}}
}

// sampleBody is sample, written out by hand.
const sampleBody = `02
	00 05000000 8877665544332211 06000000 0100000000000000 02000000
		01000006 02 06000000 03000000 6e6577
		02000006 03 06000000 00000000
	01 09000000 0000000000000000 09000000 0000000000000000 00000000`

func unhex(t testing.TB, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// sealed returns a file with a good checksum around any body.
func sealed(format uint32, body []byte) []byte {
	file := zstd.EncodeTo(binary.LittleEndian.AppendUint32([]byte("ACPATCH\x1A"), format), body)
	checksum := sha256.Sum256(file)
	return append(file, checksum[:]...)
}

func TestTheLayout(t *testing.T) {
	got, err := Decode(sealed(1, unhex(t, sampleBody)))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(sample(), got); diff != "" {
		t.Error(diff)
	}
	var body bytes.Buffer
	if err := writeBody(&body, sample()); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(body.Bytes(), unhex(t, sampleBody)) {
		t.Errorf("the body is written as %x", body.Bytes())
	}
}

func TestEveryCutAndEveryChangedByteIsRefused(t *testing.T) {
	file, err := sample().Encode()
	if err != nil {
		t.Fatal(err)
	}
	for i := range file {
		want := ErrDamaged
		if i < len(signature) {
			want = ErrNotPatch
		}
		if _, err := Decode(file[:i]); !errors.Is(err, want) {
			t.Errorf("cut at byte %d: %v", i, err)
		}
		changed := bytes.Clone(file)
		changed[i] ^= 0x10
		if _, err := Decode(changed); !errors.Is(err, want) {
			t.Errorf("changed at byte %d: %v", i, err)
		}
	}
}

func TestABadBodyWithAGoodChecksumIsRefused(t *testing.T) {
	for _, c := range []struct{ old, bad, want string }{
		{"02000000\n", "01001000\n", "records that a patch may have"},
		{"03000000 6e", "01000040 6e", "MiB that a patch may hold"},
		{"03000000 6e", "00000020 6e", "0x06000001 is cut short"},
		{"02000006 03", "01000006 03", "out of order"},
		{"02000006 03", "02000006 09", "cannot be change 9"},
		{"02000006 03", "02000006 05", "cannot be purged"},
		{"01000006 02", "01000006 03", "cannot be removed at iteration 6 with 3 bytes"},
		{"01 09000000", "00 09000000", "out of order"},
		{"01 09000000", "04 09000000", "unknown"},
		{"01 09000000", "01 ffffffff", "below 0"},
		{"02\n", "01\n", "more after its last record"},
	} {
		_, err := Decode(sealed(1, unhex(t, strings.Replace(sampleBody, c.old, c.bad, 1))))
		if !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q the error is %v, and should say %q", c.bad, err, c.want)
		}
	}
}

func TestOpenNamesTheFileAndTheCause(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string][]byte{"newer": sealed(Format+1, nil), "page": []byte("<html>Not found</html>"), "empty": nil} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]error{"newer": ErrNewer, "page": ErrNotPatch, "empty": ErrNotPatch, "": ErrNotPatch, "absent": os.ErrNotExist} {
		path := filepath.Join(dir, name)
		if _, err := Open(path); !errors.Is(err, want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%q: %v, and not %v", name, err, want)
		}
	}
}

// FuzzDecode gives each input as a file, and as the body of one, since no change would get past the checksum.
func FuzzDecode(f *testing.F) {
	f.Add(unhex(f, sampleBody))
	f.Add(sealed(1, unhex(f, sampleBody)))
	f.Add(zstd.EncodeTo(nil, unhex(f, sampleBody)))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = Decode(data)
		packed := append([]byte("ACPATCH\x1A\x01\x00\x00\x00"), data...)
		checksum := sha256.Sum256(packed)
		_, _ = Decode(append(packed, checksum[:]...))

		p, err := readBody(bytes.NewReader(data))
		if err != nil {
			return
		}
		var again bytes.Buffer
		if err := writeBody(&again, p); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(again.Bytes(), data) {
			t.Errorf("it is written back as %x", again.Bytes())
		}
	})
}
