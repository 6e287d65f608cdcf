package entity

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// ACE never deletes what is merely far away. It expects a client to forget an object after forgetTime out of sight,
// but itself forgets only when the player next enters a cell: if the object comes back before then, it is not created
// again. So an object first lapses, which to the table's users is leaving, and is dropped when ACE drops it.
const (
	forgetTime = 25
	// forgetMargin allows for ACE's clock starting later than ours. To be late costs nothing, and to be early, the object.
	forgetMargin = 1
	// maxNesting is more than any chain of packs and holders, and ends a circle of them.
	maxNesting = 8
)

// owner returns the object that has this one in the end, which may be itself.
func (o *Object) owner() *Object {
	for range maxNesting {
		if o.inWorld {
			break
		}
		above := o.table.byID[cmp.Or(o.Physics.Parent, o.Weenie.Container, o.Weenie.Wielder)]
		if above == nil {
			break
		}
		o = above
	}
	return o
}

// inSight errs towards yes: either end may be where we have it or where the server last said.
func (o *Object) inSight() bool {
	t, owner := o.table, o.owner()
	if owner == t.player || !owner.inWorld {
		return owner == t.player
	}
	sees := func(from space.CellID) bool {
		return t.solids.MaySee(from, owner.reported.Cell) || t.solids.MaySee(from, owner.Position().Cell)
	}
	if t.player == nil {
		return sees(t.at.Cell)
	}
	// The player's walking back does not wake what has lapsed, since ACE is about to hear of that and drop it.
	return sees(t.player.reported.Cell) || !o.expired && sees(t.at.Cell)
}

func (t *Table) updateVisibility() {
	for _, o := range t.objects {
		switch {
		case o.inSight():
			t.markSeen(o)
		case !o.expired && t.now-o.lastSeen > forgetTime+forgetMargin:
			t.audit(WasForgotten, o.ID, nil, nil, nil)
			t.callListener(t.Listener.Left, o)
			o.expired = true
			o.removeObstacle()
		}
	}
}

func (t *Table) markSeen(o *Object) {
	o.lastSeen, o.leftBehind = t.now, false
	if o.expired {
		o.expired = false
		t.audit(WasRecalled, o.ID, nil, nil, nil)
		o.notify(t.Listener.Appeared)
	}
	o.notifyIfChanged()
}

// hideLeftBehind follows a teleport. What is out of sight from the new place is not shown while it waits to be forgotten.
func (t *Table) hideLeftBehind() {
	for _, o := range t.objects {
		o.leftBehind = !o.inSight()
	}
	t.notifyAll()
}

// showIfInSight shows an object that was left behind, if a message has brought it into sight.
func (o *Object) showIfInSight() {
	o.leftBehind = o.leftBehind && !o.inSight()
}

// removeExpired follows the server's seeing the player enter a cell.
func (t *Table) removeExpired() {
	for i := len(t.objects) - 1; i >= 0; i-- {
		if o := t.objects[i]; o.expired {
			t.remove(o, nil)
		}
	}
}

// evictOldest removes the object that has been out of sight for longest, and reports whether there was one.
func (t *Table) evictOldest() bool {
	oldest := slices.MinFunc(t.objects, func(a, b *Object) int { return cmp.Compare(a.lastSeen, b.lastSeen) })
	if oldest.inSight() {
		return false
	}
	t.remove(oldest, nil)
	return true
}
