package datpack

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/workset"
)

// envelope is a line of 'show --json' without its value.
type envelope struct {
	catalog.Label
	Size   int    `field:"optional"`
	SHA256 string `field:"optional"`
	Error  string `field:"optional"`
}

func (p *Patch) addJSONFile(ctx context.Context, path string) error {
	if path == stdinName {
		return p.addJSON(ctx, "standard input", p.options.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return p.addJSON(ctx, path, file)
}

func (p *Patch) addJSON(ctx context.Context, file string, input io.Reader) error {
	records := 0
	for node, err := range fields.Parse(input) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err == nil {
			err = p.addNode(file, node)
		}
		if fault, ok := errors.AsType[*fields.Error](err); ok {
			return fmt.Errorf("%v: %s", location{file, fault.Line}, fault.Reason)
		} else if err != nil {
			return err
		}
		records++
	}
	if records == 0 {
		return fmt.Errorf("%s holds no record; fill it from 'acdat show --json ID'", file)
	}
	return nil
}

func (p *Patch) addNode(file string, node *fields.Node) error {
	at := slices.IndexFunc(node.Items, func(n fields.Node) bool { return n.Key == "value" })
	if at < 0 || node.Items[at].Kind != fields.Object {
		return &fields.Error{Line: node.Line, Reason: `a record is an object with "dat", "id", "type" and an object ` +
			`as its "value"; start from 'acdat show --json ID'`}
	}
	value := node.Items[at]
	node.Items = slices.Delete(node.Items, at, at+1)
	var head envelope
	if err := fields.Decode(node, &head); err != nil {
		return err
	}
	if want := head.Key.Type(); head.Type != want {
		return &fields.Error{Line: node.Get("type").Line, Reason: fmt.Sprintf(
			"type: in the %v dat, %v is a %v and not a %v; correct the dat, the id or the type", head.Dat, head.ID, want, head.Type)}
	}
	return p.withCodec(head.Type, func(codec record.Codec) error {
		data, err := p.encode(codec, file, head, &value)
		if e, ok := errors.AsType[*record.Error](err); ok {
			if text := findText(&value, func(text string) bool { return strings.Contains(e.Reason, strconv.Quote(text)) }); text != nil {
				err = &fields.Error{Line: text.Line, Reason: e.Reason + "; write it without that character"}
			}
		}
		if fault, ok := errors.AsType[*fields.Error](err); ok {
			return fmt.Errorf("%v: %v: %s", location{file, fault.Line}, head.Label, fault.Reason)
		} else if err != nil {
			return fmt.Errorf("%v: %w; correct the value", location{file, node.Line}, err)
		}
		return p.put(location{file, node.Line}, head.Key, data)
	})
}

func (p *Patch) encode(codec record.Codec, file string, head envelope, value *fields.Node) ([]byte, error) {
	r := head.Type.New()
	if value.Get("bytes") != nil { // as show gives what it cannot decode
		r = new(record.Unknown)
	}
	if value.Get("id") == nil {
		value.Items = append(value.Items, fields.Node{Kind: fields.String, Key: "id", Text: head.ID.String()})
	}
	if err := fields.Decode(value, r); err != nil {
		return nil, err
	}
	if raw, isRaw := r.(*record.Unknown); isRaw {
		if _, err := codec.Decode(head.Dat, head.ID, raw.Bytes); err != nil && !p.records.SourceHas(head.Key, raw.Bytes) {
			p.options.Warn(fmt.Sprintf("%v: the bytes are stored as given, but do not decode as %v", location{file, value.Line}, err))
		}
		return raw.Bytes, nil
	}
	if own := r.Head().ID; own != head.ID {
		// The hash tells a record that really calls itself by another id from a copy whose inner id was forgotten.
		data, err := codec.Encode(r)
		if err == nil && fmt.Sprintf("%x", sha256.Sum256(data)) == head.SHA256 && !p.isCopy(head, own, data) {
			return data, nil
		}
		p.options.Warn(fmt.Sprintf("%v: value.id is %v, and the record is stored as %v, its \"id\"", location{file, value.Get("id").Line}, own, head.ID))
		r.Head().ID = head.ID
	}
	data, err := codec.Encode(r)
	if err != nil && composeAccents(value) {
		value.Get("id").Text = head.ID.String()
		return p.encode(codec, file, head, value)
	} else if err != nil {
		return nil, err
	}
	return data, checkStored(codec, head.Key, r, data, value)
}

// findText returns the first string within a node for which test is true.
func findText(n *fields.Node, test func(string) bool) *fields.Node {
	if n.Kind == fields.String && test(n.Text) {
		return n
	}
	for i := range n.Items {
		if found := findText(&n.Items[i], test); found != nil {
			return found
		}
	}
	return nil
}

// composeAccents joins letters and the accents that macOS may keep apart, as Windows-1252 needs them. It reports
// whether there were any.
func composeAccents(n *fields.Node) (changed bool) {
	if composed := norm.NFC.String(n.Text); composed != n.Text {
		n.Text, changed = composed, true
	}
	for i := range n.Items {
		changed = composeAccents(&n.Items[i]) || changed
	}
	return changed
}

// isCopy reports whether a record that calls itself by another id is just the source's record of that id.
func (p *Patch) isCopy(head envelope, own space.ID, data []byte) bool {
	return !p.records.SourceHas(head.Key, data) && slices.ContainsFunc(dat.Kinds(), func(kind dat.Kind) bool {
		return p.records.SourceHas(catalog.Key{Dat: kind, ID: own}, data)
	})
}

// checkStored refuses a field that the record's own flags leave out.
func checkStored(codec record.Codec, key catalog.Key, given record.Record, data []byte, value *fields.Node) error {
	lost, err := workset.LostField(codec, key, given, data)
	if lost == nil {
		return err
	}
	return &fields.Error{Line: fields.Locate(value, given, lost.Path).Line, Reason: fmt.Sprintf(
		"value.%s: %s would not be stored, and reads back as %s; set the flag or type that calls for it, or clear it",
		lost.Path, lost.Old, lost.New)}
}
