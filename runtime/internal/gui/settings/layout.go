package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/derethkit/derethkit/internal/platform/userfile"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// Layout is how the player has arranged the interface. It has a file of its own, which is not meant for editing.
type Layout struct {
	Windows     map[string]toolkit.Placement            `json:"windows,omitempty"`
	Saved       map[string]map[string]toolkit.Placement `json:"saved,omitempty"`        // by the name given to /saveui
	ChatFilters map[string]map[string]bool              `json:"chat_filters,omitempty"` // by tab and kind, where the player has chosen
}

// SetChatFilter says whether a tab of the chat shows a kind of line.
func (l *Layout) SetChatFilter(tab, kind string, shows bool) {
	if l.ChatFilters == nil {
		l.ChatFilters = map[string]map[string]bool{}
	}
	if l.ChatFilters[tab] == nil {
		l.ChatFilters[tab] = map[string]bool{}
	}
	l.ChatFilters[tab][kind] = shows
}

// LayoutFile is the file of a layout, which need not exist yet.
type LayoutFile struct {
	path  string
	known []byte // the layout as it was last loaded or saved
}

// LoadLayout reads the layout that lies beside a settings file. If that fails, it returns the default layout with the error.
func LoadLayout(settingsFile string) (*LayoutFile, Layout, error) {
	const largest = 1 << 20
	f := &LayoutFile{path: strings.TrimSuffix(settingsFile, filepath.Ext(settingsFile)) + ".layout.json"}
	var layout Layout
	data, err := userfile.Read(f.path, largest)
	if err == nil {
		err = json.Unmarshal(data, &layout)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if err != nil {
		layout = Layout{}
		err = fmt.Errorf("the windows' places cannot be read from %s (%w); moving a window replaces the file", f.path, err)
	}
	f.known, _ = layout.encode() // what was decoded can be encoded
	return f, layout, err
}

func (l Layout) encode() ([]byte, error) { return json.MarshalIndent(l, "", "  ") }

// Save writes a layout if it has changed. It reports the failure of each change once.
func (f *LayoutFile) Save(l Layout) error {
	data, err := l.encode()
	if err == nil && string(data) != string(f.known) {
		f.known = data
		err = userfile.Replace(f.path, data)
	}
	if err != nil {
		return fmt.Errorf("the windows' places cannot be saved (%w); check the folder, or give another file with --settings", err)
	}
	return nil
}
