package acesql

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/usertext"
)

const (
	tableName = "landblock_instance"
	// maxFileSize is several times a dump of a whole world.
	maxFileSize = 1 << 30
)

// Table is the rows that the files read so far leave in landblock_instance. The zero Table is empty.
type Table struct {
	Rows []Instance
	// Skipped names the statements that change the table in a way that only a database could work out.
	Skipped []string

	landblocks map[uint32]bool   // those that have had rows
	guids      map[space.ID]bool // likewise
}

// Read applies a file's INSERT, REPLACE and TRUNCATE statements, and those that DELETE a landblock or a guid. It passes
// over other tables. The name is for messages.
func (t *Table) Read(name string, input io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(usertext.NewReader(input), maxFileSize+1))
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", name, err)
	case len(text) > maxFileSize:
		return fmt.Errorf("%s is larger than %d bytes; export only %s", name, maxFileSize, tableName)
	case bytes.IndexByte(text, 0) >= 0: // any other bytes are harmless, since they can only be in names
		return fmt.Errorf("%s: %w", name, usertext.ErrEncoding)
	}
	p := &parser{lexer: newLexer(string(text)), table: t, file: name}
	for !p.done() && err == nil {
		err = p.statement()
	}
	if p.unclosed > 0 {
		p.at, err = p.unclosed, errors.New("a quote or a comment is never closed; close it")
	}
	if err != nil {
		return fmt.Errorf("%s, line %d: %w", name, p.at, err)
	}
	return nil
}

// parser reads one file into a table.
type parser struct {
	*lexer
	table *Table
	file  string
	at    int // the line of the current statement or row
}

func (p *parser) statement() (err error) {
	p.at = p.next.line
	switch {
	case p.accept("insert"):
		if p.namesTable() {
			return p.insert(p.table.add)
		}
	case p.accept("replace"):
		if p.namesTable() {
			return p.insert(p.table.replace)
		}
	case p.accept("truncate"):
		if p.namesTable() {
			p.table.Rows = nil
		}
	case p.accept("delete"):
		if p.namesTable() {
			p.delete()
		}
	case p.accept("update"):
		if p.namesTable() {
			p.skip("UPDATE")
		}
	default:
		p.take() // so that a statement is found even if the one before it lacks its semicolon
	}
	return nil
}

// namesTable takes the name of a table, with the words and the database before it, and reports whether it is ours.
func (p *parser) namesTable() bool {
	for p.accept("low_priority", "high_priority", "delayed", "ignore", "into", "from", "table") {
		continue
	}
	name := strings.ToLower(p.take().text)
	return name[strings.LastIndexAny(name, ".`")+1:] == tableName
}

func (p *parser) skip(what string) {
	p.table.Skipped = append(p.table.Skipped, fmt.Sprintf("%s, line %d: this %s was not applied", p.file, p.at, what))
}

// insert reads the rest of an INSERT or a REPLACE, and gives its rows to store.
func (p *parser) insert(store func([]Instance)) error {
	var columns []string
	var rows []Instance
	if p.next.is("(") {
		names, _, err := p.list()
		if err != nil {
			return err
		}
		for _, name := range names {
			columns = append(columns, strings.ToLower(name.text))
		}
	}
	if !p.accept("values", "value") {
		return errors.New("only INSERT with VALUES can be read; export the rows from ACE or with mysqldump")
	}
	for {
		p.at = p.next.line
		values, comment, err := p.list()
		if err != nil {
			return err
		}
		instance, err := newInstance(columns, values)
		if err != nil {
			return err
		}
		var after token
		if p.next.is(",") || p.next.is(";") {
			after = p.take()
		}
		instance.Name = strings.ToValidUTF8(nameIn(comment, after.comment), "\uFFFD")
		instance.File, instance.Line = p.file, p.at
		rows = append(rows, instance)
		if p.next.is("(") && !after.is(",") {
			return errors.New("no comma follows this row; put one before the next")
		} else if !after.is(",") {
			store(rows)
			return nil
		}
	}
}

// nameIn returns the first comment that is not a place.
func nameIn(comments ...string) string {
	for _, comment := range comments {
		if comment != "" && !strings.HasPrefix(comment, "@teleloc") {
			return comment
		}
	}
	return ""
}

// list takes values in brackets, and returns them with the comment after them. The tokens of one value are joined.
func (p *parser) list() (values []token, comment string, err error) {
	if !p.accept("(") {
		return nil, "", errors.New("a row should start here, with a bracket")
	}
	var value token
	for depth := 0; !p.atEnd(); {
		t := p.take()
		switch {
		case t.is(")") && depth == 0:
			return append(values, value), t.comment, nil
		case t.is(",") && depth == 0:
			values, value = append(values, value), token{}
			continue
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		}
		const longest = 100 // enough for any value that is used
		if len(value.text) < longest {
			value.text, value.kind = value.text+t.text, t.kind
		}
	}
	return nil, "", errors.New("a bracket is never closed; the file may have been cut short")
}

func (p *parser) delete() {
	if p.atEnd() {
		p.table.Rows = nil
		return
	}
	if !p.accept("where") {
		p.skip("DELETE")
		return
	}
	column := p.take()
	isEqual := p.accept("=")
	value, isNumber := parseInteger(p.take().text)
	switch simple := isEqual && isNumber && p.atEnd(); {
	case simple && column.is("guid"):
		p.table.Rows = slices.DeleteFunc(p.table.Rows, func(i Instance) bool { return uint32(i.GUID) == value })
	case simple && column.is("landblock"):
		p.table.deleteLandblock(value)
	default:
		p.skip("DELETE")
	}
}

func (t *Table) add(rows []Instance) {
	if t.landblocks == nil {
		t.landblocks, t.guids = map[uint32]bool{}, map[space.ID]bool{}
	}
	for _, i := range rows {
		t.landblocks[uint32(i.Cell.Landblock())], t.guids[i.GUID] = true, true
	}
	t.Rows = append(t.Rows, rows...)
}

// replace searches the table at most once, since a dump has thousands of rows in a statement.
func (t *Table) replace(rows []Instance) {
	replaced := map[space.ID]bool{}
	for _, i := range rows {
		if i.GUID != 0 && t.guids[i.GUID] { // without a guid, the database picks a new one
			replaced[i.GUID] = true
		}
	}
	if len(replaced) > 0 {
		t.Rows = slices.DeleteFunc(t.Rows, func(i Instance) bool { return replaced[i.GUID] })
	}
	t.add(rows)
}

// deleteLandblock seldom has to search, though each of ACE's thousands of files starts by asking for it.
func (t *Table) deleteLandblock(block uint32) {
	if t.landblocks[block] {
		t.Rows = slices.DeleteFunc(t.Rows, func(i Instance) bool { return uint32(i.Cell.Landblock()) == block })
	}
}
