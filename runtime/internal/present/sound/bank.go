package sound

import (
	"fmt"
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

const (
	bankBytes = 32 << 20
	minCost   = 64 << 10 // what a small or missing asset is charged, which bounds their number
	queueSize = 32
)

// assetKey names a Sound, a SoundTable, or with KindTerrain the surroundings of a landblock.
type assetKey struct {
	kind cache.Kind
	id   space.ID
}

// asset is the result of a load. What is absent or unplayable leaves it empty, and is not tried again.
type asset struct {
	key          assetKey
	clip         *clip
	table        *cache.SoundTable
	surroundings *surroundings
	decodeErr    error // why a sound cannot be played
	err          error // why the cache cannot be read

	cost int // in bytes
}

// bank loads assets in the background and keeps the most recently used, up to a budget in bytes. It belongs to one
// goroutine.
type bank struct {
	world       *world.World
	budget      int
	synchronous bool // load on the caller's goroutine, so that what is heard does not depend on timing

	assets     *simplelru.LRU[assetKey, *asset]
	cost       int // of all the assets
	decodeErrs []error
	err        error

	jobs    chan assetKey
	results chan *asset
	loading map[assetKey]bool
	quit    chan struct{}
	worker  sync.WaitGroup
}

func newBank(w *world.World) *bank {
	// The budget bounds the assets, and not their number. NewLRU fails only for a size below 1.
	assets, _ := simplelru.NewLRU[assetKey, *asset](math.MaxInt, nil)
	b := &bank{
		world: w, budget: bankBytes, assets: assets, loading: make(map[assetKey]bool, queueSize),
		jobs: make(chan assetKey, queueSize), results: make(chan *asset, queueSize), quit: make(chan struct{}),
	}
	b.worker.Go(func() {
		for {
			select {
			case key := <-b.jobs:
				b.results <- load(w, key)
			case <-b.quit:
				return
			}
		}
	})
	return b
}

func load(w *world.World, key assetKey) *asset {
	a := &asset{key: key, cost: minCost}
	switch key.kind {
	case cache.KindTerrain:
		a.surroundings, a.err = loadSurroundings(w, space.Landblock(key.id))
	case cache.KindSoundTable:
		a.table, a.err = cache.Lookup[cache.SoundTable](w.Cache, key.id)
		if a.table != nil {
			const choiceBytes = 16
			for _, entry := range a.table.Sounds {
				a.cost += choiceBytes * (2 + len(entry.Value))
			}
		}
	default:
		var stored *cache.Sound
		if stored, a.err = cache.Lookup[cache.Sound](w.Cache, key.id); stored == nil {
			break
		}
		a.clip, a.decodeErr = decode(stored)
		if a.decodeErr != nil {
			a.decodeErr = fmt.Errorf("sound %v in %s stays silent: %w; 'acdat show' describes it", key.id, w.Cache.Dir(), a.decodeErr)
		} else {
			a.cost = max(a.cost, 2*len(a.clip.samples))
		}
	}
	return a
}

// get returns an asset, or nil if it is not ready yet; ask again after the next update.
func (b *bank) get(kind cache.Kind, id space.ID) *asset {
	key := assetKey{kind, id}
	if a, found := b.assets.Get(key); found {
		return a
	}
	if b.synchronous {
		a := load(b.world, key)
		b.store(a)
		return a
	}
	if !b.loading[key] && len(b.loading) < queueSize {
		b.loading[key] = true
		b.jobs <- key
	}
	return nil
}

func (b *bank) store(a *asset) {
	b.assets.Add(a.key, a)
	b.cost += a.cost
	if a.decodeErr != nil {
		b.decodeErrs = append(b.decodeErrs, a.decodeErr)
	}
	if b.err == nil {
		b.err = a.err
	}
}

// update stores the assets that have loaded. It evicts first, so that a new asset lasts until its cue asks for it
// again.
func (b *bank) update() {
	for b.cost > b.budget {
		_, oldest, _ := b.assets.RemoveOldest()
		b.cost -= oldest.cost
	}
	for len(b.loading) > 0 && (b.synchronous || len(b.results) > 0) {
		a := <-b.results
		delete(b.loading, a.key)
		b.store(a)
	}
}

func (b *bank) close() {
	close(b.quit)
	b.worker.Wait()
}
