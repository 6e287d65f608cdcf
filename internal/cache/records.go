package cache

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// Records holds the hash of every record of some dats, by the dat's name and then in id order. A dat that is left out
// is not known; one that is known to be absent has no records.
type Records map[string][]Stamp

// Records returns the hashes dat by dat. Stamps without Unread cover only the portal and the cell dat.
func (s *Stamps) Records() Records {
	records := Records{"portal": nil, "highres": nil, "cell": s.Cells, "local": s.Local}
	for _, stamp := range s.Assets {
		dat := stamp.asset().Dat
		records[dat] = append(records[dat], stamp)
	}
	if len(s.Unread) == 0 {
		delete(records, "highres")
		delete(records, "local")
	}
	for _, unread := range s.Unread {
		if len(unread.Value) > 0 {
			all := slices.Concat(records[unread.Key], unread.Value)
			slices.SortFunc(all, func(a, b Stamp) int { return cmp.Compare(a.ID, b.ID) })
			records[unread.Key] = all
		}
	}
	return records
}

// SameUnread reports whether the records that no stage can read are the same.
func (s *Stamps) SameUnread(other *Stamps) bool {
	return slices.EqualFunc(s.Unread, other.Unread, func(a, b Pair[string, []Stamp]) bool {
		return a.Key == b.Key && slices.Equal(a.Value, b.Value)
	})
}

// Presence says which of two sets of records has one.
type Presence struct{ Before, After bool }

// Differences yields the records that differ in the dats that both sides know, by dat and then by id.
func Differences(before, after Records) iter.Seq2[Record, Presence] {
	return func(yield func(Record, Presence) bool) {
		more := true
		for _, dat := range slices.Sorted(maps.Keys(before)) {
			if _, known := after[dat]; !known {
				continue
			}
			differing(before[dat], after[dat], func(s Stamp, in Presence) {
				more = more && yield(Record{dat, s.ID}, in)
			})
		}
	}
}

// asset names the record of a stamp in Stamps.Assets.
func (s Stamp) asset() Record {
	if s.Highres != 0 {
		return Record{"highres", s.ID}
	}
	return Record{"portal", s.ID}
}
