package datpack

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
)

// Iterations are those that the user asked for. Any other dat gets its next one if it changes.
type Iterations struct {
	Of      map[dat.Kind]int32 // only these may be lower than the source's
	Changed int32              // if above 0, for the other dats that change
}

// ParseIterations reads lists such as "portal=2073,cell=984". A bare number is for the chosen dat, or with none for
// those that change.
func ParseIterations(lists []string, chosen *dat.Kind) (Iterations, error) {
	asked := Iterations{Of: map[dat.Kind]int32{}}
	isSeparator := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
	var items []string
	for _, list := range lists {
		words := strings.FieldsFunc(list, isSeparator)
		if len(words) == 0 { // as a script's unset variable gives
			return asked, errors.New("--iteration is empty; give one such as cell=984, or leave the flag out for the next iteration")
		}
		items = append(items, words...)
	}
	for _, item := range items {
		kind, digits := chosen, item
		if name, number, named := strings.Cut(item, "="); named {
			kind, digits = new(dat.Kind), number
			if err := kind.UnmarshalText([]byte(name)); err != nil {
				return asked, fmt.Errorf("--iteration %q: %w", item, err)
			}
		}
		n, err := strconv.ParseInt(digits, 10, 32)
		switch {
		case err != nil || n < 1:
			return asked, fmt.Errorf("--iteration %q: give a number above 0 for each dat, such as portal=2073,cell=984, "+
				"or leave the flag out for the next iteration", item)
		case kind == nil && asked.Changed == 0:
			asked.Changed = int32(n)
		case kind != nil && asked.Of[*kind] == 0:
			asked.Of[*kind] = int32(n)
		default:
			return asked, fmt.Errorf("--iteration %q: a dat is given two iterations; give each one, such as portal=2073,cell=984", item)
		}
	}
	return asked, nil
}

// setIteration takes the iteration that was asked for, else the one given as a record, else the next if the dat changed.
func (plan *plan) setIteration(history *record.Iteration, asked Iterations) (err error) {
	plan.OldIteration, plan.Iteration = history.CurrentIteration, history.CurrentIteration
	changed := plan.Added+plan.Changed+plan.Removed > 0
	given, isGiven := plan.puts[record.IterationID]
	number, named := asked.Of[plan.Dat]
	switch {
	case named:
		history = record.NewIteration(number)
	case asked.Changed > 0 && (changed || isGiven || plan.isPatched()):
		history = record.NewIteration(asked.Changed)
	case isGiven:
		r, err := record.Codec{}.Decode(plan.Dat, record.IterationID, given)
		if stated, ok := r.(*record.Iteration); ok && err == nil {
			plan.Iteration = stated.CurrentIteration
		}
		return plan.refuseLowering("the Iteration record among the inputs")
	case !changed:
		return nil
	case history.CurrentIteration == math.MaxInt32:
		return fmt.Errorf("the iteration of %s can go no higher; choose one with --iteration %v=N", plan.name, plan.Dat)
	default:
		history = raised(history)
	}
	plan.Iteration = history.CurrentIteration
	plan.puts[record.IterationID], err = record.Codec{}.Encode(history)
	if err != nil || named {
		return err
	}
	return plan.refuseLowering("--iteration without a dat")
}

func (plan *plan) refuseLowering(cause string) error {
	if plan.Iteration >= plan.OldIteration {
		return nil
	}
	return fmt.Errorf("%s would lower the %v dat's iteration from %d to %d; leave it out, or set this dat's own with --iteration %v=N",
		cause, plan.Dat, plan.OldIteration, plan.Iteration, plan.Dat)
}

// raised adds one patch after the last, and keeps any gaps in the history.
func raised(history *record.Iteration) *record.Iteration {
	if len(history.Runs) == 0 {
		return record.NewIteration(1)
	}
	last := &history.Runs[len(history.Runs)-1]
	last.Count, last.Lone = last.Count+1, false
	history.CurrentIteration++
	return history
}
