package datpatch

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/dats/retail"
	"github.com/derethkit/derethkit/internal/platform/mapped"
)

// hashed is a dat's directory, with a hash of each record's id and bytes.
type hashed struct {
	entries []dat.Entry
	hashes  []uint64 // 0 for a record that cannot be read
}

// hashDat takes nil for a dat that is not there.
func hashDat(ctx context.Context, file *dat.File) (h hashed, err error) {
	if file == nil {
		return h, nil
	}
	h.entries, err = file.Entries()
	if err != nil {
		return h, err
	}
	const batch = 512
	h.hashes = make([]uint64, len(h.entries))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	hashes := h.hashes
	for entries := range slices.Chunk(h.entries, batch) {
		into := hashes[:len(entries)]
		hashes = hashes[len(entries):]
		group.Go(func() error { return hashRecords(ctx, file, entries, into) })
	}
	return h, group.Wait()
}

func hashRecords(ctx context.Context, file *dat.File, entries []dat.Entry, hashes []uint64) (err error) {
	var buffer []byte
	for i := 0; i < len(entries) && ctx.Err() == nil; i++ {
		buffer, err = file.Append(buffer[:0], entries[i])
		if errors.Is(err, mapped.ErrVanished) {
			return err
		}
		if err == nil {
			hashes[i] = xxh3.HashSeed(buffer, uint64(entries[i].ID))
		}
	}
	return ctx.Err()
}

// content is patch.State's. Where records lie, their dates and whether they are compressed make no difference to it.
func (h hashed) content() (sum uint64) {
	for _, hash := range h.hashes {
		sum += hash
	}
	return sum
}

// iterationOf returns 0 for a dat that is nil, or whose Iteration cannot be read.
func iterationOf(file *dat.File) int32 {
	if file == nil {
		return 0
	}
	return max(retail.Iteration(file), 0)
}

// iterationRecord returns the record of a dat that has had every iteration up to one.
func iterationRecord(iteration int32) ([]byte, error) {
	return record.Codec{}.Encode(record.NewIteration(iteration))
}
