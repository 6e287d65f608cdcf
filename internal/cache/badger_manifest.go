package cache

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"

	"github.com/dgraph-io/badger/v4/pb"
	"google.golang.org/protobuf/proto"
)

const (
	badgerManifestName = "MANIFEST"
	badgerVersion      = 8
	badgerLastLevel    = 6
)

// badgerManifest returns the file that makes a folder of tables a Badger database, for tools that open it as one.
func badgerManifest(tables int) ([]byte, error) {
	var set pb.ManifestChangeSet
	for i := range tables {
		set.Changes = append(set.Changes, &pb.ManifestChange{Id: uint64(i + 1), Op: pb.ManifestChange_CREATE, Level: badgerLastLevel})
	}
	changes, err := proto.MarshalOptions{Deterministic: true}.Marshal(&set)
	out := binary.BigEndian.AppendUint32([]byte("Bdgr"), badgerVersion)
	out = binary.BigEndian.AppendUint32(out, uint32(len(changes)))
	out = binary.BigEndian.AppendUint32(out, crc32.Checksum(changes, crc32.MakeTable(crc32.Castagnoli)))
	return append(out, changes...), err
}

func (c *Cache) badgerManifestIsIntact() bool {
	want, err := badgerManifest(len(c.tables))
	got, readErr := os.ReadFile(filepath.Join(generationDir(c.dir, c.Generation), badgerManifestName))
	if now, err := readCatalog(c.dir); readErr != nil && err == nil && now.Generation != c.Generation {
		return true // a bake has cleared this generation away since it was opened
	}
	return err == nil && bytes.Equal(got, want)
}
