package toolkit

import "cmp"

// Column is a column of a list.
type Column struct {
	Title string
	Width Width // Fit counts as Flex(1), since rows out of view are not measured
	Align Align
}

// Sort is the order that the user has asked for, by clicking a column's title. The caller does the sorting.
type Sort struct {
	Column     int
	Descending bool
}

// List describes a list or a table.
type List struct {
	Count     int
	Height    float32  // 0 fills the window
	RowHeight float32  // 0 for ControlHeight; SlotSize shows icons at their own size
	Columns   []Column // with titles, they make a table
	Sort      *Sort    // may be nil
	Empty     string   // shown when there are no rows
	Reveal    *int     // a row to scroll to whenever it changes; may be nil
}

// Grid describes a grid of slots.
type Grid struct {
	Count  int
	Height float32 // 0 fills the window
	Empty  string  // shown when there are no slots
	Reveal *int    // a slot to scroll to whenever it changes; may be nil
}

// Item is what a row or a slot shows.
type Item struct {
	Name     string   // a row's first column; a slot does not show it
	Cells    []string // a row's further columns
	Icon     Image
	Badge    string  // such as a stack's size
	Color    Color   // of a row's text
	Fill     float32 // a gauge at a slot's edge, if above 0
	Selected bool
	Pending  bool // dimmed, while the server has yet to answer
}

// List calls row for each row in view, which shows it with Item or with any other widgets. The response is that of the
// whole list, with Changed for a new Sort.
func (u *UI) List(name string, o List, row func(index int)) Response {
	r := u.place(200, o.Height)
	res := u.interact(u.newID(name), name, r)
	u.painter.well(r, colorEdge)
	view, s := r.Inset(u.hairline, u.hairline), u.scrollOf(res.id)
	height := u.snap(cmp.Or(o.RowHeight, ControlHeight))
	s.content = float32(o.Count) * height
	outer := u.context
	u.columns, u.scope = o.Columns, res.id
	if len(o.Columns) > 0 && o.Columns[0].Title != "" {
		header := Rect{view.X, view.Y, view.W, u.snap(ControlHeight)}
		view.Y, view.H = header.Bottom(), view.H-header.H
		u.painter.Gradient(header, colorRaisedBase, colorTitleBottom)
		if s.overflows(view) {
			header.W -= u.snap(barWidth)
		}
		res.Changed = u.listHeader(header, o.Sort)
	}
	s.reveal(o.Reveal, 1, height, view.H)
	u.cells(res.id, s, view, o.Count, 1, Point{0, height}, func(index int, box Rect) {
		if index%2 == 1 {
			u.painter.Fill(box, colorHover.Fade(0.3))
		}
		row(index)
	})
	u.context = outer
	u.showEmpty(view, o.Count, o.Empty)
	return res
}

// Grid calls slot for each slot in view, which shows it with Slot. The response is that of the whole grid.
func (u *UI) Grid(name string, o Grid, slot func(index int)) Response {
	pitch, margin := u.snap(SlotSize)+u.snap(2), u.snap(3)
	r := u.place(6*pitch+2*margin+barWidth, o.Height)
	res := u.interact(u.newID(name), name, r)
	u.painter.well(r, colorEdge)
	view, s := r.Inset(margin, margin), u.scrollOf(res.id)
	across := max(int((view.W+u.snap(2)+0.1)/pitch), 1)
	if float32((o.Count+across-1)/across)*pitch > view.H {
		across = max(int((view.W+u.snap(2)-u.snap(barWidth)+0.1)/pitch), 1)
	}
	s.content = float32((o.Count+across-1)/across) * pitch
	s.reveal(o.Reveal, across, pitch, view.H)
	u.cells(res.id, s, view, o.Count, across, Point{pitch, pitch}, func(index int, _ Rect) { slot(index) })
	u.showEmpty(view, o.Count, o.Empty)
	return res
}

func (u *UI) showEmpty(view Rect, count int, text string) {
	if count <= 0 {
		u.painter.Text(view, text, Style{Color: ColorMuted, Align: AlignCentre})
	}
}

func (s *scrollState) reveal(index *int, across int, pitch, view float32) {
	if index == nil || s.revealed == *index {
		return
	}
	s.revealed = *index
	if *index >= 0 {
		top := float32(*index/across) * pitch
		s.offset = clamp(s.offset, top+pitch-view, top)
	}
}

// cells gives each cell in view a layout and a scope. A pitch of 0 across is the whole width.
func (u *UI) cells(i id, s *scrollState, view Rect, count, across int, pitch Point, cell func(int, Rect)) {
	outer := u.context
	u.virtual(i, s, view, func(content Rect) {
		clip, l, none := u.painter.clip, new(layout), new(memory)
		first := max(int((clip.Y-content.Y)/pitch[1]), 0) * across
		for index := first; index < count; index++ {
			box := Rect{content.X + float32(index%across)*pitch[0], content.Y + float32(index/across)*pitch[1], cmp.Or(pitch[0], content.W), pitch[1]}
			if box.Y >= clip.Bottom() {
				break
			}
			*l = layout{left: box.X, width: box.W, top: box.Y, limit: box.Bottom(), x: box.X, y: box.Y, memory: none}
			u.layout, u.scope, u.rowHeight = l, i.with(uint64(index)+100), box.H
			cell(index, box)
		}
	})
	u.context = outer
}

