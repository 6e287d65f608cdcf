package refusals

import (
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
)

const rebake = "fetch that server's dats and bake them with 'acbake build'"

// reported is the dats whose iterations a server is told, by their names in a cache.
func reported() [3]cache.Pair[string, wire.DatFile] {
	return [...]cache.Pair[string, wire.DatFile]{
		{Key: "portal", Value: wire.PortalDat()}, {Key: "local", Value: wire.LanguageDat()}, {Key: "cell", Value: wire.CellDat()},
	}
}

// Iterations answers a server's question about the dats. It leaves out a dat that was not baked,
// which a server then does not compare.
func Iterations(c *cache.Cache) *wire.DDDInterrogationResponse {
	const english = 1
	m := &wire.DDDInterrogationResponse{Language: english}
	for _, dat := range reported() {
		if iteration, baked := c.Iterations[dat.Key]; baked {
			m.Dats = append(m.Dats, wire.AllIterations(dat.Value, max(0, iteration.Current)))
		}
	}
	return m
}

func describeIterations(c *cache.Cache) string {
	var parts []string
	for _, dat := range reported() {
		if iteration, baked := c.Iterations[dat.Key]; baked {
			parts = append(parts, fmt.Sprint(dat.Key, " ", iteration.Current))
		}
	}
	return strings.Join(parts, ", ")
}

// CompareDats says how the dats that a recorded client had differ from a cache's, or returns "".
func CompareDats(c *cache.Cache, recorded []wire.DatIterations) string {
	var differences []string
	for _, dat := range reported() {
		ours, baked := c.Iterations[dat.Key]
		for _, theirs := range recorded {
			if baked && theirs.File == dat.Value && theirs.Total != max(0, ours.Current) {
				differences = append(differences, fmt.Sprintf("%s is at iteration %d and not %d", dat.Key, ours.Current, theirs.Total))
				break
			}
		}
	}
	if differences == nil {
		return ""
	}
	return fmt.Sprintf("the cache was baked from other dats than the recording was made with (%s), so things may be missing or misplaced; %s",
		strings.Join(differences, ", "), rebake)
}
