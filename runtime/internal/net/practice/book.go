package practice

import (
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
)

const (
	prewritten               wire.ObjectID = math.MaxUint32 // the author of a page that came with its book
	bookPages, bookPageChars               = 6, 1000
)

// sendBook leaves the texts out, as ACE does.
func (p *player) sendBook(book *item) {
	m := &wire.BookDataResponse{Book: book.Object, MaxPages: bookPages, PageSlots: bookPages, MaxPageLength: bookPageChars, Pages: slices.Clone(book.pages)}
	for i := range m.Pages {
		m.Pages[i].Text = ""
	}
	p.send(m)
}

func (p *player) book(id wire.ObjectID) *item {
	if it := p.owned(id); it != nil && it.kind.pages != nil {
		return it
	}
	return nil
}

// page returns nil if there is no such book or page.
func (p *player) page(id wire.ObjectID, index int32) *wire.BookPage {
	if book := p.book(id); book != nil && inRange(book.pages, uint32(index)) {
		return &book.pages[index]
	}
	return nil
}

func (p *player) handleBooks(message wire.Message) bool {
	switch m := message.(type) {
	case *wire.BookData:
		if book := p.book(m.Book); book != nil {
			p.sendBook(book)
		}
	case *wire.BookPageData:
		if page := p.page(m.Book, m.Page); page != nil {
			content := *page
			content.HasText = true
			p.send(&wire.BookPageDataResponse{Book: m.Book, Page: m.Page, Content: content})
		}
	case *wire.BookAddPage:
		answer := &wire.BookAddPageResponse{Book: m.Book}
		if book := p.book(m.Book); book != nil && len(book.pages) < bookPages {
			answer.Page, answer.Success = int32(len(book.pages)), true
			book.pages = append(book.pages, wire.BookPage{Author: p.Object, AuthorName: p.name()})
		}
		p.send(answer)
	case *wire.BookModifyPage:
		page := p.page(m.Book, m.Page)
		allowed := page != nil && page.Author == p.Object && len([]rune(m.Text)) <= bookPageChars
		if allowed {
			page.Text = m.Text
		}
		p.send(&wire.BookModifyPageResponse{Book: m.Book, Page: m.Page, Success: allowed})
	case *wire.BookDeletePage:
		page := p.page(m.Book, m.Page)
		allowed := page != nil && page.Author == p.Object
		if allowed {
			book := p.book(m.Book)
			book.pages = slices.Delete(book.pages, int(m.Page), int(m.Page)+1)
		}
		p.send(&wire.BookDeletePageResponse{Book: m.Book, Page: m.Page, Success: allowed})
	default:
		return false
	}
	return true
}
