package acesql

import (
	"strings"

	"github.com/DataDog/go-sqllexer"
)

// token is a word, a value or a mark, without its quotes.
type token struct {
	text    string
	kind    sqllexer.TokenType
	line    int
	comment string // the first /* */ comment after it on its line
}

// is reports whether the token is the given word or mark, in any case.
func (t token) is(text string) bool {
	return t.kind != sqllexer.STRING && strings.EqualFold(t.text, text)
}

// lexer gives the tokens of a file, without spaces and comments.
type lexer struct {
	source *sqllexer.Lexer
	line   int
	next   token
	// unclosed is the line of a quote or a comment that never ends, which would hide the rest of the file.
	unclosed int
}

func newLexer(text string) *lexer {
	text = strings.ReplaceAll(text, "\u00A0", " ") // as in rows that are pasted from a web page
	l := &lexer{source: sqllexer.New(text, sqllexer.WithDBMS(sqllexer.DBMSMySQL)), line: 1}
	l.take()
	return l
}

func (l *lexer) done() bool { return l.next.kind == sqllexer.EOF }

// take returns the next token and moves on.
func (l *lexer) take() token {
	taken := l.next
	for {
		t := l.source.Scan()
		line := l.line
		l.line += strings.Count(t.Value, "\n")
		switch t.Type {
		case sqllexer.SPACE, sqllexer.COMMENT:
			continue
		case sqllexer.MULTILINE_COMMENT:
			if line == taken.line && taken.comment == "" {
				taken.comment = strings.Trim(t.Value, "/* \t")
			}
			continue
		case sqllexer.ERROR, sqllexer.INCOMPLETE_STRING:
			l.unclosed = line
		}
		l.next = token{text: strings.Trim(t.Value, "`'\""), kind: t.Type, line: line}
		return taken
	}
}

// accept takes the next token if it is one of the given words.
func (l *lexer) accept(words ...string) bool {
	for _, word := range words {
		if l.next.is(word) {
			l.take()
			return true
		}
	}
	return false
}

// atEnd reports whether the statement has no more tokens.
func (l *lexer) atEnd() bool { return l.done() || l.next.is(";") }