// columnBoxes divides a row among the columns of the list.
func (u *UI) columnBoxes(row Rect, each func(index int, c Column, box Rect)) {
	row = row.Inset(u.snap(3), 0)
	if len(u.columns) == 0 {
		each(0, Column{}, row.Inset(4, 0))
		return
	}
	room, weights := row.W, float32(0)
	for _, c := range u.columns {
		room -= larger(float32(c.Width), 0)
		weights += larger(-float32(cmp.Or(c.Width, Flex(1))), 0)
	}
	for i, c := range u.columns {
		row.W = float32(cmp.Or(c.Width, Flex(1)))
		if row.W < 0 {
			row.W *= -larger(room, 0) / weights
		}
		each(i, c, row.Inset(4, 0))
		row.X += row.W
	}
}

func (u *UI) listHeader(r Rect, sort *Sort) (changed bool) {
	u.columnBoxes(r, func(i int, c Column, box Rect) {
		s := Style{Color: ColorMuted, Font: Small, Align: c.Align}
		if sort == nil {
			u.painter.Text(box, c.Title, s)
			return
		}
		res := u.interact(u.newID(c.Title), c.Title, box.Inset(-4, 0))
		if res.Clicked {
			*sort, changed = Sort{i, sort.Column == i && !sort.Descending}, true
		}
		if res.lit() {
			s.Color = ColorText
		}
		if sort.Column == i {
			s.Color = ColorAccent
			width := u.TextWidth(c.Title, Small)
			at, direction := Point{box.X + (box.W-width)*float32(c.Align)/2 + width + 8, box.Centre()[1]}, Point{0, -1}
			if c.Align == AlignRight {
				at[0] = box.Right() - width - 8
			}
			if sort.Descending {
				direction[1] = 1
			}
			u.painter.arrow(at, direction, ColorAccent)
		}
		u.painter.Text(box, c.Title, s)
	})
	return changed
}

// Item is a row that can be selected, in a list or alone.
func (u *UI) Item(it Item) Response {
	r := u.place(u.TextWidth(it.Name, Regular)+48, cmp.Or(u.rowHeight, ControlHeight))
	res := u.interact(u.newID(it.Name), it.Name, r)
	u.noteSelected(res, it.Name, it.Selected)
	p, c := u.painter, cmp.Or(it.Color, ColorText)
	if it.Selected {
		p.Gradient(r, colorSelection, colorSelection.Fade(0.7))
		p.Fill(Rect{r.X, r.Y, 2 * u.hairline, r.H}, ColorAccent)
	} else if res.lit() {
		p.Fill(r, colorHover)
	}
	opacity := u.itemOpacity(it, res)
	u.columnBoxes(r, func(i int, column Column, box Rect) {
		s := Style{Color: c.Fade(opacity), Align: column.Align}
		if i > 0 {
			if i <= len(it.Cells) {
				p.Text(box, it.Cells[i-1], s)
			}
			return
		}
		if it.Icon.Load != nil {
			side := smaller(r.H-4, IconSize)
			p.Icon(Rect{box.X, r.Y + (r.H-side)/2, side, side}, it.Icon, White.Fade(opacity))
			box.X, box.W = box.X+side+spacing, box.W-side-spacing
		}
		if it.Badge != "" {
			p.Text(box, it.Badge, Style{Color: ColorMuted, Font: Small, Align: AlignRight})
			box.W -= u.TextWidth(it.Badge, Small) + spacing
		}
		p.Text(box, it.Name, s)
	})
	return res
}

func (u *UI) itemOpacity(it Item, res Response) float32 {
	if it.Pending || u.drag.moving && u.drag.source == res.id {
		return 0.35
	}
	return 1
}

// Slot is a square that holds an icon, in a grid or alone. With no icon it is an empty slot.
func (u *UI) Slot(it Item) Response {
	r := u.place(SlotSize, SlotSize)
	r.W = r.H
	res := u.interact(u.newID(it.Name), it.Name, r)
	u.noteSelected(res, it.Name, it.Selected)
	p := u.painter
	p.Fill(r, colorRaisedBase)
	p.Gradient(r.Inset(u.hairline, u.hairline), RGB(0x15110D), RGB(0x241D16))
	p.Icon(square(r.Centre(), IconSize), it.Icon, White.Fade(u.itemOpacity(it, res)))
	if it.Fill > 0 {
		gauge := Rect{r.Right() - 5, r.Y + 2, 3, r.H - 4}
		p.Fill(gauge, Black)
		height := gauge.H * smaller(it.Fill, 1)
		p.Fill(Rect{gauge.X, gauge.Bottom() - height, gauge.W, height}, ColorGood.Mix(ColorBad, it.Fill*it.Fill))
	}
	if it.Badge != "" {
		p.Text(Rect{r.X + 1, r.Bottom() - 15, r.W - 4, 14}, it.Badge, Style{Color: White, Font: Small, Align: AlignRight, Outlined: true})
	}
	if it.Selected {
		p.Outline(r, 0, ColorAccent)
		p.Outline(r.Inset(u.hairline, u.hairline), 0, ColorAccent.Fade(0.6))
	} else if res.lit() {
		p.Fill(r, colorHover)
		p.Outline(r, 0, colorFrame)
	}
	return res
}
