package exeinfo

import (
	"cmp"
	"errors"
)

// A PDB is numbered streams in scattered blocks, as LLVM's "The PDB File Format" describes.
const (
	pdbMagic   = "Microsoft C/C++ MSF 7.00\r\n\x1aDS\x00\x00\x00"
	infoStream = 1
	dbiStream  = 3
	noStream   = 0xFFFFFFFF
)

func parsePDB(data []byte) (Info, error) {
	damaged := errors.New("this PDB is truncated or damaged")
	r := reader{data: data}
	blockSize, blockMap := r.u32(32), r.u32(52)
	if blockSize < 512 || blockSize > 1<<16 {
		return Info{}, damaged
	}
	// directory reads a word of the stream directory: the number of streams, their sizes, then their blocks.
	directory := func(word uint64) uint64 {
		block := r.u32(blockMap*blockSize + 4*word/blockSize*4)
		return r.u32(block*blockSize + 4*word%blockSize)
	}
	streams := directory(0)
	info := Info{Kind: KindPDB}
	for stream, nextBlock := uint64(0), 1+streams; stream < streams && stream <= dbiStream; stream++ {
		size := directory(1 + stream)
		if size == noStream || size == 0 {
			continue
		}
		start := directory(nextBlock) * blockSize
		switch {
		case stream == infoStream && size >= 28:
			info.Time, info.Age, info.GUID = r.time(start+4), uint32(r.u32(start+8)), r.guid(start+12)
		case stream == dbiStream && size >= 12:
			// Tools that edit a PDB raise the info stream's age; this one stays as the linker wrote it.
			info.Age = cmp.Or(uint32(r.u32(start+8)), info.Age)
		}
		nextBlock += (size + blockSize - 1) / blockSize
	}
	if r.truncated || info.GUID == "" {
		return Info{}, damaged
	}
	return info, nil
}
