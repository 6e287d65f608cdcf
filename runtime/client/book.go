package client

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// Book is the open book, sign or letter, and the event for a change in it. Use opens one.
type Book struct {
	Object     wire.ObjectID `help:"none once it has closed"`
	Name       string
	MaxPages   int
	PageLength int `help:"the most characters on a page"`
	Pages      []Page
}

// Page is a page of a Book.
type Page struct {
	Author   string
	Text     string
	Read     bool `help:"its text has been fetched; see read_page"`
	Writable bool
}

// EventName implements Event.
func (Book) EventName() string { return "book" }

func (b Book) text() string {
	if b.Object == 0 {
		return "closed"
	}
	text := fmt.Sprintf("%v %s, pages: %d", b.Object, b.Name, len(b.Pages))
	for i, page := range b.Pages {
		if page.Read {
			text += fmt.Sprintf("; %d: %s", i+1, chat.OneLine(page.Text))
		}
	}
	return text
}

// Book returns the open book, or false.
func (c *Client) Book() (Book, bool) {
	b := c.reading.book
	b.Pages = slices.Clone(b.Pages)
	return b, b.Object != 0
}

type reading struct {
	base
	book, published Book
	written         *wire.BookModifyPage // the latest, whose answer does not repeat the text
}

func (f *reading) reset() { f.book, f.written = Book{}, nil }

func (f *reading) sent(message wire.Message) {
	if m, is := message.(*wire.BookModifyPage); is {
		f.written = m
	}
}

func (f *reading) received(message wire.Message) {
	b := &f.book
	switch m := message.(type) {
	case *wire.BookDataResponse:
		*b = Book{Object: m.Book, Name: f.c.describeItem(m.Book).Name, MaxPages: int(m.MaxPages), PageLength: int(m.MaxPageLength)}
		for _, page := range m.Pages {
			b.Pages = append(b.Pages, f.pageOf(page))
		}
	case *wire.BookPageDataResponse:
		if page := f.page(m.Book, m.Page); page != nil {
			*page = f.pageOf(m.Content)
			page.Read = true
		}
	case *wire.BookAddPageResponse:
		if m.Success && m.Book == b.Object {
			b.Pages = append(b.Pages, Page{Author: f.c.Player().Name, Read: true, Writable: true})
		}
	case *wire.BookModifyPageResponse:
		if page := f.page(m.Book, m.Page); m.Success && page != nil && f.written != nil {
			page.Text, page.Read = chat.Plain(f.written.Text), true
		}
	case *wire.BookDeletePageResponse:
		if m.Success && f.page(m.Book, m.Page) != nil {
			b.Pages = slices.Delete(b.Pages, int(m.Page), int(m.Page)+1)
		}
	default:
		return
	}
	f.publish()
}

func (f *reading) pageOf(p wire.BookPage) Page {
	return Page{chat.OneLine(p.AuthorName), chat.Plain(p.Text), p.HasText, p.IgnoreAuthor || p.Author == f.c.inventory.places.Player}
}

// page returns nil unless the open book has it.
func (f *reading) page(book wire.ObjectID, index int32) *Page {
	if book != f.book.Object || index < 0 || int(index) >= len(f.book.Pages) {
		return nil
	}
	return &f.book.Pages[index]
}

// checkHeld closes a book that is no longer at hand.
func (f *reading) checkHeld() {
	if f.book.Object != 0 && f.c.description(f.book.Object) == nil {
		f.close()
	}
}

func (f *reading) close() {
	f.reset()
	f.publish()
}

func (f *reading) publish() {
	if f.book.Object != f.published.Object || !slices.Equal(f.book.Pages, f.published.Pages) {
		f.published, _ = f.c.Book()
		now, _ := f.c.Book()
		f.c.emit(now)
	}
}

func (f *reading) appendPresent(events []Event) []Event {
	if now, open := f.c.Book(); open {
		return append(events, now)
	}
	return events
}

