package datexport

import (
	"bytes"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

// IsExportOf reports whether a file is just what a record is exported as.
func IsExportOf(in *catalog.Install, key catalog.Key, file []byte) bool {
	items, err := in.Lookup(key.ID, catalog.Filter{Dats: []dat.Kind{key.Dat}})
	if err != nil {
		return false
	}
	c := converter{in: in}
	exported, _, err := c.convert(items[0], Auto)
	return err == nil && bytes.Equal(exported, file)
}
