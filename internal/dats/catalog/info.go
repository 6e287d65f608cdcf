package catalog

import (
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/retail"
)

// Info describes one dat.
type Info struct {
	Dat       dat.Kind
	Path      string
	Header    HeaderInfo
	Iteration *int32 // nil if the dat has none that can be read
	Records   int
	Types     []TypeCount
	// EndOfRetail means the iteration and the number of records that other projects report for the last retail dat.
	EndOfRetail bool
}

// HeaderInfo is the parts of a header that say something to a user.
type HeaderInfo struct {
	BlockSize, FileSize, DataSet, Subset, FreeCount, Root uint32
	MasterMapID                                           space.ID
	EngineVersion, GameVersion                            uint32
	MajorVersion                                          record.GUID
	MinorVersion                                          uint32
}

// TypeCount is how much of a dat one type takes, as stored.
type TypeCount struct {
	Type  record.Type
	Count int
	Bytes int64
}

// Describe reads a dat's header, iteration and directory.
func Describe(file *dat.File) (Info, error) {
	entries, err := file.Entries()
	if err != nil {
		return Info{}, err
	}
	h := file.Header()
	info := Info{Dat: file.Kind(), Path: file.Path(), Records: len(entries), Header: HeaderInfo{
		h.BlockSize, h.FileSize, h.DataSet, h.Subset, h.FreeCount, h.Root, space.ID(h.MasterMapID),
		h.EngineVersion, h.GameVersion, h.MajorVersion, h.MinorVersion,
	}}
	counts := make([]TypeCount, len(record.Types())+1)
	for _, e := range entries {
		t := record.TypeOf(file.Kind(), e.ID)
		counts[t] = TypeCount{t, counts[t].Count + 1, counts[t].Bytes + int64(e.Size)}
	}
	info.Types = slices.DeleteFunc(counts, func(c TypeCount) bool { return c.Count == 0 })
	if iteration, err := Iteration(file); err == nil {
		info.Iteration = &iteration
		final := retail.Final()[file.Kind()]
		info.EndOfRetail = iteration == final.Iteration && final.HasCount(len(entries))
	}
	return info, nil
}

// IsEndOfRetail reports whether the dats are the whole last retail set, with or without the optional highres dat.
func IsEndOfRetail(infos []Info) bool {
	required := 0
	for _, info := range infos {
		if !info.EndOfRetail {
			return false
		}
		if info.Dat != dat.Highres {
			required++
		}
	}
	return required == len(dat.Kinds())-1
}
