package cache

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"

	"github.com/derethkit/derethkit/internal/flat"
)

// MaxValueSize is the largest value before compression.
const MaxValueSize = 512 << 20

const (
	checksumSize = 8
	maxExpansion = 128 << 10 / 4 // a zstd block of one repeated byte
	decoderSlack = 16            // spare bytes that let the decoder copy in whole words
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

// packer turns bytes into a stored value: a checksum, then a zstd frame. It serves one goroutine.
type packer struct {
	plain, thorough *zstd.Encoder
	buffer, columns []byte
}

func newPacker() (*packer, error) {
	options := []zstd.EOption{
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false),
		zstd.WithSingleSegment(true), zstd.WithWindowSize(1 << 20),
	}
	plain, errPlain := zstd.NewWriter(nil, append(options, zstd.WithNoEntropyCompression(true))...)
	thorough, errThorough := zstd.NewWriter(nil, append(options, zstd.WithAllLitEntropyCompression(true))...)
	return &packer{plain: plain, thorough: thorough}, errors.Join(errPlain, errThorough)
}

// pack returns bytes that are valid until the next call.
func (p *packer) pack(at address, raw []byte) []byte {
	encoder := p.thorough
	if kind := at.key().Kind; at.role == roleValue && (kind == KindTerrain || kind == KindScenery) {
		encoder = p.plain // on so few bytes a Huffman table costs more time than the rest of a landblock's read
	}
	if at.byColumns() {
		p.columns = transpose(p.columns, raw, len(raw)/spawnSize)
		raw = p.columns
	}
	p.buffer = encoder.EncodeAll(raw, append(p.buffer[:0], make([]byte, checksumSize)...))
	binary.LittleEndian.PutUint64(p.buffer, checksum(at, p.buffer[checksumSize:]))
	return p.buffer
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
	var header zstd.Header
	frame := stored[checksumSize:]
	if len(frame) > 0 { // nothing packs to nothing
		if err := header.Decode(frame); err != nil {
			return nil, err
		}
	}
	if header.FrameContentSize > min(MaxValueSize, maxExpansion*uint64(len(frame))) {
		return nil, fmt.Errorf("a value claims to hold %d bytes", header.FrameContentSize)
	}
	raw, err := decoder.DecodeAll(frame, make([]byte, 0, header.FrameContentSize+decoderSlack))
	if err == nil && at.byColumns() {
		raw = transpose(nil, raw, spawnSize/4)
	}
	return raw, err
}

// Scenery is compressed field by field rather than spawn by spawn. zstd then meets a few long runs instead of
// hundreds of short ones, which is a third faster.
const (
	spawnSize  = int(unsafe.Sizeof(Spawn{}))
	firstSpawn = 8 // after the count and its padding
)

func (a address) byColumns() bool { return a.role == roleValue && a.key().Kind == KindScenery }

// transpose copies a count and the matrix of 32-bit words after it, swapping the matrix's rows and columns.
// Bytes of any other shape are copied as they are.
func transpose(buffer, data []byte, rows int) []byte {
	out := slices.Replace(buffer, 0, len(buffer), data...)
	if len(data) < firstSpawn || len(data) != firstSpawn+spawnSize*int(binary.LittleEndian.Uint32(data)) || rows == 0 {
		return out
	}
	from := data[firstSpawn:]
	for row := range rows {
		for at := firstSpawn + 4*row; at < len(out); at += 4 * rows {
			*(*[4]byte)(out[at:]) = [4]byte(from)
			from = from[4:]
		}
	}
	return out
}

func digestOf(raw []byte) Digest { return xxh3.Hash128(raw).Bytes() }
