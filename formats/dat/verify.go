package dat

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// Verify checks the container: the directory's order and every chain of blocks. It returns the entries whose chains
// are sound, and an *[Error] for each fault. Blocks that nothing uses are no fault, since editors leak them.
func (f *File) Verify() (sound []Entry, faults []error) {
	walk := treeWalk{file: f, last: math.MaxUint32, onError: func(err error) error {
		faults = append(faults, err)
		return nil
	}}
	_ = walk.run() // onError keeps every error

	owners := make([]*Entry, len(f.data)/int(f.header.BlockSize)+1)
	for _, offset := range slices.Sorted(maps.Keys(walk.nodes)) {
		if err := f.claimChain(owners, &Entry{Offset: offset, Size: nodeSize}); err != nil {
			faults = append(faults, err)
		}
	}
	sound = make([]Entry, 0, len(walk.entries))
	for i := range walk.entries {
		if err := f.claimChain(owners, &walk.entries[i]); err != nil {
			faults = append(faults, err)
		} else {
			sound = append(sound, walk.entries[i])
		}
	}
	return sound, faults
}

// claimChain marks each block of an entry's chain as its own, and fails on one that is already taken.
func (f *File) claimChain(owners []*Entry, e *Entry) error {
	if err := f.checkSize(*e); err != nil {
		return err
	}
	return f.guard(e.ID, func() error {
		payload := int(f.header.BlockSize) - linkSize
		for offset, left := e.Offset, int(e.Size); left > 0; left -= payload {
			block, err := f.block(offset, min(left, payload), e.ID)
			if err != nil {
				return err
			}
			// Blocks are evenly spaced, but nothing says that the first lies on a multiple of their size.
			if offset%f.header.BlockSize != f.header.Root%f.header.BlockSize {
				return f.corrupt(e.ID, "offset 0x%X is not the start of a block", offset)
			}
			owner := &owners[offset/f.header.BlockSize]
			if *owner == e {
				return f.corrupt(e.ID, "its chain of blocks has a cycle at offset 0x%X", offset)
			}
			if *owner != nil {
				return f.corrupt(e.ID, "its block at offset 0x%X overlaps %s", offset, ownerName((*owner).ID))
			}
			*owner = e
			offset = binary.LittleEndian.Uint32(block)
		}
		return nil
	})
}

func ownerName(id space.ID) string {
	if id == 0 {
		return "the directory"
	}
	return "record " + id.String()
}
