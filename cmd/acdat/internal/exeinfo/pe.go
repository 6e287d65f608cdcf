package exeinfo

import (
	"bytes"
	"debug/pe"
	"errors"
	"fmt"
	"slices"
	"time"
)

const (
	debugEntrySize    = 28
	debugTypeCodeView = 2
)

func parsePE(data []byte) (Info, error) {
	file, err := pe.NewFile(bytes.NewReader(data))
	if err != nil {
		return Info{}, fmt.Errorf("this executable is truncated or damaged (%w)", err)
	}
	info := Info{Kind: KindPE, Time: time.Unix(int64(file.TimeDateStamp), 0).UTC()}
	var directory pe.DataDirectory
	switch header := file.OptionalHeader.(type) {
	case *pe.OptionalHeader32:
		directory = header.DataDirectory[pe.IMAGE_DIRECTORY_ENTRY_DEBUG]
	case *pe.OptionalHeader64:
		directory = header.DataDirectory[pe.IMAGE_DIRECTORY_ENTRY_DEBUG]
	}
	if directory.Size == 0 {
		return info, nil
	}
	at := slices.IndexFunc(file.Sections, func(s *pe.Section) bool {
		return directory.VirtualAddress >= s.VirtualAddress && directory.VirtualAddress-s.VirtualAddress < s.Size
	})
	if at < 0 {
		return Info{}, errors.New("this executable's debug directory lies in none of its sections")
	}
	r := reader{data: data}
	start := uint64(file.Sections[at].Offset) + uint64(directory.VirtualAddress-file.Sections[at].VirtualAddress)
	for entry := start; entry+debugEntrySize <= start+uint64(directory.Size) && !r.truncated; entry += debugEntrySize {
		const fixedPart = 24 // "RSDS", the GUID and the age
		kind, size, offset := r.u32(entry+12), r.u32(entry+16), r.u32(entry+24)
		if kind == debugTypeCodeView && size >= fixedPart && string(r.bytes(offset, 4)) == "RSDS" {
			path, _, _ := bytes.Cut(r.bytes(offset+fixedPart, size-fixedPart), []byte{0})
			info.GUID, info.Age, info.PDBPath = r.guid(offset+4), uint32(r.u32(offset+20)), string(path)
			break
		}
	}
	if r.truncated {
		return Info{}, errors.New("this executable is truncated: its debug record lies beyond its end")
	}
	return info, nil
}
