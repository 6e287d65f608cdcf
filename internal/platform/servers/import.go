package servers

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/derethkit/derethkit/internal/platform/userfile"
)

// item is a server in the community's Servers.xml, or in ThwargLauncher's UserServerList.xml.
type item struct {
	ID            string `xml:"id"`
	Name          string `xml:"name"`
	Description   string `xml:"description"`
	Emulator      string `xml:"emu"`
	Host          string `xml:"server_host"`
	Port          string `xml:"server_port"`
	ConnectString string `xml:"connect_string"` // ThwargLauncher's
}

// Imported says what Import did.
type Imported struct {
	Added, Updated int
	Skipped        []error // one for each entry that has no usable address
}

// ThwargFile returns where ThwargLauncher keeps a player's own servers, or "" if it has none.
func ThwargFile() string {
	config, err := os.UserConfigDir()
	path := filepath.Join(config, "ThwargLauncher", "Servers", "UserServerList.xml")
	if _, errStat := os.Stat(path); err != nil || errStat != nil {
		return ""
	}
	return path
}

// Import adds the servers of a file. One that is known, by its id or its address, keeps its dats and its accounts.
func (l *List) Import(path string) (Imported, error) {
	items, err := readItems(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Imported{}, fmt.Errorf("there is no file %s; check its path", path)
	}
	if err != nil {
		return Imported{}, fmt.Errorf("%s cannot be imported (%w); give the community's Servers.xml, or ThwargLauncher's UserServerList.xml", path, err)
	}
	var result Imported
	for _, it := range items {
		s, err := it.server()
		switch {
		case err != nil:
			result.Skipped = append(result.Skipped, fmt.Errorf("%s: %w", s.Name, err))
		case l.merge(s):
			result.Updated++
		default:
			result.Added++
		}
	}
	return result, nil
}

func readItems(path string) ([]item, error) {
	text, err := userfile.ReadUTF8(path, largestFile)
	if err != nil {
		return nil, err
	}
	var file struct {
		XMLName xml.Name `xml:"ArrayOfServerItem"`
		Items   []item   `xml:"ServerItem"`
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil } // it is UTF-8 by now
	err = decoder.Decode(&file)
	if errors.Is(err, io.EOF) {
		return nil, errors.New("it holds no XML")
	}
	if err != nil {
		return nil, err
	}
	if len(file.Items) > MaxServers {
		return nil, fmt.Errorf("it has over %d servers", MaxServers)
	}
	return file.Items, nil
}

func (it item) server() (s Server, err error) {
	typed := cmp.Or(strings.TrimSpace(it.ConnectString), it.Host)
	if port := strings.TrimSpace(it.Port); typed == it.Host && port != "" {
		typed = net.JoinHostPort(strings.TrimSpace(it.Host), port)
	}
	s = Server{ID: strings.ToLower(oneLine(it.ID, 64)), Description: oneLine(it.Description, 500), Emulator: strings.ToUpper(oneLine(it.Emulator, 16))}
	s.Address, err = Address(typed)
	s.Name = cmp.Or(oneLine(it.Name, 64), s.Address, "a server without a name")
	return s, err
}

func oneLine(text string, longest int) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	line := []rune(strings.Join(words, " "))
	return string(line[:min(len(line), longest)])
}

// merge reports whether the server was known.
func (l *List) merge(s Server) bool {
	known := l.Find(s.Address)
	if i := slices.IndexFunc(l.Servers, func(k Server) bool { return k.ID == s.ID }); known == nil && s.ID != "" && i >= 0 {
		known = &l.Servers[i]
	}
	if known == nil {
		l.Servers = append(l.Servers, s)
		return false
	}
	s.Dats, s.Patches, s.Accounts = known.Dats, known.Patches, known.Accounts
	*known = s
	return true
}
