// Package selfcheck compares dats and their cache with a table of known values. With the table of the end-of-retail
// dats, it lets a user who has those files check the decoders, the bake and the physics against other projects' figures.
package selfcheck

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/retail"
)

// Status is the outcome of one comparison.
type Status string

// The outcomes.
const (
	OK      Status = "ok"
	Differs Status = "differs"
	Skipped Status = "skipped" // Got says why
)

// Result is one comparison.
type Result struct {
	Check    string `json:"check"`
	Status   Status `json:"status"`
	Expected string `json:"expected"`
	Got      string `json:"got"`
}

// Progress is told how far a stage has come.
type Progress func(stage string, done, total int64)

// absent stands for a value that the dats or the cache do not have.
const absent = "nothing"

// Recognise says whether the table is about these dats. If it is not, the result is Skipped.
//
// The portal dat decides, by its iteration and its count of records. The cell dat needs only the iteration, since
// copies with different counts are known.
func (t *Table) Recognise(set *dat.Set) (Result, error) {
	if err := set.Require(dat.Portal, dat.Cell); err != nil {
		return Result{}, err
	}
	entries, err := set.File(dat.Portal).Entries()
	if err != nil {
		return Result{}, err
	}
	const form = "portal iteration %d with %d records, cell iteration %d"
	portal := t.Release[dat.Portal]
	r := Result{
		Check:    "dats",
		Status:   OK,
		Expected: fmt.Sprintf(form, portal.Iteration, portal.Directories[0].Records, t.Release[dat.Cell].Iteration),
		Got:      fmt.Sprintf(form, retail.Iteration(set.File(dat.Portal)), len(entries), retail.Iteration(set.File(dat.Cell))),
	}
	if r.Got != r.Expected {
		r.Status = Skipped
	}
	return r, nil
}

// Compare measures dats that the table recognises, and the cache that was baked from them. The results are in the
// table's order. A record that cannot be decoded is a difference, and a cache that cannot be read is an error.
func (t *Table) Compare(ctx context.Context, in *catalog.Install, baked *cache.Cache, progress Progress) ([]Result, error) {
	m, err := measure(ctx, in, baked, t.Values, progress)
	if err != nil {
		return nil, err
	}
	var results []Result
	for _, v := range slices.Concat(directoryValues(t.Release, m), t.Values) {
		results = append(results, m.compare(v))
	}
	for _, place := range t.Places {
		r, err := place.compare(baked)
		if err != nil {
			return nil, err
		}
		results = append(results, r)
	}
	return results, nil
}

// measurements is what was found, by subject and then by name.
type measurements struct {
	found   map[string]facts
	skipped map[string]string // why a subject could not be measured
}

func measure(ctx context.Context, in *catalog.Install, baked *cache.Cache, wanted []Value, progress Progress) (*measurements, error) {
	m := &measurements{found: map[string]facts{}, skipped: map[string]string{}}
	if err := m.measureDats(ctx, in, progress); err != nil {
		return nil, err
	}
	if err := m.measureCache(ctx, baked, wanted, progress); err != nil {
		return nil, err
	}
	for _, v := range wanted {
		if m.found[v.Subject] == nil {
			m.describeRecord(in, v.Subject)
		}
	}
	return m, nil
}

func (m *measurements) compare(v Value) Result {
	r := Result{Check: v.Subject + ": " + v.Name, Status: Differs, Expected: v.Expected, Got: absent}
	if reason, skipped := m.skipped[v.Subject]; skipped {
		r.Status, r.Got = Skipped, reason
		return r
	}
	if got, found := m.found[v.Subject][v.Name]; found {
		r.Got = got
	}
	if r.Got == r.Expected {
		r.Status = OK
	}
	return r
}

// facts holds the values of one subject, written as a table writes them.
type facts map[string]string

// set notes one value or a list of them. Fractions keep four digits, as the published ones do.
func (f facts) set(name string, values ...any) {
	words := make([]string, len(values))
	for i, value := range values {
		if number, ok := value.(float32); ok {
			words[i] = strconv.FormatFloat(float64(number+0), 'g', 4, 32) // adding 0 turns -0 into 0
		} else {
			words[i] = fmt.Sprint(value)
		}
	}
	f[name] = strings.Join(words, ", ")
}

// list makes one value of each item, for facts.set.
func list[T, V any](items []T, value func(T) V) []any {
	values := make([]any, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	return values
}

// totals adds things up by name.
type totals map[string]int64

func (t totals) add(name string, n int) { t[name] += int64(n) }

// addIf counts one thing if it is so. The name exists from then on, even with a total of 0.
func (t totals) addIf(name string, so bool) {
	n := 0
	if so {
		n = 1
	}
	t.add(name, n)
}

func (t totals) atLeast(name string, n int) { t[name] = max(t[name], int64(n)) }

func (t totals) facts() facts {
	f := facts{}
	for name, total := range t {
		f.set(name, total)
	}
	return f
}
