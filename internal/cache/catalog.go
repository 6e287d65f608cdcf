package cache

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"
	"github.com/zeebo/xxh3"

	"github.com/derethkit/derethkit/formats/space"
)

// Format is the newest version of the cache's format, which is the one that is written.
const Format = 2

const (
	catalogName      = "CATALOG"
	catalogSignature = "derethkit-cache"
	generationPrefix = "generation-"
)

// The ways in which reading a cache fails.
var (
	ErrNoCache = errors.New("there is no cache")
	ErrDamaged = errors.New("damaged")
	ErrNewer   = errors.New("newer format")
	ErrAbsent  = errors.New("not in the cache")
)

func damaged(dir, format string, args ...any) error {
	return fmt.Errorf("the cache in %s is %w: %s; rebake it with 'acbake build'", dir, ErrDamaged, fmt.Sprintf(format, args...))
}

// Catalog describes the published generation. Replacing its file is what publishes one.
type Catalog struct {
	Format     int                  `json:"-"`
	Checksum   string               `json:"-"` // of its file, and so of the whole generation
	Generation int                  `json:"generation"`
	Digest     string               `json:"digest"`
	Area       space.Area           `json:"area"`
	NoRoutes   bool                 `json:"no_routes,omitempty"` // they were left out on purpose, so an update adds none
	Iterations map[string]Iteration `json:"iterations"`          // by dat
	Kinds      map[string]Tally     `json:"kinds"`
	Tables     []TableInfo          `json:"tables"` // in key order; the last holds the Stamps
}

// Iteration is the patches that a dat had when it was baked.
type Iteration struct {
	Current int32      `json:"current"`
	Runs    [][2]int32 `json:"runs"` // first and count
}

// Tally sums up the values of one kind.
type Tally struct {
	Count    int   `json:"count"`
	Bytes    int64 `json:"bytes"`     // as stored
	RawBytes int64 `json:"raw_bytes"` // before compression
}

// TableInfo is what the catalog records of a table, to check its file against.
type TableInfo struct {
	Last      uint64 `json:"last"` // the rank of its last key
	Size      int64  `json:"size"`
	Hash      uint64 `json:"hash,string"`
	IndexSize int64  `json:"index_size"` // from the end of the file
	IndexHash uint64 `json:"index_hash,string"`
}

func generationDir(dir string, generation int) string {
	return filepath.Join(dir, generationPrefix+strconv.Itoa(generation))
}

func catalogChecksum(body []byte) string { return fmt.Sprintf("%016x", xxh3.Hash(body)) }

func catalogHead(format int, body []byte) string {
	return fmt.Sprintf("%s %d %s\n", catalogSignature, format, catalogChecksum(body))
}

func (c *Catalog) encode() ([]byte, error) {
	body, err := json.MarshalIndent(c, "", " ")
	c.Checksum = catalogChecksum(body)
	return append([]byte(catalogHead(Format, body)), body...), err
}

func (c *Catalog) tablesAreInOrder() bool {
	var previous uint64
	for _, t := range c.Tables {
		if t.Last <= previous {
			return false
		}
		previous = t.Last
	}
	return previous == stampsRank
}

func readCatalog(dir string) (*Catalog, error) {
	data, err := robustio.ReadFile(filepath.Join(dir, catalogName)) // Windows refuses while a bake renames it
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, fmt.Errorf("%w in %s; bake one with 'acbake build', or give its folder with --cache", ErrNoCache, dir)
	} else if err != nil {
		return nil, cannotOpen(dir, err)
	}
	head, body, _ := bytes.Cut(data, []byte("\n"))
	c := new(Catalog)
	if _, err := fmt.Sscanf(string(head), catalogSignature+" %d", &c.Format); err == nil && c.Format > Format {
		return nil, fmt.Errorf("the cache in %s has the %w %d, and this version reads up to format %d; upgrade "+
			"derethkit, or replace the cache with 'acbake build --full'", dir, ErrNewer, c.Format, Format)
	}
	if c.Format < 1 || string(head)+"\n" != catalogHead(c.Format, body) || json.Unmarshal(body, c) != nil {
		return nil, damaged(dir, "%s fails its checksum", catalogName)
	}
	if !c.tablesAreInOrder() {
		return nil, damaged(dir, "%s does not list its tables in order", catalogName)
	}
	c.Checksum = catalogChecksum(body)
	return c, nil
}
