package cache

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/flat"
)

// Ledger returns the ledger's line for every key, table by table and so in key order. The lines are read once and
// shared, so they must not be changed.
func (c *Cache) Ledger() ([][]Line, error) {
	parts := make([][]Line, len(c.tables)-1)
	err := eachTable(len(parts), func(i int) (err error) {
		parts[i], err = c.ledgers[i]()
		return err
	})
	return parts, err
}

// ShareLedger lets a cache take the ledger's lines from another, for the tables that are the same in both. Call it
// before either is read, and close neither while the other is in use.
func (c *Cache) ShareLedger(other *Cache) {
	for i, table := range c.Tables {
		if same := slices.Index(other.Tables, table); same >= 0 {
			c.ledgers[i] = other.ledgers[same]
		}
	}
}

func (c *Cache) tableLedger(index int) ([]Line, error) {
	var l ledger
	err := c.readBookkeeping(index, c.layouts.ledger, &l)
	return l.Lines, err
}

// Stamps returns the hashes of the records that the cache was baked from.
func (c *Cache) Stamps() (*Stamps, error) {
	stamps := new(Stamps)
	return stamps, c.readBookkeeping(len(c.tables)-1, c.layouts.stamps, stamps)
}

func (c *Cache) readBookkeeping(index int, layout *flat.Layout, into Value) error {
	found, err := c.read(address{c.Tables[index].Last, roleLedger}, layout, into)
	if err == nil && !found {
		err = c.tableDamaged(index, errors.New("the ledger is missing"))
	}
	return err
}

func eachTable(count int, visit func(index int) error) error {
	errs := make([]error, count)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range count {
		group.Go(func() error {
			errs[i] = visit(i)
			return nil
		})
	}
	_ = group.Wait() // the errors are kept in table order instead
	return errors.Join(errs...)
}

// Verify checks every byte of the cache in a folder, and that every value passes Check and has the digest that the
// ledger gives it. Faults come back as ErrDamaged, a line each.
func Verify(ctx context.Context, dir string, progress func(done, total int64)) error {
	c, err := Open(dir)
	if err != nil {
		return err
	}
	defer func() { _ = c.Close() }()
	var done atomic.Int64
	err = eachTable(len(c.tables), func(i int) error {
		if ctx.Err() != nil {
			return nil
		}
		defer func() { progress(done.Add(1), int64(len(c.tables))) }()
		if err := c.tables[i].intact(); err != nil {
			return c.tableDamaged(i, err)
		}
		if i == len(c.tables)-1 {
			_, err := c.Stamps()
			return err
		}
		return c.verifyValues(i)
	})
	if !c.badgerManifestIsIntact() {
		err = errors.Join(err, damaged(dir, "Badger's %s is missing or altered", badgerManifestName))
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (c *Cache) verifyValues(index int) error {
	lines, err := c.tableLedger(index)
	for i := 0; i < len(lines) && err == nil; i++ {
		line, at := &lines[i], address{rank: lines[i].Key.rank()}
		var digest Digest
		err = c.scan(at, at, func(_ address, stored []byte) error {
			raw, err := unpack(c.unpacker, at, stored)
			digest = digestOf(raw)
			if err != nil || !line.Key.Kind.known() {
				return err
			}
			return parse(at, raw, c.layouts.kinds[line.Key.Kind], line.Key.Kind.New())
		})
		if err == nil && digest != line.Digest {
			err = c.tableDamaged(index, fmt.Errorf("%v is not what the ledger says", line.Key))
		}
	}
	return err
}

// Previous is the intact part of the generation that a bake replaces. Damaged tables are left out.
type Previous struct {
	Stamps *Stamps  // nil if they were lost, and then no value can be known to be current
	Tables [][]Line // the ledger of each table but the last; nil if it is damaged
	cache  *Cache
	whole  bool
}

func salvage(dir string, check func(*table) error) *Previous {
	c, err := openWhatIsThere(dir)
	if c == nil {
		return &Previous{}
	}
	p := &Previous{cache: c, Tables: make([][]Line, len(c.tables)-1)}
	lost := eachTable(len(c.tables), func(i int) error {
		if c.tables[i] == nil || check(c.tables[i]) != nil {
			return ErrDamaged
		}
		if i < len(p.Tables) {
			lines, err := c.tableLedger(i)
			if err == nil {
				p.Tables[i] = lines
			}
			return err
		}
		stamps, err := c.Stamps()
		if err == nil {
			p.Stamps = stamps
		}
		return err
	})
	p.whole = err == nil && lost == nil && c.badgerManifestIsIntact()
	return p
}

// Whole returns the generation's catalog if it exists and nothing of it is damaged, or else nil.
func (p *Previous) Whole() *Catalog {
	if !p.whole {
		return nil
	}
	return &p.cache.Catalog
}

// Area returns the generation's area, or nil if its catalog is lost.
func (p *Previous) Area() *space.Area {
	if p.cache == nil {
		return nil
	}
	return new(p.cache.Area)
}

func (p *Previous) close() error {
	if p.cache == nil {
		return nil
	}
	c := p.cache
	p.cache = nil
	return c.Close()
}

// NoRoutes reports whether routes were left out of the generation on purpose.
func (p *Previous) NoRoutes() bool { return p.Area() != nil && p.cache.NoRoutes }
