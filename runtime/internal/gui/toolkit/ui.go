package toolkit

import (
	"cmp"
	"hash/maphash"
	"image"
	"maps"
	"time"
)

const (
	maxLayoutPasses = 6
	doubleClickTime = 400 * time.Millisecond
	dragDistance    = 4 // points that the pointer may stray during a click
)

// UI is an interface and all that it remembers between frames.
type UI struct {
	// Locked stops the user from moving and resizing windows.
	Locked bool

	scale, hairline float32
	screen          Rect
	pixels          image.Point // the screen's size
	now             time.Duration
	frame, pass     int
	faces           [fontCount]*face
	atlas           *atlas
	pictures        map[any]*picture
	drawList        DrawList
	out             Output

	windows    map[id]*window
	shown      []*window // in the last pass, from back to front
	building   []*window
	placements map[string]Placement
	reserved   []Rect // in this pass
	raises     int
	popups     []popup // the open menus, outermost first
	overlay    Painter
	foreground Painter

	seed     maphash.Seed
	uses     map[id]int // of each name in this pass
	memories map[id]*memory
	scrolls  map[id]*scrollState

	context
	pointer
	keyboard
	drag    drag
	tooltip tooltip

	event     Event // of this pass; zero in a pass that only lays out and draws
	taken     bool  // a widget has used the event
	unsettled bool  // another pass would give a different picture
	stale     bool  // an event may have changed the interface since it was laid out

	isQuiet   bool    // this pass may keep the pictures of Lazy windows
	dueWindow *window // but for this one's
	isHurried bool

	inspection *Inspection
}

// context is where the next widget goes.
type context struct {
	window    *window
	painter   *Painter
	layout    *layout
	scope     id
	disabled  bool
	columns   []Column // of the enclosing list
	rowHeight float32  // of the enclosing list
	depth     int      // of menus
}

// New returns an interface with no windows.
func New() *UI {
	u := &UI{
		pictures: map[any]*picture{}, windows: map[id]*window{}, placements: map[string]Placement{},
		seed: maphash.MakeSeed(), uses: map[id]int{}, memories: map[id]*memory{}, scrolls: map[id]*scrollState{},
	}
	u.at = Point{-1, -1}
	u.setScale(1)
	return u
}

// Frame feeds the input to the interface that build describes, and draws it. Build may run several times.
func (u *UI) Frame(in Input, build func()) Output {
	u.Begin(in)
	for _, e := range in.Events {
		if !u.Feed(e, build) {
			u.out.Events = append(u.out.Events, e)
		}
	}
	return u.End(build)
}

// Begin starts a frame, and leaves its events to Feed. Begin, Feed and End are Frame in steps, for a program that acts
// on each event that is left over before the next one comes.
func (u *UI) Begin(in Input) {
	u.frame++
	u.now, u.isHurried = in.Time, false
	u.out = Output{DrawList: &u.drawList, Events: u.out.Events[:0]}
	u.setScale(clamp(cmp.Or(in.Scale, 1), 0.5, 4))
	screen := Rect{W: float32(in.Width) / u.scale, H: float32(in.Height) / u.scale}
	u.stale = screen != u.screen
	u.screen, u.pixels = screen, image.Pt(in.Width, in.Height)
}

// Feed handles one event, and reports whether it belonged to the interface.
func (u *UI) Feed(e Event, build func()) bool {
	if u.stale {
		u.settle(build)
	}
	if e.Command == Paste && u.out.Copied != "" {
		e.Text = u.out.Copied // which has not reached the clipboard yet
	}
	if u.dispatch(e, build) {
		return true
	}
	u.stale = u.stale || e.Kind == KeyDown && !e.Repeat || e.Kind == TextInput // on which the program may open a window
	return false
}

// End draws the frame.
func (u *UI) End(build func()) Output {
	u.settle(build)
	if u.atlas.full {
		u.evict(build)
	}
	u.atlas.publish()
	u.drawList = DrawList{Width: u.pixels.X, Height: u.pixels.Y, Pieces: u.drawList.Pieces[:0], Batches: u.drawList.Batches[:0]}
	u.drawList.add(&u.overlay)
	for _, w := range u.shown {
		u.drawList.add(&w.painter)
	}
	u.drawList.add(&u.foreground)
	u.forgetUnused()
	return u.out
}

// Screen returns the whole screen, in points.
func (u *UI) Screen() Rect { return u.screen }

// Scale returns how many pixels make a point.
func (u *UI) Scale() float32 { return u.scale }

// Overlay draws over the world and under every window. It takes no input.
func (u *UI) Overlay(draw func(*Painter)) { draw(&u.overlay) }

