package panels

import (
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var bookWindow = toolkit.Window{Name: "Book", W: 380, Anchor: toolkit.Top, Offset: toolkit.Point{0, 90}}

// lineBreak stands for a new line in the field, which has only one.
const lineBreak = "¶"

// bookPanel shows a page of the open book, and lets the player write on its own.
type bookPanel struct {
	window gameWindow
	book   wire.ObjectID
	pages  int
	page   int // from 0
	draft  string
}

func (p *bookPanel) Hear(e *Env, event client.Event) {
	book, is := event.(client.Book)
	if !is {
		return
	}
	page := p.page
	switch {
	case book.Object != p.book:
		page = 0
	case len(book.Pages) > p.pages: // the player has added one
		page = len(book.Pages) - 1
	}
	p.book, p.pages = book.Object, len(book.Pages)
	p.turnTo(e, book, page)
}

func (p *bookPanel) turnTo(e *Env, book client.Book, page int) {
	p.page, p.draft = max(0, min(page, len(book.Pages)-1)), ""
	if len(book.Pages) == 0 {
		return
	}
	p.draft = strings.ReplaceAll(book.Pages[p.page].Text, "\n", lineBreak)
	if !book.Pages[p.page].Read && !e.IsReplay() {
		e.Do(client.ReadPage{Page: p.page + 1})
	}
}

func (p *bookPanel) Draw(e *Env) {
	book, present := e.Client.Book()
	window := bookWindow
	window.Title = book.Name
	p.window.show(e, window, present, client.CloseBook{}, func() {
		page := client.Page{Text: "It has no pages.", Read: true}
		if p.page < len(book.Pages) {
			page = book.Pages[p.page]
		}
		e.Scroll("Page", 200, func() {
			if page.Writable && page.Read {
				e.Text(strings.ReplaceAll(p.draft, lineBreak, "\n"))
			} else {
				e.Text(page.Text)
			}
		})
		if page.Author != "" {
			e.StyledLabel("By "+page.Author, muted)
		}
		if page.Writable && page.Read {
			p.drawEditor(e, book)
		}
		p.drawPaging(e, book)
	})
}

func (p *bookPanel) drawEditor(e *Env, book client.Book) {
	field := e.Field("Text", &p.draft, toolkit.Field{Placeholder: "Write here", MaxLength: book.PageLength})
	e.Flow(func() {
		if e.PrimaryButton("Save").Clicked || field.Submitted {
			e.Do(client.WritePage{Page: p.page + 1, Text: strings.ReplaceAll(p.draft, lineBreak, "\n")})
		}
		if e.Button("New line").Clicked {
			p.draft += lineBreak
			field.Focus()
		}
		if e.Button("Tear out").Clicked {
			tear := client.DeletePage{Page: p.page + 1}
			e.Confirm("Tear out", fmt.Sprintf("Tear out page %d? Its text is lost.", tear.Page), "Tear out", func() { e.Do(tear) })
		}
	})
}

func (p *bookPanel) drawPaging(e *Env, book client.Book) {
	e.Row(toolkit.Widths{toolkit.Fit, toolkit.Flex(1), toolkit.Fit, toolkit.Fit}, func() {
		e.Disabled(p.page == 0, func() {
			if e.Button("Back").Clicked {
				p.turnTo(e, book, p.page-1)
			}
		})
		e.StyledLabel(fmt.Sprintf("Page %d of %d", min(p.page+1, len(book.Pages)), len(book.Pages)), toolkit.Style{Align: toolkit.AlignCentre})
		e.Disabled(p.page+1 >= len(book.Pages), func() {
			if e.Button("Next").Clicked {
				p.turnTo(e, book, p.page+1)
			}
		})
		e.Disabled(len(book.Pages) >= book.MaxPages, func() {
			if e.Button("Add a page").Clicked {
				e.Do(client.AddPage{})
			}
		})
	})
}
