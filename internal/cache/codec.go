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
	// snappyMark comes before a Snappy block. No zstd frame starts with it.
	snappyMark = 'S'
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

// packer turns bytes into a stored value: a checksum, then the compressed bytes. It serves one goroutine.
type packer struct {
	zstd            *zstd.Encoder
	buffer, columns []byte
}

func newPacker() (*packer, error) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
		zstd.WithEncoderCRC(false), zstd.WithSingleSegment(true), zstd.WithWindowSize(1<<20), zstd.WithAllLitEntropyCompression(true))
	return &packer{zstd: encoder}, err
}

// pack returns bytes that are valid until the next call.
func (p *packer) pack(at address, raw []byte) []byte {
	if at.byColumns() {
		p.columns = transpose(p.columns, raw, len(raw)/spawnSize)
		raw = p.columns
	}
	p.buffer = append(p.buffer[:0], make([]byte, checksumSize)...)
	if at.bySnappy() {
		p.buffer = appendSnappy(append(p.buffer, snappyMark), raw)
	} else {
		p.buffer = p.zstd.EncodeAll(raw, p.buffer)
	}
	binary.LittleEndian.PutUint64(p.buffer, checksum(at, p.buffer[checksumSize:]))
	return p.buffer
}

// bySnappy picks the outdoors of landblocks. On so few bytes, building zstd's tables costs about as much time
// as baking them, and saves little.
func (a address) bySnappy() bool {
	kind := a.key().Kind
	return a.role == roleValue && (kind == KindTerrain || kind == KindScenery || kind == KindObjects)
}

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
	raw, err := decompress(decoder, stored[checksumSize:])
	if err == nil && at.byColumns() {
		raw = transpose(nil, raw, spawnSize/4)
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

// Scenery is compressed field by field rather than spawn by spawn. The compressor then meets a few long runs instead
// of hundreds of short ones.
const (
	spawnSize  = int(unsafe.Sizeof(Spawn{}))
	firstSpawn = 8 // after the count and its padding
)

func (a address) byColumns() bool { return a.role == roleValue && a.key().Kind == KindScenery }

// transpose copies a count and the matrix of 32-bit words after it, swapping the matrix's rows and columns.
// Bytes of any other shape are copied as they are.
func transpose(buffer, data []byte, rows int) []byte {
	out := slices.Replace(buffer, 0, len(buffer), data...)
	if len(data) <= firstSpawn || len(data) != firstSpawn+spawnSize*int(binary.LittleEndian.Uint32(data)) || rows == 0 {
		return out
	}
	from, to := words(data[firstSpawn:]), words(out[firstSpawn:])
	columns := len(from) / rows
	for row := range rows {
		for column, word := range from[row*columns:][:columns] {
			to[column*rows+row] = word
		}
	}
	return out
}

func words(data []byte) [][4]byte { return unsafe.Slice((*[4]byte)(data), len(data)/4) }

func digestOf(raw []byte) Digest { return xxh3.Hash128(raw).Bytes() }
