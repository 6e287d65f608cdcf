package edits

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/unicode/norm"

	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/codec/usertext"
)

const (
	maxFileSize = 16 << 20
	maxKeyParts = 32
)

// parse returns a file's edits in order. Each is an object whose key is the name of its table. Names are in lower case.
func parse(input io.Reader) ([]*fields.Node, error) {
	saved, err := io.ReadAll(io.LimitReader(usertext.NewReader(input), maxFileSize+1))
	if err != nil {
		return nil, err
	} else if len(saved) > maxFileSize {
		return nil, fmt.Errorf("it is larger than %d bytes; split it", maxFileSize)
	}
	text := asStrictTOML(saved)
	p := new(parser)
	for line := range bytes.Lines(text) {
		if err := usertext.Check(line); err != nil {
			return nil, lineError(len(p.lineEnds)+1, "%v", err)
		}
		p.lineEnds = append(p.lineEnds, p.offsetOf(len(p.lineEnds)+1)+len(line))
	}
	for p.toml.Reset(text); p.toml.NextExpression(); {
		if err := p.add(p.toml.Expression()); err != nil {
			return nil, err
		}
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](p.toml.Error()); ok {
		return nil, p.explain(syntax)
	}
	return p.edits, p.toml.Error()
}

// looseParts matches TOML's four kinds of string, and then what people write outside them that TOML does not allow.
var looseParts = regexp.MustCompile(`"""(?s:\\.|[^\\])*?"""|'''(?s:.)*?'''|"(?:\\.|[^"\\\n])*"|'[^'\n]*'` +
	`|#[^\r\n]*|\r\n?|\x{A0}|\b0X|\b(?i:true|false)\b`)

// asStrictTOML drops comments, which may be in any encoding, and allows TRUE, 0X1F, a no-break space and any line end.
func asStrictTOML(text []byte) []byte {
	return looseParts.ReplaceAllFunc(text, func(part []byte) []byte {
		switch part[0] {
		case '"', '\'':
			return part
		case '#':
			return nil
		case '\r':
			return []byte("\n")
		}
		return bytes.ReplaceAll(bytes.ToLower(part), []byte("\u00A0"), []byte(" "))
	})
}

// parser builds edits from TOML's expressions. Decoding the whole document would lose their order and their lines.
type parser struct {
	toml     unstable.Parser
	lineEnds []int
	edits    []*fields.Node
	current  *fields.Node // the table that the last header opened
}

// offsetOf returns where a line starts.
func (p *parser) offsetOf(line int) int {
	if line == 1 {
		return 0
	}
	return p.lineEnds[line-2]
}

func (p *parser) lineAt(r unstable.Range) int {
	before, _ := slices.BinarySearch(p.lineEnds, int(r.Offset)+1)
	return max(1, min(before+1, len(p.lineEnds)))
}

func (p *parser) explain(syntax *unstable.ParserError) error {
	line := len(p.lineEnds)
	if len(syntax.Highlight) > 0 {
		line = p.lineAt(p.toml.Range(syntax.Highlight))
	}
	text := bytes.TrimSpace(p.toml.Data()[p.offsetOf(line):p.lineEnds[line-1]])
	advice := `write [[kind]] or key = value, with ids, names and places in "quotes" and a point in decimal numbers`
	if bytes.ContainsAny(text, "\u201C\u201D\u2018\u2019") {
		advice = `write straight quotes (") for the curly ones`
	}
	return lineError(line, "%.60q is not TOML (%s); %s", text, syntax.Message, advice)
}

func (p *parser) add(expression *unstable.Node) error {
	path, line, err := p.keyOf(expression)
	switch {
	case err != nil:
		return err
	case expression.Kind != unstable.KeyValue:
		return p.open(path, line, expression.Kind == unstable.ArrayTable)
	case p.current != nil:
		return p.assign(p.current, expression)
	}
	return p.addWithoutHeader(path, line, expression.Value())
}

func (p *parser) keyOf(n *unstable.Node) (path []string, line int, err error) {
	for parts := n.Key(); parts.Next(); {
		path, line = append(path, strings.ToLower(strings.TrimSpace(string(parts.Node().Data)))), p.lineAt(parts.Node().Raw)
	}
	if len(path) > maxKeyParts {
		return nil, 0, lineError(line, "this key has more than %d parts; shorten it", maxKeyParts)
	}
	return path, line, nil
}

