package cache

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/klauspost/compress/zstd"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/flat"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// Cache is one generation of a cache, open for reading. It is safe for concurrent use until it is closed, writes
// nothing, takes no lock, and goes on working when a bake replaces it.
type Cache struct {
	Catalog
	dir      string
	tables   []*table
	ledgers  []func() ([]Line, error) // of each table
	layouts  *layouts
	unpacker *zstd.Decoder
}

// Open opens the published generation of the cache in a folder.
func Open(dir string) (*Cache, error) {
	for {
		c, err := openWhatIsThere(dir)
		if c == nil || err == nil {
			return c, err
		}
		_ = c.Close() // the first error matters more
		// A bake may have published and cleared away the old generation since the catalog was read.
		if now, again := readCatalog(dir); again != nil || now.Generation == c.Generation {
			return nil, err
		}
	}
}

// openWhatIsThere maps every table that it can and leaves the others nil. It returns the first error.
func openWhatIsThere(dir string) (*Cache, error) {
	catalog, err := readCatalog(dir)
	if err != nil {
		return nil, err
	}
	c := &Cache{Catalog: *catalog, dir: dir, tables: make([]*table, len(catalog.Tables)), layouts: newLayouts()}
	if c.unpacker, err = newUnpacker(); err != nil {
		return nil, err
	}
	var first error
	for i, info := range c.Tables {
		c.ledgers = append(c.ledgers, sync.OnceValues(func() ([]Line, error) { return c.tableLedger(i) }))
		c.tables[i], err = mapTable(filepath.Join(generationDir(dir, c.Generation), tableName(i)), info)
		switch {
		case err == nil || first != nil:
		case errors.Is(err, fs.ErrNotExist):
			first = damaged(dir, "table %s is missing", tableName(i))
		case errors.As(err, new(*fs.PathError)):
			first = cannotOpen(dir, err)
		default:
			first = c.tableDamaged(i, err)
		}
	}
	return c, first
}

func cannotOpen(dir string, err error) error {
	return fmt.Errorf("the cache in %s cannot be opened (%w); check its permissions, and that no other program holds it", dir, err)
}

func (c *Cache) tableDamaged(index int, err error) error {
	return damaged(c.dir, "in table %s, %v", tableName(index), err)
}

// Dir returns the cache's folder.
func (c *Cache) Dir() string { return c.dir }

// Close unmaps the cache. Values that were read from it stay valid.
func (c *Cache) Close() error {
	c.unpacker.Close()
	return unmap(c.tables)
}

// CloseWhenUnused has the garbage collector close the cache, for one whose last user is not known.
func (c *Cache) CloseWhenUnused() {
	runtime.AddCleanup(c, func(tables []*table) { _ = unmap(tables) }, c.tables) // nothing was written
}

func unmap(tables []*table) error {
	var errs []error
	for i, t := range tables {
		if t != nil {
			errs = append(errs, t.data.Close())
		}
		tables[i] = nil
	}
	return errors.Join(errs...)
}

// scan visits the entries of one role from first to last, which must share an id and so a table.
func (c *Cache) scan(first, last address, visit func(at address, stored []byte) error) error {
	i, _ := slices.BinarySearchFunc(c.Tables, first.rank, func(t TableInfo, rank uint64) int { return cmp.Compare(t.Last, rank) })
	if i == len(c.tables) || c.tables[i] == nil {
		return fmt.Errorf("the cache in %s: %w", c.dir, fs.ErrClosed)
	}
	if i == len(c.tables)-1 && first.role == roleValue {
		return nil // beyond the last value
	}
	last.rank = min(last.rank, c.Tables[i].Last)
	err := c.tables[i].scan(first, last, visit)
	runtime.KeepAlive(c) // see CloseWhenUnused
	if bad, ok := errors.AsType[*badValue](err); ok {
		// A plain rebake would keep the table, since its checksums are good.
		return fmt.Errorf("the cache in %s is %w: %w; bake it again with 'acbake build --full'", c.dir, ErrDamaged, bad)
	}
	if err != nil {
		return c.tableDamaged(i, fmt.Errorf("near %v, %w", first.key(), err))
	}
	return nil
}

func (c *Cache) decode(at address, stored []byte, layout *flat.Layout, into Value) error {
	raw, err := unpack(c.unpacker, at, stored)
	if err != nil {
		return err
	}
	return parse(at, raw, layout, into)
}

// badValue is one that has a good checksum, but that no bake writes.
type badValue struct {
	at     address
	reason error
}

func (e *badValue) Error() string {
	if e.at.role != roleValue {
		return fmt.Sprintf("its bookkeeping is not usable, since %v", e.reason)
	}
	return fmt.Sprintf("%v is not usable, since %v", e.at.key(), e.reason)
}

