package catalog

import (
	"context"
	"runtime"
	"sync"
)

// A batch ends at so many bytes of records, each of which counts as at least leastWeight.
const (
	batchWeight = 256 << 10
	leastWeight = 512
)

// Weight is the share of a batch that an item takes. A compressed one may be of any size, so it takes a whole one.
func (i Item) Weight() int {
	if i.Compressed() {
		return batchWeight
	}
	return int(min(i.Entry.Size, batchWeight))
}

// Scan runs work on every unit, on all cores, and hands the results to emit in the units' order, on the caller's
// goroutine. It runs only a few batches ahead of emit, so memory stays bounded. No work is running when it returns.
func Scan[U, R any](ctx context.Context, units []U, weight func(U) int, work func(U) R, emit func(R) error) error {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()

	workers := runtime.GOMAXPROCS(0)
	var ahead []chan []R
	for len(units) > 0 || len(ahead) > 0 {
		for len(units) > 0 && len(ahead) < 2*workers {
			n := 0
			for total := 0; n < len(units) && total < batchWeight; n++ {
				total += max(weight(units[n]), leastWeight)
			}
			batch, done := units[:n], make(chan []R, 1)
			units, ahead = units[n:], append(ahead, done)
			running.Go(func() {
				results := make([]R, 0, len(batch))
				for i := 0; i < len(batch) && ctx.Err() == nil; i++ {
					results = append(results, work(batch[i]))
				}
				done <- results
			})
		}
		results := <-ahead[0]
		ahead = ahead[1:]
		if ctx.Err() != nil {
			return ctx.Err()
		}
		for _, result := range results {
			if err := emit(result); err != nil {
				return err
			}
		}
	}
	return nil
}

// Gather is Scan for work that gives several results or fails. A failure goes to skipped, in its turn.
func Gather[R any](ctx context.Context, items []Item, work func(Item) ([]R, error), emit func(R) error, skipped func(error)) error {
	type outcome struct {
		results []R
		err     error
	}
	return Scan(ctx, items, Item.Weight, func(item Item) outcome {
		results, err := work(item)
		return outcome{results, err}
	}, func(o outcome) error {
		if o.err != nil {
			skipped(o.err)
		}
		return EmitAll(o.results, emit)
	})
}

// EmitAll hands results over one by one, up to the first error.
func EmitAll[R any](results []R, emit func(R) error) error {
	for _, result := range results {
		if err := emit(result); err != nil {
			return err
		}
	}
	return nil
}