// askBook sends a request about a page of the open book, counted from 1, in its turn. With 0 it is about no page.
func (r *Request) askBook(number int, writes bool, request func(b *Book) (wire.Message, error)) error {
	c := r.c
	return r.inTurn(func() error {
		b := &c.reading.book
		switch {
		case b.Object == 0:
			return notNow("no book is open; use one first")
		case number > len(b.Pages):
			return invalid("%s has no page %d, since it has %d", b.Name, number, len(b.Pages))
		case writes && !b.Pages[number-1].Writable:
			return fmt.Errorf("only %s can change that page", b.Pages[number-1].Author)
		}
		m, err := request(b)
		if err != nil {
			return err
		}
		r.onMessage = func(m wire.Message) {
			if answered, success := bookAnswer(m); answered && success {
				r.complete()
			} else if answered {
				r.refuse(errors.New("the server would not change the book"))
			}
		}
		c.send(m)
		return nil
	})
}

func bookAnswer(message wire.Message) (answered, success bool) {
	switch m := message.(type) {
	case *wire.BookPageDataResponse:
		return true, true
	case *wire.BookAddPageResponse:
		return true, m.Success
	case *wire.BookModifyPageResponse:
		return true, m.Success
	case *wire.BookDeletePageResponse:
		return true, m.Success
	}
	return false, false
}

func (r *Request) askPage(number int, writes bool, request func(b *Book, index int32) (wire.Message, error)) error {
	if number < 1 {
		return invalid("there is no page %d; they are counted from 1", number)
	}
	return r.askBook(number, writes, func(b *Book) (wire.Message, error) { return request(b, int32(number-1)) })
}

// ReadPage fetches the text of a page of the open book.
type ReadPage struct {
	Page int `help:"from 1"`
}

func (a ReadPage) start(_ *Client, r *Request) error {
	return r.askPage(a.Page, false, func(b *Book, index int32) (wire.Message, error) {
		return &wire.BookPageData{Book: b.Object, Page: index}, nil
	})
}

// WritePage replaces the text of a page of the open book.
type WritePage struct {
	Page int `help:"from 1"`
	Text string
}

func (a WritePage) start(_ *Client, r *Request) error {
	return r.askPage(a.Page, true, func(b *Book, index int32) (wire.Message, error) {
		if length := utf8.RuneCountInString(a.Text); length > b.PageLength {
			return nil, invalid("a page holds %d characters, not %d", b.PageLength, length)
		}
		m := &wire.BookModifyPage{Book: b.Object, Page: index, Text: strings.TrimSpace(a.Text)}
		if _, err := wire.Encode(m); err != nil {
			return nil, invalid("the text cannot be sent: %w", err)
		}
		return m, nil
	})
}

// AddPage adds a blank page to the end of the open book.
type AddPage struct{}

func (AddPage) start(_ *Client, r *Request) error {
	return r.askBook(0, false, func(b *Book) (wire.Message, error) {
		if len(b.Pages) >= b.MaxPages {
			return nil, fmt.Errorf("%s has no room for another page", b.Name)
		}
		return &wire.BookAddPage{Book: b.Object}, nil
	})
}

// DeletePage removes a page of the open book.
type DeletePage struct {
	Page int `help:"from 1"`
}

func (a DeletePage) start(_ *Client, r *Request) error {
	return r.askPage(a.Page, true, func(b *Book, index int32) (wire.Message, error) {
		return &wire.BookDeletePage{Book: b.Object, Page: index}, nil
	})
}

// CloseBook closes the open book.
type CloseBook struct{}

func (CloseBook) start(c *Client, r *Request) error {
	c.reading.close()
	r.complete()
	return nil
}

func readingAPI() []Entry {
	return []Entry{
		event("A book has opened or closed, or a page has been fetched or changed.", Book.text),
		action("read_page", "Fetches the text of a page of the open book.", ReadPage{}, RateRequest),
		action("write_page", "Replaces the text of a page of the open book.", WritePage{}, RateRequest),
		action("add_page", "Adds a blank page to the end of the open book.", AddPage{}, RateRequest),
		action("delete_page", "Removes a page of the open book.", DeletePage{}, RateRequest),
		action("close_book", "Closes the open book.", CloseBook{}, RateRequest),
		getter("book", "The open book, or nothing.", func(c *Client) *Book { return orNil(c.Book()) }),
	}
}
