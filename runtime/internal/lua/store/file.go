package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/derethkit/derethkit/internal/platform/userfile"
)

// maxFile leaves room for the keys of other clients.
const maxFile = 16 * MaxSize

func read(path string) (values, error) {
	const advice = "repair or remove that file of settings, which is left as it is"
	found := values{}
	text, err := userfile.ReadUTF8(path, maxFile)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(bytes.TrimSpace(text)) == 0 {
		return found, nil
	} else if err != nil {
		return nil, fmt.Errorf("%w; %s", err, advice)
	}
	err = json.Unmarshal(text, &found)
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		return nil, fmt.Errorf("%s:%d: %w; %s", path, 1+bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n")), err, advice)
	} else if err != nil || found == nil {
		return nil, fmt.Errorf("%s is not a JSON object; %s", path, advice)
	}
	return found, nil
}

// save merges changes into the file, under a lock that other processes respect.
func save(path string, changes values) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("a plugin's settings were not saved to %s: %w", path, err)
		}
	}()
	unlock, err := userfile.Lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	merged, err := read(path)
	if err != nil {
		return err
	}
	merged.apply(changes)
	text := merged.text()
	if len(text) > maxFile {
		return ErrFull
	}
	return userfile.Replace(path, text)
}

// text has a line for each key. Indenting the values too would let their depth multiply their size.
func (v values) text() []byte {
	text := []byte("{")
	for i, key := range slices.Sorted(maps.Keys(v)) {
		if i > 0 {
			text = append(text, ',')
		}
		quoted, _ := json.Marshal(key) // any string can be
		text = fmt.Appendf(text, "\n  %s: %s", quoted, v[key])
	}
	return append(text, "\n}\n"...)
}
