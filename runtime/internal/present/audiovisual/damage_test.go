//go:build cgo

package audiovisual_test

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
)

// An edit is so many bytes of a fuzzer's input. Editing a real session, where a mutation of its bytes would mostly
// miss, puts the numbers that hurt into fields that are used.
const editSize = 6

type edit struct {
	where int // below 1<<24
	how   byte
	value int // below 1<<16
}

func editsOf(input []byte) (edits []edit) {
	const most = 400
	for b := range slices.Chunk(input[:min(len(input)/editSize, most)*editSize], editSize) {
		edits = append(edits, edit{int(binary.LittleEndian.Uint32(b) & 0xFFFFFF), b[3], int(binary.LittleEndian.Uint16(b[4:]))})
	}
	return edits
}

func randomEdits(count int) []byte {
	input := make([]byte, count*editSize)
	_, _ = rand.NewChaCha8([32]byte{byte(count)}).Read(input) // it never fails
	return input
}

// apply overwrites a word, or a half or a quarter of one. The donor is where ids and cells that mean something come from.
func (e edit) apply(word, donor []byte) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	floats := [...]float32{nan, inf, -inf, math.MaxFloat32, -1e30, 1e19, 1e9, -9000, 999, 191.9999, 19, -1, 0.002, 1e-40, 0}
	var with []byte
	switch e.how % 8 {
	case 0, 1, 2:
		with = binary.LittleEndian.AppendUint32(nil, math.Float32bits(floats[e.value%len(floats)]))
	case 3:
		with = []byte{0xFF, 0xFF, 0xFF, 0xFF}
	case 4:
		word, with = word[min(len(word), e.value&2):], []byte{0xFF, 0xFF}
	case 5:
		word, with = word[min(len(word), e.value&3):], []byte{byte(e.value >> 8)}
	case 6:
		word, with = word[min(len(word), e.value&3):], []byte{"\x92\xE9\x1B\x9D\"\n\xFF"[e.value%7]}
	default:
		with = donor[min(len(donor), 4+4*(e.value%(len(donor)/4+1))):]
	}
	copy(word, with[:min(len(with), 4)])
}