// parse decodes and checks a value. Every read goes through it.
func parse(at address, raw []byte, layout *flat.Layout, into Value) error {
	err := layout.Decode(raw, into)
	if err == nil {
		err = Check(at.key(), into)
	}
	if err != nil {
		return &badValue{at, err}
	}
	return nil
}

func (c *Cache) read(at address, layout *flat.Layout, into Value) (found bool, err error) {
	err = c.scan(at, at, func(_ address, stored []byte) error {
		found = true
		return c.decode(at, stored, layout, into)
	})
	return found, err
}

func (c *Cache) absent(key Key) error {
	return fmt.Errorf("%v is %w in %s; check the id, or bake dats that have it with 'acbake build'", key, ErrAbsent, c.dir)
}

// Value reads the value under a key, or returns ErrAbsent.
func (c *Cache) Value(key Key) (Value, error) {
	value := key.Kind.New()
	found, err := c.read(address{rank: key.rank()}, c.layouts.kinds[key.Kind], value)
	if err == nil && !found {
		err = c.absent(key)
	}
	if err != nil {
		return nil, err
	}
	return value, nil
}

// Get reads a value by its type and id, as in Get[Model](c, id), or returns ErrAbsent.
func Get[T any, I space.ID | space.Landblock](c *Cache, id I) (*T, error) {
	value, err := c.Value(Key{space.ID(id), kindOf(reflect.TypeFor[T]())})
	typed, _ := value.(*T)
	return typed, err
}

// Lookup is Get for a value that may well be absent, which gives nil and no error.
func Lookup[T any, I space.ID | space.Landblock](c *Cache, id I) (*T, error) {
	value, kind := new(T), kindOf(reflect.TypeFor[T]())
	if found, err := c.read(address{rank: Key{space.ID(id), kind}.rank()}, c.layouts.kinds[kind], value); !found || err != nil {
		return nil, err
	}
	return value, nil
}

// Outdoors reads a landblock's terrain, scenery and objects in one go. It returns nil if there is no terrain.
func (c *Cache) Outdoors(block space.Landblock) (*Outdoors, error) {
	o, hasTerrain := new(Outdoors), false
	parts := [...]Value{KindTerrain: &o.Terrain, KindScenery: &o.Scenery, KindObjects: &o.Objects}
	first, last := address{rank: BlockKey(KindTerrain, block).rank()}, address{rank: BlockKey(KindObjects, block).rank()}
	err := c.scan(first, last, func(at address, stored []byte) error {
		kind := at.key().Kind
		hasTerrain = hasTerrain || kind == KindTerrain
		return c.decode(at, stored, c.layouts.kinds[kind], parts[kind])
	})
	if err != nil || !hasTerrain {
		return nil, err
	}
	return o, nil
}

// Picture reads the best image of a texture and decodes it as a surface shows it. It returns nil if the texture,
// its images or their palette are missing or cannot be decoded.
func (c *Cache) Picture(s *Surface) (*image.NRGBA, error) {
	stored, err := c.BestImage(s.Texture)
	if stored == nil {
		return nil, err
	}
	return c.Decode(stored, s)
}

// ImageByID reads and decodes an image that no surface shows, such as an icon. It returns nil if the image is missing
// or cannot be decoded.
func (c *Cache) ImageByID(id space.ID) (*image.NRGBA, error) {
	stored, err := Lookup[Image](c, id)
	if stored == nil {
		return nil, err
	}
	return c.Decode(stored, new(Surface))
}

// BestImage returns the first of a texture's images that was baked, or nil.
func (c *Cache) BestImage(id space.ID) (*Image, error) {
	texture, err := Lookup[Texture](c, id)
	if texture == nil {
		return nil, err
	}
	for _, imageID := range texture.Images {
		if stored, err := Lookup[Image](c, imageID); stored != nil || err != nil {
			return stored, err
		}
	}
	return nil, nil
}

// Decode expands an image as a surface shows it. It returns nil if the image or its palette is unusable.
func (c *Cache) Decode(stored *Image, s *Surface) (*image.NRGBA, error) {
	var colors []pixels.Color
	if stored.Pixels.Format.Paletted() {
		palette, err := Lookup[Palette](c, cmp.Or(s.Palette, stored.Palette))
		if palette == nil {
			return nil, err
		}
		colors = palette.Colors
		if s.Flags&SurfaceClipMap != 0 {
			colors = pixels.WithHoles(colors)
		}
	}
	picture, _ := pixels.Decode(stored.Pixels, colors) // one bad image costs only itself
	return picture, nil
}

// Parts returns the meshes of a model in its resting pose: a Setup's parts, or the GfxObj itself.
func (c *Cache) Parts(id space.ID) ([]Part, error) {
	if IsMesh(id) {
		return []Part{{Placed{id, space.Frame{Orientation: mgl32.QuatIdent()}}, mgl32.Vec3{1, 1, 1}, 0, -1}}, nil
	}
	model, err := Lookup[Model](c, id)
	if model == nil {
		return nil, err
	}
	return model.Parts, nil
}