// open starts an edit, with single or double brackets, or a table within the last edit such as [set.value].
func (p *parser) open(path []string, line int, isItem bool) error {
	if len(path) == 1 {
		p.current = &fields.Node{Kind: fields.Object, Key: path[0], Line: line}
		p.edits = append(p.edits, p.current)
		return nil
	}
	if len(p.edits) == 0 || p.edits[len(p.edits)-1].Key != path[0] {
		return lineError(line, "no [[%.40s]] stands above this table; add one", path[0])
	}
	parent, err := descend(p.edits[len(p.edits)-1], path[1:len(path)-1], line)
	if err != nil {
		return err
	}
	name := path[len(path)-1]
	if !isItem {
		p.current, err = addMember(parent, fields.Node{Kind: fields.Object, Key: name, Line: line})
		return err
	}
	list := parent.Get(name)
	if list == nil || list.Kind != fields.Array {
		if list, err = addMember(parent, fields.Node{Kind: fields.Array, Key: name, Line: line}); err != nil {
			return err
		}
	}
	list.Items = append(list.Items, fields.Node{Kind: fields.Object, Line: line})
	p.current = &list.Items[len(list.Items)-1]
	return nil
}

// addWithoutHeader takes edits in the forms place = [{...}, {...}] and iteration.cell = 2.
func (p *parser) addWithoutHeader(path []string, line int, value *unstable.Node) error {
	n, err := p.convert(value, line)
	if err != nil {
		return err
	}
	if len(path) == 2 {
		if len(p.edits) == 0 || p.edits[len(p.edits)-1].Key != path[0] {
			p.edits = append(p.edits, &fields.Node{Kind: fields.Object, Key: path[0], Line: line})
		}
		n.Key = path[1]
		_, err = addMember(p.edits[len(p.edits)-1], n)
		return err
	}
	tables := []fields.Node{n}
	if n.Kind == fields.Array {
		tables = n.Items
	}
	for _, t := range tables {
		if t.Kind != fields.Object || len(path) > 1 {
			return lineError(line, "%.40q belongs to no edit; write a line such as [[set]] or [iteration] above it", path[0])
		}
		t.Key = path[0]
		p.edits = append(p.edits, &t)
	}
	return nil
}

func (p *parser) assign(to *fields.Node, pair *unstable.Node) error {
	path, line, err := p.keyOf(pair)
	if err != nil {
		return err
	}
	to, err = descend(to, path[:len(path)-1], line)
	if err != nil {
		return err
	}
	n, err := p.convert(pair.Value(), line)
	if err != nil {
		return err
	}
	n.Key = path[len(path)-1]
	_, err = addMember(to, n)
	return err
}

// descend follows the parts of a dotted key, and makes the tables that are missing.
func descend(n *fields.Node, path []string, line int) (_ *fields.Node, err error) {
	for _, name := range path {
		next := n.Get(name)
		if next != nil && next.Kind == fields.Array && len(next.Items) > 0 {
			next = &next.Items[len(next.Items)-1]
		}
		if next == nil || next.Kind != fields.Object {
			if next, err = addMember(n, fields.Node{Kind: fields.Object, Key: name, Line: line}); err != nil {
				return nil, err
			}
		}
		n = next
	}
	return n, nil
}

func addMember(to *fields.Node, member fields.Node) (*fields.Node, error) {
	const maxMembers = 256 // no struct has as many, and each is compared with all before it
	if earlier := to.Get(member.Key); earlier != nil {
		return nil, lineError(member.Line, "%.40q was already given on line %d; keep one, or start another edit above this",
			member.Key, earlier.Line)
	} else if len(to.Items) == maxMembers {
		return nil, lineError(member.Line, "this table has more than %d keys; no edit takes so many", maxMembers)
	}
	to.Items = append(to.Items, member)
	return &to.Items[len(to.Items)-1], nil
}

// convert keeps a number as it was written, since 13000000 may be an id, which is hexadecimal.
func (p *parser) convert(value *unstable.Node, line int) (fields.Node, error) {
	if value.Raw.Length > 0 {
		line = p.lineAt(value.Raw)
	}
	n := fields.Node{Kind: fields.String, Line: line, Text: norm.NFC.String(string(value.Data))}
	switch value.Kind {
	case unstable.Bool:
		n.Kind = fields.Bool
	case unstable.Integer, unstable.Float:
		n.Kind, n.Text = fields.Number, strings.TrimPrefix(strings.ReplaceAll(n.Text, "_", ""), "+")
	case unstable.Array:
		n.Kind = fields.Array
		for items := value.Children(); items.Next(); {
			item, err := p.convert(items.Node(), line)
			if err != nil {
				return n, err
			}
			n.Items = append(n.Items, item)
		}
	case unstable.InlineTable:
		n.Kind = fields.Object
		for pairs := value.Children(); pairs.Next(); {
			if err := p.assign(&n, pairs.Node()); err != nil {
				return n, err
			}
		}
	}
	return n, nil
}
