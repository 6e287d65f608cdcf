// Package servers keeps the servers that a player knows, each with its dats and its accounts. It never holds a password.
package servers

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/userfile"
)

const (
	fileName    = "servers.json"
	fileFormat  = 1
	largestFile = 4 << 20
	// MaxServers is far more than the community lists.
	MaxServers  = 1000
	maxAccounts = 100
	defaultPort = 9000
)

// Server is one that a player has added, imported or played on.
type Server struct {
	ID          string   `json:"id,omitempty"` // from an imported list, where it outlasts names and addresses
	Name        string   `json:"name"`
	Address     string   `json:"address"` // as Address returns it
	Description string   `json:"description,omitempty"`
	Emulator    string   `json:"emulator,omitempty"`
	Dats        string   `json:"dats,omitempty"`     // the folder that it is played with; "" until one is chosen
	Patches     []string `json:"patches,omitempty"`  // the files that are laid over those dats, in their order
	Accounts    []string `json:"accounts,omitempty"` // the latest first
}

// List is the servers, the one that was last played on first.
type List struct {
	Format  int      `json:"format"`
	Servers []Server `json:"servers"`
}

// PathBeside returns the file that goes with a file of settings, or "" for none.
func PathBeside(settings string) string {
	if settings == "" {
		return ""
	}
	return filepath.Join(filepath.Dir(settings), fileName)
}

// Address returns HOST:PORT in the one spelling by which servers are told apart.
func Address(typed string) (string, error) {
	typed = strings.ToLower(strings.TrimSpace(typed))
	host, port, err := net.SplitHostPort(typed)
	if err != nil {
		host, port = strings.Trim(typed, "[]"), strconv.Itoa(defaultPort)
	}
	number, err := strconv.ParseUint(port, 10, 16)
	isOdd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(".-_:%", r)
	}
	if host == "" || strings.ContainsFunc(host, isOdd) || err != nil || number == 0 {
		return "", fmt.Errorf("%.80q is not a server's address; write it as play.example.org:9000", typed)
	}
	return net.JoinHostPort(host, strconv.FormatUint(number, 10)), nil
}

// Load returns an empty list for a file that is not there, and for "".
func Load(path string) (*List, error) {
	list := &List{Format: fileFormat}
	if path == "" {
		return list, nil
	}
	text, err := userfile.ReadUTF8(path, largestFile)
	isEmpty := err == nil && len(bytes.TrimSpace(text)) == 0
	if isEmpty || errors.Is(err, fs.ErrNotExist) {
		return list, nil
	}
	if err == nil {
		err = list.decode(text)
	}
	if err != nil {
		return nil, fmt.Errorf("the list of servers in %s cannot be read (%w); mend that file, or move it away", path, err)
	}
	return list, nil
}

func (l *List) decode(text []byte) (err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	errDecode := decoder.Decode(l)
	switch {
	case l.Format > fileFormat:
		return fmt.Errorf("it is of format %d, and this version knows up to %d", l.Format, fileFormat)
	case errDecode != nil:
		return errDecode
	case decoder.More():
		return errors.New("there is more after its end")
	}
	for i := range l.Servers {
		l.Servers[i].Address, err = Address(l.Servers[i].Address)
		if err != nil {
			return err
		}
	}
	return nil
}

// Update changes the file as it is now, since other clients share it, and returns the new list. A file that cannot be
// read is left alone.
func Update(path string, change func(*List) error) (*List, error) {
	if path == "" {
		list := &List{Format: fileFormat}
		return list, change(list)
	}
	unlock, err := userfile.Lock(path)
	if err != nil {
		return nil, cannotSave(err)
	}
	defer unlock()
	list, err := Load(path)
	if err != nil {
		return nil, err
	}
	if err := change(list); err != nil {
		return nil, err
	}
	if len(list.Servers) > MaxServers {
		return nil, fmt.Errorf("there would be over %d servers; remove some first", MaxServers)
	}
	text, err := json.MarshalIndent(list, "", "  ")
	if err == nil {
		err = userfile.Replace(path, append(text, '\n'))
	}
	if err != nil {
		return nil, cannotSave(err)
	}
	return list, nil
}

func cannotSave(why error) error {
	return fmt.Errorf("the list of servers cannot be saved (%w); check the folder and the disk", why)
}

// Find returns the server at an address in any spelling, or nil.
func (l *List) Find(typed string) *Server {
	address, _ := Address(typed) // what is no address is that of no server
	i := slices.IndexFunc(l.Servers, func(s Server) bool { return s.Address == address })
	if i < 0 {
		return nil
	}
	return &l.Servers[i]
}

// DatsOf returns the folder of a server's dats, or "" if it has none, or they and their cache are gone.
func (l *List) DatsOf(typed string) string {
	s := l.Find(typed)
	if s == nil || s.Dats == "" || !install.IsPlayable(s.Dats) {
		return ""
	}
	return s.Dats
}

// Remove forgets the server at an address.
func (l *List) Remove(address string) {
	l.Servers = slices.DeleteFunc(l.Servers, func(s Server) bool { return s.Address == address })
}

// Remember puts a server first, with an account and the folder of its dats. Either may be "", which leaves it as it was.
func (l *List) Remember(typed, account, dats string) error {
	address, err := Address(typed)
	if err != nil {
		return err
	}
	s := *cmp.Or(l.Find(address), &Server{Name: address, Address: address})
	s.Dats = cmp.Or(dats, s.Dats)
	if account != "" {
		others := slices.DeleteFunc(slices.Clone(s.Accounts), func(name string) bool { return strings.EqualFold(name, account) })
		s.Accounts = append([]string{account}, others[:min(len(others), maxAccounts-1)]...)
	}
	l.Remove(address)
	l.Servers = slices.Insert(l.Servers, 0, s)
	return nil
}
