package settings

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/derethkit/derethkit/internal/platform/userfile"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
)

// File is a settings file, which need not exist yet.
type File struct {
	path  string
	known Settings // as they were last loaded or saved
}

// Load reads a file. With a mistake in it, the settings are the defaults and the error names the line.
func Load(path string) (*File, Settings, error) {
	f := &File{path: path, known: Default()}
	d, _, err := f.read()
	if err == nil {
		f.known = d.settings
	}
	return f, f.known, err
}

func (f *File) read() (d *document, exists bool, err error) {
	data, err := userfile.Read(f.path, maxFile)
	if errors.Is(err, fs.ErrNotExist) {
		d, err = parse(template())
		return d, false, err
	}
	if err == nil {
		d, err = parse(string(data))
		if err != nil {
			err = fmt.Errorf("%s, %w", f.path, err)
		}
	}
	if err != nil {
		return nil, true, fmt.Errorf("%w; until you mend or delete the file it is not used and not changed", err)
	}
	return d, true, nil
}

// maxFile is over ten times a full file. It also bounds the nesting, on which the TOML parser recurses.
const maxFile = 64 << 10

// Assume treats these settings as already saved, so that values which came from flags are not written to the file.
func (f *File) Assume(s Settings) { f.known = s }

// Save writes the settings that changed since the last Load or Save into the file as it is now, so that comments,
// edits by hand and other clients' changes stay. It never touches a file that has a mistake.
func (f *File) Save(s Settings) error {
	var changed []edit
	before := f.known.Fields()
	for i, now := range s.Fields() {
		if now.text() != before[i].text() {
			changed = append(changed, now.edit())
		}
	}
	var inFile controls.Bindings
	d, exists, err := f.read()
	if err == nil {
		inFile = d.settings.Keys
	}
	changed = append(changed, keyEdits(f.known.Keys, s.Keys, inFile)...)
	if exists && len(changed) == 0 {
		return nil
	}
	for i := 0; i < len(changed) && err == nil; i++ {
		d, err = parse(d.with(changed[i]))
		if err != nil {
			err = fmt.Errorf("%s is laid out so that %s cannot be put in; set it there by hand", f.path, changed[i].path())
		}
	}
	if err != nil {
		return err
	}
	if err := userfile.Replace(f.path, []byte(d.text)); err != nil {
		return fmt.Errorf("the settings cannot be saved (%w); check the folder, or give another file with --settings", err)
	}
	f.known = s
	return nil
}

// template is a new file: every setting at its default, and every action as a comment.
func template() string {
	text, section := "# acplay's settings. The game changes single values and keeps your comments.\n", ""
	for _, f := range new(Default()).Fields() {
		if f.Section != section {
			text, section = text+"\n["+f.Section+"]\n", f.Section
		}
		text += fmt.Sprintf("%-26s # %s: %s\n", f.Name+" = "+f.text(), f.Label, f.allowed())
	}
	text += "\n# To give an action other keys than the preset's, take the # off its line.\n"
	bindings := controls.NewBindings(controls.Default, nil)
	for _, d := range controls.Actions() {
		text += fmt.Sprintf("# %s = %s\n", d.Action, keysText(bindings[d.Action]))
	}
	return text
}