// Foreground draws over every window. It takes no input.
func (u *UI) Foreground(draw func(*Painter)) { draw(&u.foreground) }

// Copy puts a text on the clipboard.
func (u *UI) Copy(text string) { u.out.Copied = text }

// ShowCursor sets the pointer's shape, unless a later widget does.
func (u *UI) ShowCursor(c Cursor) { u.out.Cursor = c }

func (u *UI) setScale(scale float32) {
	if scale == u.scale {
		return
	}
	if u.scale != 0 {
		u.at = u.at.Mul(u.scale / scale)
	}
	u.scale, u.hairline = scale, larger(1, floor(scale+0.25))/scale
	u.atlas = newAtlas(firstAtlasSide)
	for f := range fontCount {
		u.faces[f] = newFace(f, scale)
	}
}

// snap rounds a length to whole pixels.
func (u *UI) snap(points float32) float32 { return round(points*u.scale) / u.scale }

// evict redraws the frame into an empty atlas, which grows until one frame leaves room to spare.
func (u *UI) evict(build func()) {
	for side := u.atlas.side(); side <= largestAtlasSide; side *= 2 {
		u.atlas = newAtlas(side)
		u.settle(build)
		if !u.atlas.full && u.atlas.used <= side*2/3 {
			return
		}
	}
}

// settle runs passes until the sizes that one pass takes from the one before stop changing.
func (u *UI) settle(build func()) {
	u.isQuiet, u.dueWindow = u.isLeftAlone(), u.oldestKept()
	u.stale = false
	for range maxLayoutPasses {
		u.run(Event{}, build)
		u.isQuiet = false
		if !u.unsettled {
			return
		}
	}
}

// run is one pass over the interface. It reports whether a widget took the event.
func (u *UI) run(e Event, build func()) bool {
	u.pass++
	u.event, u.taken, u.unsettled = e, false, false
	u.out.Cursor = CursorArrow
	u.drag.claimed = false
	u.fields, u.reserved = u.fields[:0], u.reserved[:0]
	u.findHot()
	clear(u.uses)
	u.inspection.reset()
	u.overlay.begin(u, "")
	u.foreground.begin(u, ForegroundWindow)
	u.context = context{painter: &u.overlay}

	build()

	u.drawDragged()
	u.stackWindows()
	u.closeOrphanedPopups()
	u.updateFocus()
	u.event = Event{}
	// A press is matched with what was under it. Otherwise the highlight follows what has moved under the pointer.
	if e.Kind == 0 {
		hot, over := u.hot, u.over
		u.findHot()
		u.unsettled = u.unsettled || hot != u.hot || over != u.over
	}
	return u.taken
}

func (u *UI) forgetUnused() {
	if u.frame%pictureLifetime != 0 {
		return
	}
	old := u.frame - pictureLifetime
	maps.DeleteFunc(u.pictures, func(_ any, p *picture) bool { return p.usedIn < old })
	maps.DeleteFunc(u.memories, func(_ id, m *memory) bool { return m.usedIn < old })
	maps.DeleteFunc(u.windows, func(_ id, w *window) bool { return w.usedIn < old })
	maps.DeleteFunc(u.atlas.icons, func(_ iconKey, i icon) bool { return i.failedIn != 0 && i.failedIn < old })
	// A closed window keeps its scroll positions, unless names that never come back have piled up.
	if len(u.scrolls) > 4096 {
		maps.DeleteFunc(u.scrolls, func(_ id, s *scrollState) bool { return s.usedIn < old })
	}
}

// id identifies a widget from one pass to the next. Zero is none.
type id uint64

func (i id) with(n uint64) id {
	mixed := (uint64(i) ^ n + 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9
	return id(mixed ^ mixed>>31)
}

// newID returns the id for a name in the current scope. Each further use of the name gets another.
func (u *UI) newID(name string) id {
	base := u.scope.with(maphash.String(u.seed, name))
	n := u.uses[base]
	u.uses[base] = n + 1
	return base.with(uint64(n))
}

// Scope gives the widgets in body identities of their own, so that they keep their focus and scroll position when
// others of the same name come and go. The key must be comparable.
func (u *UI) Scope(key any, body func()) {
	outer := u.scope
	u.scope = outer.with(maphash.Comparable(u.seed, key))
	body()
	u.scope = outer
}

// Disabled dims the widgets in body and stops them from responding, if the condition holds. Tooltips still show.
func (u *UI) Disabled(condition bool, body func()) {
	disabled, opacity := u.disabled, u.painter.opacity
	if condition {
		u.disabled, u.painter.opacity = true, 0.45
	}
	body()
	u.disabled, u.painter.opacity = disabled, opacity
}
