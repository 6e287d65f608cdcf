package cache

import (
	"encoding/binary"
	"errors"
	"fmt"
	"sync"

	"github.com/dgraph-io/badger/v4/options"
	badgertable "github.com/dgraph-io/badger/v4/table"
	"github.com/dgraph-io/badger/v4/y"
	"github.com/zeebo/xxh3"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/platform/mapped"
)

// role tells a value from the bookkeeping that follows the last value of its table.
type role uint8

const (
	roleValue role = iota
	roleLedger
	// roleEnd is an empty last entry. Every search lands on some entry, so a search that fails has met damage and
	// never a missing key. It also keeps the block that Badger reads on opening small.
	roleEnd
)

// address is a Badger key: 32 bits of id, the kind and the role, big-endian.
type address struct {
	rank uint64
	role role
}

const (
	addressSize  = 6
	version      = 1 // of every key; nothing is ever updated
	stampsRank   = 1<<40 - 1
	endBlockSize = 4 << 10 // more than the block of roleEnd takes
)

func (a address) key() Key { return Key{space.ID(a.rank >> 8), Kind(a.rank)} }

func (a address) bytes() []byte {
	var word [8]byte
	binary.BigEndian.PutUint64(word[:], a.rank<<8|uint64(a.role))
	return y.KeyWithTs(word[8-addressSize:], version)
}

func addressOf(key []byte) address {
	word := binary.BigEndian.Uint64(key) >> (8 * (8 - addressSize))
	return address{word >> 8, role(word)}
}

func tableOptions() badgertable.Options {
	return badgertable.Options{ReadOnly: true, BlockSize: 4 << 10, TableSize: 4 << 20, ChkMode: options.OnBlockRead}
}

func tableName(index int) string { return badgertable.IDToFilename(uint64(index + 1)) }

// table is one mapped Badger table. It is read through Badger's table package rather than its DB, which would start
// goroutines that panic on damage where nobody can recover, and which takes locks that Windows cannot share.
type table struct {
	TableInfo
	path       string
	data       mapped.Bytes
	open       func() (*badgertable.Table, error) // parses the index on first use
	prefetcher *prefetcher                        // once it is open
}

func mapTable(path string, info TableInfo) (*table, error) {
	data, err := mapped.Open(path)
	if err != nil {
		return nil, err
	}
	if int64(len(data)) != info.Size || info.IndexSize < 0 || info.IndexSize > info.Size {
		return nil, errors.Join(fmt.Errorf("it has %d bytes instead of %d", len(data), info.Size), data.Close())
	}
	t := &table{TableInfo: info, path: path, data: data}
	t.open = sync.OnceValues(func() (opened *badgertable.Table, err error) {
		err = contain(func() error {
			data.Prefetch(int(info.Size-info.IndexSize)-endBlockSize, len(data))
			// Badger ends the process on some kinds of damage to an index, so it sees only one that is intact.
			if xxh3.Hash(data[info.Size-info.IndexSize:]) != info.IndexHash {
				return errors.New("its index fails its checksum")
			}
			opened, err = badgertable.OpenInMemoryTable(data, 1, new(tableOptions()))
			if err == nil {
				t.prefetcher = newPrefetcher(data)
			}
			return err
		})
		return opened, err
	})
	return t, nil
}

var errBlock = errors.New("a block fails its checksum")

// contain turns the panics with which Badger meets a damaged block into errors.
func contain(read func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = errBlock
		}
	}()
	return mapped.Guard(read)
}

// scan visits the entries from first to last, which must not lie beyond the table's end.
func (t *table) scan(first, last address, visit func(at address, stored []byte) error) error {
	opened, err := t.open()
	if err != nil {
		return err
	}
	return contain(func() error {
		start := first.bytes()
		t.prefetcher.prefetch(start, last.bytes())
		it := opened.NewIterator(badgertable.NOCACHE)
		defer func() { _ = it.Close() }() // only drops a reference
		for it.Seek(start); it.Valid(); it.Next() {
			at := addressOf(it.Key())
			if at.rank > last.rank || at.rank == last.rank && at.role > last.role {
				return nil
			}
			if at.role == first.role {
				if err := visit(at, it.Value().Value); err != nil || at == last {
					return err
				}
			}
		}
		return errBlock
	})
}

// intact checks every byte of the file.
func (t *table) intact() error {
	return mapped.Guard(func() error {
		if xxh3.Hash(t.data) != t.Hash {
			return errors.New("it fails its checksum")
		}
		return nil
	})
}
