package manifest

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/derethkit/derethkit/internal/cache"
)

// kindDat is the kind of the lines that name a dat whose records are listed, with its iteration.
const kindDat = "dat"

// entry is one line: a value, a record that has no value of its own, or a dat.
type entry struct {
	Kind   string `json:"kind"`
	ID     string `json:"id"`
	Digest string `json:"digest"`
	Record string `json:"record,omitempty"` // the hash of the value's own record, on the first of its values
}

// entries returns the lines in the order of their text, given how to spell a digest. A record shares the line of a value
// wherever it can, which keeps the file small.
func (m Manifest) entries(spell func([]byte) string) []entry {
	hashes := map[cache.Record]string{}
	var all []entry
	for dat, stamps := range m.Records {
		all = append(all, entry{Kind: kindDat, ID: dat, Digest: strconv.Itoa(int(m.Iterations[dat]))})
		for _, s := range stamps {
			hashes[cache.Record{Dat: dat, ID: s.ID}] = spell(binary.LittleEndian.AppendUint64(nil, s.Hash)[:hashSize])
		}
	}
	for line := range cache.Lines(m.Ledger) {
		if !line.Baked() || line.Key.Kind.Derived() {
			continue
		}
		e := entry{Kind: line.Key.Kind.String(), ID: line.Key.Name(), Digest: spell(line.Digest[:DigestSize])}
		if own, has := OwnRecord(line.Key); has {
			e.Record = hashes[own]
			delete(hashes, own)
		}
		all = append(all, e)
	}
	for r, hash := range hashes {
		all = append(all, entry{Kind: r.Dat, ID: r.ID.String(), Digest: hash})
	}
	slices.SortFunc(all, func(a, b entry) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.ID, b.ID)) })
	return all
}

// Write writes the manifest as text. Digests are in base64, which makes the file a sixth smaller than hexadecimal.
func (m Manifest) Write(w io.Writer) error {
	text := fmt.Appendf(nil, "%s%d\n", signature, Format)
	for _, e := range m.entries(base64.RawURLEncoding.EncodeToString) {
		text = append(text, e.Kind+" "+e.ID+" "+e.Digest...)
		if e.Record != "" {
			text = append(text, " "+e.Record...)
		}
		text = append(text, '\n')
	}
	_, err := w.Write(append(text, lastLine+"\n"...))
	return err
}

// WriteJSON writes the manifest's lines as JSON Lines.
func (m Manifest) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	for _, e := range m.entries(hex.EncodeToString) {
		if err := encoder.Encode(e); err != nil {
			return err
		}
	}
	return nil
}
