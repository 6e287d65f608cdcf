package wire

// BookData is the client's request for a [BookDataResponse]. Using a book brings one too.
type BookData struct {
	ActionHeader
	Book ObjectID
}

func (m *BookData) code(c *coder) { u32(c, &m.Book) }

// BookPageData is the client's request for the text of one page.
type BookPageData struct {
	ActionHeader
	Book ObjectID
	Page int32 // from 0
}

func (m *BookPageData) code(c *coder) {
	u32(c, &m.Book)
	u32(c, &m.Page)
}

// BookAddPage is the client's request for a blank page at the end of a book.
type BookAddPage struct {
	ActionHeader
	Book ObjectID
}

func (m *BookAddPage) code(c *coder) { u32(c, &m.Book) }

// BookModifyPage is the client's request to replace the text of a page.
type BookModifyPage struct {
	ActionHeader
	Book ObjectID
	Page int32 // from 0
	Text string
}

func (m *BookModifyPage) code(c *coder) {
	u32(c, &m.Book)
	u32(c, &m.Page)
	text(c, &m.Text)
}

// BookDeletePage is the client's request to remove a page.
type BookDeletePage struct {
	ActionHeader
	Book ObjectID
	Page int32 // from 0
}

func (m *BookDeletePage) code(c *coder) {
	u32(c, &m.Book)
	u32(c, &m.Page)
}

// BookDataResponse is the server's list of a book's pages.
type BookDataResponse struct {
	EventHeader
	Book          ObjectID
	MaxPages      int32
	PageSlots     int32 // ACE repeats MaxPages
	MaxPageLength int32 // in characters
	Pages         []BookPage
	Inscription   string
	Scribe        ObjectID
	ScribeName    string
}

func (m *BookDataResponse) code(c *coder) {
	u32(c, &m.Book)
	u32(c, &m.MaxPages)
	u32(c, &m.PageSlots)
	u32(c, &m.MaxPageLength)
	list(c, &m.Pages, bookPage)
	text(c, &m.Inscription)
	u32(c, &m.Scribe)
	text(c, &m.ScribeName)
}

// BookPageDataResponse is the server's answer to [BookPageData].
type BookPageDataResponse struct {
	EventHeader
	Book    ObjectID
	Page    int32 // from 0
	Content BookPage
}

func (m *BookPageDataResponse) code(c *coder) {
	u32(c, &m.Book)
	u32(c, &m.Page)
	bookPage(c, &m.Content)
}

// BookAddPageResponse is the server's answer to [BookAddPage].
type BookAddPageResponse struct {
	EventHeader
	Book    ObjectID
	Page    int32 // from 0
	Success bool
}

func (m *BookAddPageResponse) code(c *coder) {
	u32(c, &m.Book)
	u32(c, &m.Page)
	bool32(c, &m.Success)
}

// BookModifyPageResponse is the server's answer to [BookModifyPage].
type BookModifyPageResponse struct {
	EventHeader
	Book    ObjectID
	Page    int32 // from 0
	Success bool
}

func (m *BookModifyPageResponse) code(c *coder) {
	u32(c, &m.Book)
	u32(c, &m.Page)
	bool32(c, &m.Success)
}

// BookDeletePageResponse is the server's answer to [BookDeletePage].
type BookDeletePageResponse struct {
	EventHeader
	Book    ObjectID
	Page    int32 // from 0
	Success bool
}

func (m *BookDeletePageResponse) code(c *coder) {
	u32(c, &m.Book)
	u32(c, &m.Page)
	bool32(c, &m.Success)
}

// BookPage is a page of a book.
type BookPage struct {
	Author        ObjectID // all ones for a page that came with the book
	AuthorName    string
	AuthorAccount string // ACE sends a filler to all but its staff
	HasText       bool   // implied by a Text; without it, ask with [BookPageData]
	IgnoreAuthor  bool   // anyone may write on it
	Text          string
}

func bookPage(c *coder, m *BookPage) {
	const version = 0xFFFF0002
	u32(c, &m.Author)
	each(c, text, &m.AuthorName, &m.AuthorAccount)
	word := uint32(version)
	u32(c, &word)
	hasText := m.HasText || m.Text != ""
	if word == version {
		each(c, bool32, &hasText, &m.IgnoreAuthor)
	} else { // the older form, which ACE does not send, has no version
		hasText = word != 0
	}
	set(c, &m.HasText, hasText)
	if hasText {
		text(c, &m.Text)
	}
}
