package toolkit

import "slices"

// Width is a column's width: so many points, Fit, or Flex.
type Width float32

// Fit makes a column as wide as its widest widget.
const Fit Width = 0

// Flex gives a column a share, by weight, of what the other columns leave.
func Flex(weight float32) Width { return Width(-weight) }

// Widths lists the columns of a row.
type Widths []Width

const (
	unbounded      = 1e9 // the limit of a layout that grows with its content
	defaultFill    = 160 // the height of a filling widget in such a layout
	minFill        = 48
	maxCentredLine = 64 // in a taller line, widgets keep to the top
)

type direction uint8

const (
	down direction = iota
	inColumns
	flowing
)

// memory is what a layout measured in its last pass. Sizes that depend on later widgets are taken from it.
type memory struct {
	usedIn      int
	after       float32   // the height of what follows the filling widget
	natural     []float32 // of each column
	lineHeights []float32
}

// layout places widgets one after another.
type layout struct {
	direction
	left, width, top float32
	limit            float32 // the y down to which a filling widget reaches
	x, y             float32 // of the next widget
	bottom           float32 // of the lowest widget
	natural          float32 // the width that the content would like
	filledTo         float32 // the bottom of the line that holds a filling widget
	fills, lineFills bool
	stretch          bool // every widget takes the whole width
	memory           *memory

	widths, measured []float32
	column, line     int
}

func (u *UI) newLayout(i id, d direction, box Rect, limit float32) *layout {
	m := u.memories[i]
	if m == nil {
		m = new(memory)
		u.memories[i] = m
	}
	m.usedIn = u.frame
	return &layout{direction: d, left: box.X, width: box.W, top: box.Y, limit: limit, x: box.X, y: box.Y, bottom: box.Y, memory: m}
}

// within runs body with a layout, and returns the size of the content.
func (u *UI) within(l *layout, body func()) Point {
	outer := u.layout
	u.layout = l
	body()
	if l.x != l.left || l.column != 0 {
		u.endLine()
	}
	u.layout = outer
	if l.fills {
		u.remember(&l.memory.after, l.bottom-l.filledTo)
	}
	return Point{l.natural, l.bottom - l.top}
}

// remember stores a measurement, and asks for another pass if it has changed.
func (u *UI) remember(stored *float32, measured float32) {
	if !near(*stored, measured) {
		*stored, u.unsettled = measured, true
	}
}

// cell returns the room for the next widget. Its height is what a filling widget would take.
func (u *UI) cell(natural float32) Rect {
	l := u.layout
	if l == nil {
		panic("toolkit: a widget was used outside a window")
	}
	r := Rect{X: l.x, Y: l.y, W: l.width}
	switch l.direction {
	case inColumns:
		r.W = l.widths[l.column]
	case flowing:
		if l.x > l.left && l.x+natural > l.left+l.width+0.1 {
			u.endLine()
		}
		r = Rect{X: l.x, Y: l.y, W: smaller(natural, l.width)}
	}
	r.H = l.limit - l.memory.after - r.Y
	return r
}

// advance moves past a widget.
func (u *UI) advance(r Rect, natural float32, fills bool) {
	l := u.layout
	l.bottom, l.lineFills = larger(l.bottom, r.Y+r.H), l.lineFills || fills
	switch l.direction {
	case down:
		l.natural = larger(l.natural, natural)
		u.endLine()
	case flowing:
		if l.natural > 0 {
			l.natural += u.snap(spacing)
		}
		l.natural += natural
		l.x += r.W + u.snap(spacing)
	case inColumns:
		l.measured[l.column] = larger(l.measured[l.column], natural)
		l.x += l.widths[l.column] + u.snap(spacing)
		l.column++
		if l.column == len(l.widths) {
			u.endLine()
		}
	}
}

func (u *UI) endLine() {
	l := u.layout
	if l.direction != down {
		if l.line == len(l.memory.lineHeights) {
			l.memory.lineHeights = append(l.memory.lineHeights, 0)
		}
		u.remember(&l.memory.lineHeights[l.line], l.measured[len(l.widths)])
		l.measured[len(l.widths)] = 0
		l.line++
	}
	if l.lineFills {
		l.fills, l.lineFills, l.filledTo = true, false, l.bottom
	}
	l.x, l.y, l.column = l.left, l.bottom+u.snap(spacing), 0
}

