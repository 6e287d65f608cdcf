// Package manifest writes and reads the small text file of digests that stands in for a cache in version control.
package manifest

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/usertext"
)

// Format is the newest version of the manifest, which is the one that is written.
const Format = 2

// DigestSize is how many bytes of each digest are kept. A change then goes unseen once in 2.8e14 times.
const DigestSize = 6

const signature = "# derethkit manifest "

// lastLine shows that a manifest is whole, from format 2 on. A count would conflict in every merge that adds a line.
const lastLine = "# end"

// IsOne reports whether a file starts as a manifest does, in either form and however it was saved or merged.
func IsOne(start []byte) bool {
	text, _ := io.ReadAll(usertext.NewReader(bytes.NewReader(start))) // the start may end within a character
	return bytes.Contains(text, []byte(signature)) || regexp.MustCompile(`^\{"kind":"\w+","id":"\w+","digest":`).Match(text)
}

// entry is one line.
type entry struct {
	Kind   string `json:"kind"`
	ID     string `json:"id"`
	Digest string `json:"digest"`
}

// entries returns a ledger's values in the order of their text.
func entries(ledger [][]cache.Line) []entry {
	byKind := map[string][]entry{}
	for line := range cache.Lines(ledger) {
		kind := line.Key.Kind.String()
		if line.Baked() && !line.Key.Kind.Derived() {
			byKind[kind] = append(byKind[kind], entry{kind, line.Key.Name(), hex.EncodeToString(line.Digest[:DigestSize])})
		}
	}
	var all []entry
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		all = append(all, byKind[kind]...)
	}
	return all
}

// Write writes a manifest.
func Write(w io.Writer, ledger [][]cache.Line) error {
	text := fmt.Appendf(nil, "%s%d\n", signature, Format)
	for _, e := range entries(ledger) {
		text = append(text, e.Kind+" "+e.ID+" "+e.Digest+"\n"...)
	}
	_, err := w.Write(append(text, lastLine+"\n"...))
	return err
}

// Read reads a manifest as editors and shells save it: any line ends, a byte order mark, UTF-16, any order.
// The lines have only a key and the start of a digest, and count as baked.
func Read(name string, r io.Reader) ([]cache.Line, error) {
	scanner := bufio.NewScanner(usertext.NewReader(r))
	scanner.Split(anyLineEnd)
	kinds := map[string]cache.Kind{}
	for _, k := range cache.Kinds() {
		kinds[k.String()] = k
	}
	var lines []cache.Line
	format, whole := 0, false
	for number := 1; scanner.Scan(); number++ {
		text := strings.TrimSpace(scanner.Text())
		if digits, isHeader := strings.CutPrefix(text, signature); isHeader {
			if format, _ = strconv.Atoi(digits); format > Format {
				return nil, fmt.Errorf("%s is a manifest of format %d, and this version reads up to format %d; upgrade derethkit", name, format, Format)
			}
		}
		whole = whole || text == lastLine
		if text == "" || text[0] == '#' {
			continue
		}
		line, ok := parseLine(strings.Fields(text), kinds)
		if err := usertext.Check(scanner.Bytes()); err != nil && format < 1 {
			return nil, fmt.Errorf("%s is not a manifest: %w", name, err)
		}
		if !ok && format < 1 {
			break
		} else if !ok {
			return nil, fmt.Errorf("%s, line %d: %.60q is not a kind, an id and a digest; write it again with 'acbake manifest'", name, number, text)
		}
		lines = append(lines, line)
	}
	if format < 1 {
		return nil, fmt.Errorf("%s is not a manifest; give a cache's folder, or a file from 'acbake manifest'", name)
	} else if err := scanner.Err(); err != nil {
		return nil, fmt.Errorf("%s cannot be read (%w); write it again with 'acbake manifest'", name, err)
	}
	if format >= 2 && !whole {
		return nil, fmt.Errorf("%s is cut short: it lacks its last line, %q; write it again with 'acbake manifest'", name, lastLine)
	}
	slices.SortFunc(lines, func(a, b cache.Line) int { return a.Key.Compare(b.Key) })
	for i := 1; i < len(lines); i++ {
		if lines[i].Key == lines[i-1].Key && lines[i].Digest != lines[i-1].Digest {
			return nil, fmt.Errorf("%s gives %v two digests, as a bad merge would; write it again with 'acbake manifest'", name, lines[i].Key)
		}
	}
	return slices.CompactFunc(lines, func(a, b cache.Line) bool { return a.Key == b.Key }), nil
}

func parseLine(words []string, kinds map[string]cache.Kind) (line cache.Line, ok bool) {
	if len(words) != 3 {
		return line, false
	}
	kind, known := kinds[strings.ToLower(words[0])]
	id, errID := space.ParseID(words[1])
	digest, errDigest := hex.DecodeString(words[2])
	line = cache.Line{Key: cache.Key{ID: id, Kind: kind}, Size: 1}
	copy(line.Digest[:], digest)
	return line, known && errID == nil && errDigest == nil && len(digest) == DigestSize && kind.ByLandblock() == (id <= 0xFEFE)
}

// anyLineEnd splits at LF, CRLF or a lone CR.
func anyLineEnd(data []byte, atEOF bool) (int, []byte, error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// WriteJSON writes a manifest's entries as JSON Lines.
func WriteJSON(w io.Writer, ledger [][]cache.Line) error {
	encoder := json.NewEncoder(w)
	for _, e := range entries(ledger) {
		if err := encoder.Encode(e); err != nil {
			return err
		}
	}
	return nil
}
