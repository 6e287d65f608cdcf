package stage

import (
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/internal/cache"
)

// adopt takes the hashes of the records that lie in the files from an earlier scan of the same files.
func (d *Dats) adopt(known *cache.Stamps) {
	adoptHashes(d.Assets, d.Stamps.Assets, known.Assets)
	adoptHashes(d.Cells, d.Stamps.Cells, known.Cells)
}

func adoptHashes(entries []dat.Entry, stamps, known []cache.Stamp) {
	for i := range stamps {
		for len(known) > 0 && known[0].ID < stamps[i].ID {
			known = known[1:]
		}
		if len(known) > 0 && known[0].ID == stamps[i].ID && known[0].Highres == stamps[i].Highres && !entries[i].IsOverlaid() {
			stamps[i].Hash = known[0].Hash
		}
	}
}