// noteHeight counts a widget towards the height of its line, which is kept after the columns' widths.
func (l *layout) noteHeight(height float32) {
	if l.direction != down {
		l.measured[len(l.widths)] = larger(l.measured[len(l.widths)], height)
	}
}

// place gives a widget the whole width of its cell. A height of 0 fills what the widgets after it leave.
func (u *UI) place(natural, height float32) Rect {
	natural = u.snap(natural)
	r, l, fills := u.cell(natural), u.layout, height <= 0
	switch {
	case !fills:
		r.H = u.snap(height)
	case r.H > unbounded/2:
		r.H = u.snap(defaultFill)
	default:
		r.H = u.snap(larger(r.H, minFill))
	}
	l.noteHeight(r.H)
	shift := float32(0)
	if l.line < len(l.memory.lineHeights) && l.memory.lineHeights[l.line] <= maxCentredLine {
		shift = u.snap(larger(l.memory.lineHeights[l.line]-r.H, 0) / 2)
	}
	u.advance(r, natural, fills)
	r.Y += shift
	return r
}

// placeCompact is place for a widget that keeps its own width, unless it has a column to fill.
func (u *UI) placeCompact(natural, height float32) Rect {
	r := u.place(natural, height)
	if u.layout.direction == down && !u.layout.stretch {
		r.W = smaller(r.W, u.snap(natural))
	}
	return r
}

// nest runs body in a layout that takes one cell of the current one.
func (u *UI) nest(l *layout, cell Rect, body func(), natural func() float32) {
	cell.H = u.within(l, body)[1]
	u.layout.noteHeight(cell.H)
	u.advance(cell, natural(), l.fills)
}

// Row puts the widgets of body side by side, one in each column. Further widgets start a new line with the same
// columns, which makes a form or a small table.
func (u *UI) Row(widths Widths, body func()) {
	if len(widths) == 0 {
		u.Flow(body)
		return
	}
	cell := u.cell(unbounded)
	l := u.newLayout(u.newID("\x00row"), inColumns, cell, cell.Bottom())
	if len(l.memory.natural) != len(widths) {
		l.memory.natural = make([]float32, len(widths))
	}
	gaps := u.snap(spacing) * float32(len(widths)-1)
	l.widths, l.measured = u.shareWidth(widths, l.memory.natural, cell.W-gaps), make([]float32, len(widths)+1)
	u.nest(l, cell, body, func() float32 {
		total := gaps
		for i, w := range widths {
			switch {
			case w == Fit:
				u.remember(&l.memory.natural[i], l.measured[i])
				total += l.measured[i]
			case w > 0:
				total += l.widths[i]
			default:
				total += l.measured[i]
			}
		}
		return total
	})
}

func (u *UI) shareWidth(widths Widths, natural []float32, room float32) []float32 {
	shares := slices.Clone(natural)
	var weights float32
	for i, w := range widths {
		if w < 0 {
			weights -= float32(w)
			continue
		}
		if w > 0 {
			shares[i] = u.snap(float32(w))
		}
		room -= shares[i]
	}
	for i, w := range widths {
		if w < 0 {
			shares[i] = u.snap(larger(room, 0) * -float32(w) / weights)
			room, weights = room-shares[i], weights+float32(w)
		}
	}
	return shares
}

// Flow puts the widgets of body side by side at their own widths, and starts a new line when one is full.
func (u *UI) Flow(body func()) {
	cell := u.cell(unbounded)
	l := u.newLayout(u.newID("\x00flow"), flowing, cell, cell.Bottom())
	l.measured = make([]float32, 1)
	u.nest(l, cell, body, func() float32 { return l.natural })
}

// Column stacks the widgets of body in one cell of a row.
func (u *UI) Column(body func()) {
	cell := u.cell(unbounded)
	l := u.newLayout(u.newID("\x00column"), down, cell, cell.Bottom())
	u.nest(l, cell, body, func() float32 { return l.natural })
}

// Space leaves a gap of so many points, or skips a cell of a row.
func (u *UI) Space(size float32) {
	if u.layout != nil && u.layout.direction == down {
		u.place(0, larger(size, u.hairline))
		return
	}
	u.place(size, u.hairline)
}

// Separator draws a line across.
func (u *UI) Separator() {
	r := u.place(0, 5)
	u.painter.Fill(Rect{r.X, r.Y + u.snap(2), r.W, u.hairline}, colorEdge)
}
