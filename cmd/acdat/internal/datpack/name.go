package datpack

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/cmd/acdat/internal/imageimport"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
)

// fileName is what the name of an imported file says: ID[.DAT][.FORMAT].EXTENSION.
type fileName struct {
	id     space.ID
	dat    *dat.Kind
	format record.PixelFormat // 0 if none is named
}

// idOf reads the id with which a file's name starts.
func idOf(path string) (space.ID, error) {
	first, _, _ := strings.Cut(filepath.Base(path), ".")
	return space.ParseID(first)
}

// parseNameAs reads the name of a file that becomes a record of one of these types.
func parseNameAs(path string, types ...record.Type) (name fileName, err error) {
	name.id, err = idOf(path)
	if err != nil || !slices.Contains(types, record.TypeOf(dat.Portal, name.id)) {
		var examples []string
		for _, t := range types {
			examples = append(examples, fmt.Sprintf("%08X%s for a %v", uint32(t.FirstID()+0x42), filepath.Ext(path), t))
		}
		return name, fmt.Errorf("%s is not named by the id of its record; name it like %s", path, strings.Join(examples, ", or "))
	}
	parts := strings.Split(filepath.Base(path), ".")
	for _, part := range parts[1 : len(parts)-1] {
		var kind dat.Kind
		switch {
		case kind.UnmarshalText([]byte(part)) == nil && (kind == dat.Portal || kind == dat.Highres):
			name.dat = &kind
		case types[0] != record.TypeRenderSurface:
			return name, fmt.Errorf("%s: its name has %q after the id; name it %s%s", path, part, parts[0], filepath.Ext(path))
		default:
			if name.format, err = imageimport.ParseFormat(part); err != nil {
				return name, fmt.Errorf("%s: after the id, a name may have portal, highres or a format, and %w", path, err)
			}
		}
	}
	return name, nil
}
