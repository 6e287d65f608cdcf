package bake

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// Info describes a cache.
type Info struct {
	// Digest covers the logical content. It is the same for the same dats on every machine.
	Digest     string           `json:"digest"`
	Format     int              `json:"format"`
	Area       space.Area       `json:"area"`
	Bytes      int64            `json:"bytes"` // on disk
	Kinds      map[string]Tally `json:"kinds"`
	Iterations map[string]int   `json:"iterations"` // of the dats that it was baked from, by dat
}

// Tally sums up the values of one kind.
type Tally struct {
	Count    int   `json:"count"`
	Bytes    int64 `json:"bytes"`     // as stored
	RawBytes int64 `json:"raw_bytes"` // before compression
}

// ReadInfo describes the cache in a folder.
func ReadInfo(dir string) (*Info, error) {
	c, err := cache.Open(dir)
	if err != nil {
		return nil, err
	}
	info := &Info{Digest: c.Digest, Format: c.Format, Area: c.Area, Kinds: map[string]Tally{}, Iterations: map[string]int{}}
	for _, table := range c.Tables {
		info.Bytes += table.Size
	}
	for kind, tally := range c.Kinds {
		info.Kinds[kind] = Tally(tally)
	}
	for name, iteration := range c.Iterations {
		info.Iterations[name] = int(iteration.Current)
	}
	return info, c.Close()
}
