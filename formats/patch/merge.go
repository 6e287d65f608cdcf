package patch

import "fmt"

// Merge returns one patch for two that a server has sent, of which the first may be nil. The second may start at an
// earlier iteration than the first ends at. It then replaces what the first has beyond that, but a record that has
// been sent is not purged again.
func Merge(first, second *Patch) (*Patch, error) {
	if first == nil {
		return second, nil
	}
	merged := new(Patch)
	for dat := Portal; dat <= Local; dat++ {
		earlier, later := first.Section(dat), second.Section(dat)
		switch {
		case earlier == nil && later == nil:
		case earlier == nil:
			merged.Sections = append(merged.Sections, *later)
		case later == nil:
			merged.Sections = append(merged.Sections, *earlier)
		case later.From.Iteration < earlier.From.Iteration || later.From.Iteration > earlier.To.Iteration:
			return nil, fmt.Errorf("a patch from iteration %d of the %v dat does not follow one from %d to %d",
				later.From.Iteration, dat, earlier.From.Iteration, earlier.To.Iteration)
		default:
			merged.Sections = append(merged.Sections, Section{dat, earlier.From, later.To, mergeRecords(earlier, later)})
		}
	}
	return merged, nil
}

func mergeRecords(earlier, later *Section) (records []Record) {
	for _, r := range earlier.Records {
		if r.Iteration <= later.From.Iteration && later.Find(r.ID) == nil {
			records = append(records, r)
		}
	}
	for _, r := range later.Records {
		had := earlier.Find(r.ID)
		if r.Change == Purged && had != nil && had.Iteration == r.Iteration {
			r = *had
		}
		records = append(records, r)
	}
	sortRecords(records)
	return records
}
