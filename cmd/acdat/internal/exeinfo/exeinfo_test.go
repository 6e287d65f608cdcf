package exeinfo

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/derethkit/derethkit/internal/testkit/memtest"
)

const clientGUID = "\x2f\x7e\x84\x9e\x7c\x77\xd9\x4b\x88\x6c\x22\x25\x6b\xb8\x7f\x32"

// file lays text and 32-bit words out at offsets.
func file(size int, parts map[int]any) []byte {
	data := make([]byte, size)
	for offset, part := range parts {
		if text, ok := part.(string); ok {
			copy(data[offset:], text)
		} else {
			binary.LittleEndian.PutUint32(data[offset:], uint32(part.(int)))
		}
	}
	return data
}

func tinyPE() []byte {
	const optional, section = 0x58, 0x58 + 224
	return file(0x260, map[int]any{
		0: "MZ", 0x3C: 0x40, 0x40: "PE\x00\x00\x4C\x01\x01\x00", 0x48: 1000, 0x54: 224,
		optional: 0x10B, optional + 92: 16, optional + 144: 0x1000, optional + 148: 56,
		section: ".rdata", section + 12: 0x1000, section + 16: 0x60, section + 20: 0x200,
		0x20C: 13, 0x228: debugTypeCodeView, 0x22C: 0x28, 0x234: 0x238,
		0x238: "RSDS" + clientGUID, 0x24C: 1, 0x250: "acclient.pdb",
	})
}

func tinyPDB(linkAge int) []byte {
	return file(5*512+12, map[int]any{
		0: pdbMagic, 32: 512, 52: 1, 512: 2,
		1024: 4, 1028: 600, 1032: 28, 1036: "\xFF\xFF\xFF\xFF", 1040: 64, 1044: 9, 1048: 9, 1052: 4, 1056: 5,
		2048 + 4: 2000, 2048 + 8: 7, 2048 + 12: clientGUID, 2560 + 8: linkAge,
	})
}

func TestTheClientAndItsSymbolsMatch(t *testing.T) {
	exe, err := parse(tinyPE())
	if want := (Info{"", KindPE, time.Unix(1000, 0).UTC(), september2013GUID, 1, "acclient.pdb", september2013Build}); exe != want {
		t.Fatalf("got %+v (%v)", exe, err)
	}
	for linkAge, want := range map[int]bool{1: true, 2: false} {
		pdb, err := parse(tinyPDB(linkAge))
		if matches, _ := Match(exe, pdb); matches != want || pdb.Time.Unix() != 2000 || pdb.Build != september2013Build {
			t.Errorf("got %+v (%v)", pdb, err)
		}
	}
}

func TestTruncatedAndDamagedFiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, intact := range [][]byte{tinyPE(), tinyPDB(1)} {
		for size := range intact {
			if info, err := parse(intact[:size]); err == nil {
				t.Fatalf("%d of %d bytes gave %+v", size, len(intact), info)
			}
		}
		for range 3000 {
			data := slices.Clone(intact)
			for range 8 {
				data[random.IntN(len(data))] = byte(random.Uint32())
			}
			if info, err := parse(data); err == nil && info.GUID != "" && len(info.GUID) != len(september2013GUID) {
				t.Fatalf("got %+v", info)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(tinyPE())
	f.Add(tinyPDB(1))
	f.Fuzz(func(t *testing.T, data []byte) {
		// The standard library's PE reader takes up to 10 MB at a time on the word of a count.
		memtest.Within(t, 64<<20+64*len(data), func() {
			if info, err := parse(data); err == nil && (info.Kind == "" || info.GUID != "" && len(info.GUID) != len(september2013GUID)) {
				t.Fatalf("got %+v", info)
			}
		})
	})
}
