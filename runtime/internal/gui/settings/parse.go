package settings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/derethkit/derethkit/internal/codec/usertext"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
)

// document is a settings file's text, with the place of each section and setting in it.
type document struct {
	text     string
	offsets  map[string]int // by "section" or "section.name"
	settings Settings
}

// blankComments replaces each comment that is not UTF-8, such as one in Notepad's ANSI, with as many spaces. The parser
// then accepts the text, and its offsets still fit the original, which is what Save edits.
func blankComments(text string) string {
	return regexp.MustCompile(`#[^\r\n]*`).ReplaceAllStringFunc(text, func(comment string) string {
		if utf8.ValidString(comment) {
			return comment
		}
		return "#" + strings.Repeat(" ", len(comment)-1)
	})
}

// parse returns the first mistake, with its line.
func parse(saved string) (*document, error) {
	text := blankComments(saved)
	for i, line := range strings.Split(text, "\n") {
		if err := usertext.Check([]byte(line)); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	var tables map[string]any
	if err := toml.Unmarshal([]byte(text), &tables); err != nil {
		line := strings.Count(text, "\n")
		if e, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = e.Position()
		}
		return nil, fmt.Errorf("line %d: %s", line, strings.TrimPrefix(err.Error(), "toml: "))
	}
	d := &document{text: saved, offsets: locate(text), settings: Default()}
	values, lines := map[string][]any{}, map[string]int{} // names that differ only in spelling share a path
	add := func(path string, value any) { values[path], lines[path] = append(values[path], value), d.line(path) }
	for section, content := range tables {
		table, isTable := content.(map[string]any)
		if !isTable {
			add(plainName(section), content)
		}
		for name, value := range table {
			add(plainName(section)+"."+plainName(name), value)
		}
	}
	for _, path := range slices.SortedFunc(maps.Keys(values), func(a, b string) int { return cmp.Or(lines[a]-lines[b], cmp.Compare(a, b)) }) {
		if len(values[path]) > 1 {
			return nil, fmt.Errorf("line %d: %s is set twice; keep one", lines[path], path)
		}
		if err := d.settings.apply(path, values[path][0]); err != nil {
			return nil, fmt.Errorf("line %d: %w", lines[path], err)
		}
	}
	return d, nil
}

func (d *document) line(path string) int {
	section, _, _ := strings.Cut(path, ".")
	return 1 + strings.Count(d.text[:cmp.Or(d.offsets[path], d.offsets[section])], "\n")
}

// locate finds where the name of each section and setting ends.
func locate(text string) map[string]int {
	offsets, section := map[string]int{}, ""
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for parser.NextExpression() {
		expression, path, end := parser.Expression(), "", 0
		for parts := expression.Key(); parts.Next(); {
			part := parts.Node()
			path += plainName(string(part.Data)) + "."
			end = int(part.Raw.Offset + part.Raw.Length)
		}
		if expression.Kind == unstable.KeyValue {
			path = section + path
		} else {
			section = path
		}
		offsets[strings.TrimSuffix(path, ".")] = end
	}
	return offsets
}

func (s *Settings) apply(path string, value any) error {
	var known []string
	section, name, _ := strings.Cut(path, ".")
	for _, f := range s.Fields() {
		switch {
		case f.path() != path:
			known = append(known, f.path())
		case f.set(value):
			return nil
		default:
			return fmt.Errorf("%s must be %s", f.Name, f.allowed())
		}
	}
	if section == keysSection {
		return s.bind(controls.Action(name), value)
	}
	inSection := slices.DeleteFunc(slices.Clone(known), func(p string) bool { return !strings.HasPrefix(p, section+".") })
	if len(inSection) > 0 {
		known = inSection
	}
	return fmt.Errorf("%q is not a setting; choose from %s", path, strings.Join(known, ", "))
}

func (s *Settings) bind(action controls.Action, value any) error {
	if !slices.ContainsFunc(controls.Actions(), func(d controls.Description) bool { return d.Action == action }) {
		return fmt.Errorf("%q is not an action; docs/reference/keys.md lists them", action)
	}
	names, isList := value.([]any)
	if !isList {
		names = []any{value}
	}
	var chords []controls.Chord
	for _, name := range names {
		chord, err := controls.ParseChord(fmt.Sprint(name))
		if err != nil {
			return err
		}
		for other, taken := range s.Keys {
			if slices.Contains(taken, chord) {
				return fmt.Errorf("%v is already the key of %s", chord, other)
			}
		}
		chords = append(chords, chord)
	}
	if s.Keys == nil {
		s.Keys = controls.Bindings{}
	}
	s.Keys[action] = chords
	return nil
}
