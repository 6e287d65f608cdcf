package journey

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/platform/userfile"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

const (
	fileFormat  = 1
	largestFile = 16 << 20
	savedHeader = "# What acplay has learnt on one server. It writes this file anew, so keep your own entries in another.\n"
)

type file struct {
	Format int           `toml:"format"`
	Portal []portalEntry `toml:"portal,omitempty"`
	Recall []recallEntry `toml:"recall,omitempty"`
}

type portalEntry struct {
	Name string `toml:"name"`
	At   string `toml:"at"`
	To   string `toml:"to,omitempty"`
}

type recallEntry struct {
	Character string `toml:"character,omitempty"`
	Command   string `toml:"command,omitempty"`
	Spell     any    `toml:"spell,omitempty"` // a number, which people also put in quotes
	To        string `toml:"to"`
}

// Read reads a file of portals and recalls.
func Read(path string) (Book, error) {
	text, err := userfile.ReadUTF8(path, largestFile)
	if err != nil {
		return Book{}, fmt.Errorf("the portals in %s cannot be read: %w", path, err)
	}
	book, err := Parse(text)
	if err != nil {
		return Book{}, fmt.Errorf("%s, %w", path, err)
	}
	return book, nil
}

// Parse is Read for the text of a file.
func Parse(text []byte) (book Book, err error) {
	var f file
	if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&f); err != nil {
		return book, explain(err, f.Format)
	}
	if f.Format > fileFormat {
		return book, errNewer(f.Format)
	}
	if max(len(f.Portal), len(f.Recall)) > MaxEntries {
		return book, fmt.Errorf("there are more than %d portals or recalls; remove some", MaxEntries)
	}
	for i, entry := range f.Portal {
		p, err := entry.parse()
		if err != nil {
			return Book{}, fmt.Errorf("portal %d, %.60q: %w", i+1, entry.Name, err)
		}
		book.Portals = append(book.Portals, p)
	}
	for i, entry := range f.Recall {
		r, err := entry.parse()
		if err != nil {
			return Book{}, fmt.Errorf("recall %d: %w", i+1, err)
		}
		book.Recalls = append(book.Recalls, r)
	}
	return book, nil
}

func errNewer(format int) error {
	return fmt.Errorf("which has format %d, is from a newer version than this, which reads format %d; upgrade derethkit", format, fileFormat)
}

func explain(err error, format int) error {
	if format > fileFormat {
		return errNewer(format)
	}
	if unknown, is := errors.AsType[*toml.StrictMissingError](err); is {
		first := unknown.Errors[0]
		line, _ := first.Position()
		return fmt.Errorf("line %d: %.60q is unknown; a [[portal]] has name, at and to, and a [[recall]] has character, command or spell, and to",
			line, strings.Join(first.Key(), "."))
	}
	if malformed, is := errors.AsType[*toml.DecodeError](err); is {
		line, _ := malformed.Position()
		return fmt.Errorf("line %d: %s", line, strings.TrimPrefix(err.Error(), "toml: "))
	}
	return fmt.Errorf("which is not TOML: %w", err)
}

func (e portalEntry) parse() (p Portal, err error) {
	p.Name = chat.OneLine(e.Name)
	if p.Name == "" {
		return p, errors.New("it has no name; give the one that the game shows")
	}
	if p.At, err = space.ParsePlace(e.At); err == nil && e.To != "" {
		p.To, err = space.ParsePlace(e.To)
	}
	return p, err
}

func (e recallEntry) parse() (r Recall, err error) {
	r = Recall{Character: chat.OneLine(e.Character), Command: strings.ToLower(strings.TrimSpace(e.Command))}
	if e.Spell != nil {
		number, err := strconv.ParseUint(strings.TrimSpace(fmt.Sprint(e.Spell)), 10, 16)
		if err != nil || number == 0 || r.Command != "" {
			return r, fmt.Errorf("give either a command or the number of a spell, not %.40q", fmt.Sprint(e.Spell))
		}
		r.Spell = wire.SpellID(number)
	} else if !slices.Contains(Commands(), r.Command) {
		return r, fmt.Errorf("%.40q is not a command; choose from %s, or give a spell", e.Command, strings.Join(Commands(), ", "))
	}
	r.To, err = space.ParsePlace(e.To)
	return r, err
}

// placeText returns what ParsePlace reads as the same place.
func placeText(p space.Place) string {
	switch {
	case p.Cell == 0:
		return ""
	case p.Exact:
		return fmt.Sprintf("%v %.2f", p.Cell, p.Origin)
	case p.WholeLandblock:
		return p.Cell.Landblock().String()
	}
	return p.Cell.String()
}

// Text returns the book as a file.
func (b *Book) Text() ([]byte, error) {
	f := file{Format: fileFormat}
	for _, p := range b.Portals {
		f.Portal = append(f.Portal, portalEntry{p.Name, placeText(p.At), placeText(p.To)})
	}
	for _, r := range b.Recalls {
		entry := recallEntry{Character: r.Character, Command: r.Command, To: placeText(r.To)}
		if r.Spell != 0 {
			entry.Spell = int(r.Spell)
		}
		f.Recall = append(f.Recall, entry)
	}
	return toml.Marshal(f)
}

// SavedPath returns the file in a folder that holds what was learnt on a server, given as servers.Address writes it.
func SavedPath(folder, server string) string {
	name := strings.NewReplacer(":", "_", "%", "_", "[", "", "]", "").Replace(server)
	return filepath.Join(folder, "server-"+name+".toml")
}

// ReadSaved is Read for a file that need not exist yet.
func ReadSaved(path string) (Book, error) {
	book, err := Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Book{}, nil
	}
	return book, err
}

// Save adds entries to a file that other clients add to as well. It leaves alone a file that it cannot read.
func Save(path string, added Book) error {
	unlock, err := userfile.Lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	book, err := ReadSaved(path)
	if err != nil {
		return err
	}
	book.Merge(added)
	text, err := book.Text()
	if err != nil {
		return err
	}
	return userfile.Replace(path, append([]byte(savedHeader), text...))
}
