package manifest

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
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

// IsOne reports whether a file starts as a manifest does, in either form and however it was saved or merged.
func IsOne(start []byte) bool {
	text, _ := io.ReadAll(usertext.NewReader(bytes.NewReader(start))) // the start may end within a character
	return bytes.Contains(text, []byte(signature)) || regexp.MustCompile(`^\{"kind":"\w+","id":"\w+","digest":`).Match(text)
}

// HasNoNotes reports whether a manifest holds only what acbake and merges write, so that writing it again loses nothing.
// A last line without its end may have been cut short.
func HasNoNotes(content []byte) bool {
	const entry, dat, json, conflict = `\w+ (0x)?[0-9A-F]+( [\w-]{4,12}){1,2}`, `dat \w+ -?\d+`, `\{"kind":.*\}`, `[<=>|]{7}.*`
	written := regexp.MustCompile(`^(` + strings.Join([]string{"", signature + `\d+`, lastLine, entry, dat, json, conflict}, "|") + `)$`)
	scanner := bufio.NewScanner(usertext.NewReader(bytes.NewReader(content)))
	scanner.Split(anyLineEnd)
	ended, cut := false, false
	for scanner.Scan() {
		line := bytes.TrimSpace(scanner.Bytes())
		if cut {
			return false
		}
		ended, cut = ended || string(line) == lastLine, !written.Match(line)
	}
	unfinished := !ended && len(bytes.TrimRight(content, "\r\n\x00")) == len(content)
	return scanner.Err() == nil && (!cut || unfinished)
}

// Read reads a manifest as editors and shells save it: any line ends, a byte order mark, UTF-16, any order.
func Read(name string, r io.Reader) (Manifest, error) {
	scanner := bufio.NewScanner(usertext.NewReader(r))
	scanner.Split(anyLineEnd)
	p := newParser()
	format, whole := 0, false
	for number := 1; scanner.Scan(); number++ {
		text := strings.TrimSpace(scanner.Text())
		if digits, isHeader := strings.CutPrefix(text, signature); isHeader {
			if format, _ = strconv.Atoi(digits); format > Format {
				return Manifest{}, fmt.Errorf("%s is a manifest of format %d, and this version reads up to format %d; upgrade derethkit", name, format, Format)
			}
		}
		whole = whole || text == lastLine
		if text == "" || text[0] == '#' {
			continue
		}
		ok := p.parse(strings.Fields(text))
		if err := usertext.Check(scanner.Bytes()); err != nil && format < 1 {
			return Manifest{}, fmt.Errorf("%s is not a manifest: %w", name, err)
		}
		if !ok && format < 1 {
			break
		} else if !ok {
			return Manifest{}, fmt.Errorf("%s, line %d: %.60q is not a kind, an id and a digest; write it again with 'acbake manifest'", name, number, text)
		}
	}
	if format < 1 {
		return Manifest{}, fmt.Errorf("%s is not a manifest; give a cache's folder, or a file from 'acbake manifest'", name)
	} else if err := scanner.Err(); err != nil {
		return Manifest{}, fmt.Errorf("%s cannot be read (%w); write it again with 'acbake manifest'", name, err)
	}
	if format >= 2 && !whole {
		return Manifest{}, fmt.Errorf("%s is cut short: it lacks its last line, %q; write it again with 'acbake manifest'", name, lastLine)
	}
	m, twice := p.finish()
	if twice != nil {
		return Manifest{}, fmt.Errorf("%s gives %v two digests, as a bad merge would; write it again with 'acbake manifest'", name, twice)
	}
	return m, nil
}

// parser gathers the lines of a manifest, in any order.
type parser struct {
	kinds      map[string]cache.Kind
	lines      []cache.Line
	records    cache.Records
	iterations map[string]int32
}

func newParser() *parser {
	p := &parser{
		kinds: map[string]cache.Kind{}, iterations: map[string]int32{},
		records: cache.Records{"portal": nil, "highres": nil, "cell": nil, "local": nil},
	}
	for _, k := range cache.Kinds() {
		p.kinds[k.String()] = k
	}
	return p
}

// parse takes the words of a line, and reports whether they are one.
func (p *parser) parse(words []string) bool {
	if len(words) < 3 || len(words) > 4 {
		return false
	}
	words[0], words[1] = strings.ToLower(words[0]), strings.ToLower(words[1])
	if words[0] == kindDat {
		_, known := p.records[words[1]]
		iteration, err := strconv.ParseInt(words[2], 10, 32)
		p.iterations[words[1]] = int32(iteration)
		return known && err == nil && len(words) == 3
	}
	id, err := space.ParseID(words[1])
	if err != nil {
		return false
	}
	if _, isDat := p.records[words[0]]; isDat {
		return len(words) == 3 && p.addRecord(cache.Record{Dat: words[0], ID: id}, words[2])
	}
	kind, known := p.kinds[words[0]]
	decode := base64.RawURLEncoding.DecodeString
	if len(words[2]) == hex.EncodedLen(DigestSize) { // as before format 3
		decode = hex.DecodeString
	}
	digest, err := decode(words[2])
	if !known || err != nil || len(digest) != DigestSize || kind.ByLandblock() != (id <= 0xFEFE) {
		return false
	}
	line := cache.Line{Key: cache.Key{ID: id, Kind: kind}, Size: 1}
	copy(line.Digest[:], digest)
	p.lines = append(p.lines, line)
	own, has := OwnRecord(line.Key)
	return len(words) == 3 || has && p.addRecord(own, words[3])
}

func (p *parser) addRecord(r cache.Record, text string) bool {
	hash, err := base64.RawURLEncoding.DecodeString(text)
	var word [8]byte
	copy(word[:], hash)
	p.records[r.Dat] = append(p.records[r.Dat], cache.Stamp{ID: r.ID, Hash: binary.LittleEndian.Uint64(word[:])})
	return err == nil && len(hash) == hashSize
}

// finish puts all in order. It also returns a value or a record that was given two digests, if there is one.
func (p *parser) finish() (m Manifest, twice fmt.Stringer) {
	slices.SortFunc(p.lines, func(a, b cache.Line) int { return a.Key.Compare(b.Key) })
	for i := 1; i < len(p.lines); i++ {
		if p.lines[i].Key == p.lines[i-1].Key && p.lines[i].Digest != p.lines[i-1].Digest {
			return m, p.lines[i].Key
		}
	}
	lines := slices.CompactFunc(p.lines, func(a, b cache.Line) bool { return a.Key == b.Key })
	m = Manifest{Ledger: [][]cache.Line{lines}, Records: cache.Records{}, Iterations: p.iterations}
	for _, dat := range slices.Sorted(maps.Keys(p.iterations)) {
		stamps := p.records[dat]
		slices.SortFunc(stamps, func(a, b cache.Stamp) int { return cmp.Compare(a.ID, b.ID) })
		stamps = slices.Compact(stamps)
		for i := 1; i < len(stamps); i++ {
			if stamps[i].ID == stamps[i-1].ID {
				return m, cache.Record{Dat: dat, ID: stamps[i].ID}
			}
		}
		m.Records[dat] = stamps
	}
	return m, nil
}

// anyLineEnd splits at LF, CRLF or a lone CR.
func anyLineEnd(data []byte, atEOF bool) (int, []byte, error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}
