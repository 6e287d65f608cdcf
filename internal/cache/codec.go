package cache

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"

	"github.com/derethkit/derethkit/internal/codec/flat"
)

// MaxValueSize is the largest value before compression.
const MaxValueSize = 512 << 20

const (
	checksumSize = 8
	decoderSlack = 16 // spare bytes that let the zstd decoder copy in whole words
	// These come before a Snappy block, and before bytes that are not compressed. No zstd frame starts with either.
	snappyMark = 'S'
	plainMark  = 'P'
)

// The most bytes that one stored byte can stand for.
const (
	maxZstdExpansion   = 128 << 10 / 4 // a block of one repeated byte
	maxSnappyExpansion = 64/3 + 1      // the longest copy
)

// layouts holds the layout of everything that is stored.
type layouts struct {
	kinds          [kindLimit]*flat.Layout
	ledger, stamps *flat.Layout
}

func newLayouts() *layouts {
	l := &layouts{ledger: flat.For(reflect.TypeFor[ledger]()), stamps: flat.For(reflect.TypeFor[Stamps]())}
	for _, k := range Kinds() {
		l.kinds[k] = flat.For(kindTable[k].of)
	}
	return l
}

// packer turns bytes into a stored value: a checksum, then the bytes, mostly compressed. It serves one goroutine.
type packer struct {
	zstd   *zstd.Encoder
	buffer []byte
}

func newPacker() (*packer, error) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
		zstd.WithEncoderCRC(false), zstd.WithSingleSegment(true), zstd.WithWindowSize(1<<20), zstd.WithAllLitEntropyCompression(true))
	return &packer{zstd: encoder}, err
}

// pack returns bytes that are valid until the next call.
func (p *packer) pack(at address, raw []byte) []byte {
	p.buffer = append(p.buffer[:0], make([]byte, checksumSize)...)
	kind := at.key().Kind
	switch {
	case at.isScenery(): // random numbers, which no compressor shrinks by more than a fifth
		p.buffer = append(append(p.buffer, plainMark), raw...)
	case at.role == roleLedger || kind == KindTerrain || kind == KindObjects: // zstd would take as long as baking them
		p.buffer = appendSnappy(append(p.buffer, snappyMark), raw)
	default:
		p.buffer = p.zstd.EncodeAll(raw, p.buffer)
	}
	binary.LittleEndian.PutUint64(p.buffer, checksum(at, p.buffer[checksumSize:]))
	return p.buffer
}

func (a address) isScenery() bool { return a.role == roleValue && a.key().Kind == KindScenery }

func appendSnappy(to, raw []byte) []byte {
	to = slices.Grow(to, s2.MaxEncodedLen(len(raw)))
	block := s2.EncodeSnappy(to[len(to):cap(to)], raw)
	return to[:len(to)+len(block)]
}

// checksum covers the address too, so that a value cannot pass for another.
func checksum(at address, frame []byte) uint64 {
	return xxh3.HashSeed(frame, at.rank<<8|uint64(at.role))
}

func newUnpacker() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(MaxValueSize),
		zstd.WithDecodeAllCapLimit(true))
}

func unpack(decoder *zstd.Decoder, at address, stored []byte) ([]byte, error) {
	if len(stored) < checksumSize || binary.LittleEndian.Uint64(stored) != checksum(at, stored[checksumSize:]) {
		return nil, errors.New("a value fails its checksum")
	}
	frame := stored[checksumSize:]
	if len(frame) > 0 && frame[0] == plainMark {
		return slices.Clone(frame[1:]), nil // aligned, and valid after the table is unmapped
	}
	raw, err := decompress(decoder, frame)
	if err == nil && at.isScenery() {
		raw = spawnsFromColumns(raw)
	}
	return raw, err
}

func decompress(decoder *zstd.Decoder, frame []byte) ([]byte, error) {
	if len(frame) == 0 { // nothing packs to nothing
		return nil, nil
	}
	if frame[0] == snappyMark {
		return decompressSnappy(frame[1:])
	}
	var header zstd.Header
	if err := header.Decode(frame); err != nil {
		return nil, err
	}
	if err := checkClaim(header.FrameContentSize, len(frame), maxZstdExpansion); err != nil {
		return nil, err
	}
	return decoder.DecodeAll(frame, make([]byte, 0, header.FrameContentSize+decoderSlack))
}

func decompressSnappy(block []byte) ([]byte, error) {
	size, err := s2.DecodedLen(block)
	if err != nil {
		return nil, err
	}
	if err := checkClaim(uint64(size), len(block), maxSnappyExpansion); err != nil {
		return nil, err
	}
	return s2.Decode(nil, block)
}

// checkClaim refuses a size that the stored bytes cannot back, before it is allocated.
func checkClaim(size uint64, stored int, expansion uint64) error {
	if size > min(MaxValueSize, expansion*uint64(stored)) {
		return fmt.Errorf("a value claims to hold %d bytes", size)
	}
	return nil
}

// spawnsFromColumns reorders compressed scenery, which has the first word of every spawn, then the second, and so on.
// Bytes of any other shape are returned as they are.
func spawnsFromColumns(data []byte) []byte {
	const (
		spawnSize  = int(unsafe.Sizeof(Spawn{}))
		spawnWords = spawnSize / 4
		firstSpawn = 8 // after the count and its padding
	)
	if len(data) <= firstSpawn || len(data) != firstSpawn+spawnSize*int(binary.LittleEndian.Uint32(data)) {
		return data
	}
	out := slices.Clone(data)
	from, to := words(data[firstSpawn:]), words(out[firstSpawn:])
	spawns := len(from) / spawnWords
	for column := range spawnWords {
		for spawn, word := range from[column*spawns:][:spawns] {
			to[spawn*spawnWords+column] = word
		}
	}
	return out
}

func words(data []byte) [][4]byte { return unsafe.Slice((*[4]byte)(data), len(data)/4) }

// DigestOf returns the digest that a value has in the ledger. That of nil is zero.
func DigestOf(kind Kind, value Value) Digest {
	if value == nil {
		return Digest{}
	}
	return digestOf(flat.For(kindTable[kind].of).Encode(nil, value))
}

func digestOf(raw []byte) Digest { return xxh3.Hash128(raw).Bytes() }
