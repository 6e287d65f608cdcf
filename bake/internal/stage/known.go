package stage

import (
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/internal/cache"
)

// reuseHashes takes the hashes from an earlier scan of the same files, for the records that no patch overlays.
func (d *Dats) reuseHashes(known *cache.Stamps) {
	copyHashes(d.Assets, d.Stamps.Assets, known.Assets)
	copyHashes(d.Cells, d.Stamps.Cells, known.Cells)
}

func copyHashes(entries []dat.Entry, stamps, known []cache.Stamp) {
	for i := range stamps {
		for len(known) > 0 && known[0].ID < stamps[i].ID {
			known = known[1:]
		}
		if len(known) > 0 && known[0].ID == stamps[i].ID && known[0].Highres == stamps[i].Highres && !entries[i].IsOverlaid() {
			stamps[i].Hash = known[0].Hash
		}
	}
}
