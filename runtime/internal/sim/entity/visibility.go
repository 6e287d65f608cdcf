package entity

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// ACE never deletes an object that is merely far away. It expects a client to forget one after forgetTime out of sight,
// but itself forgets only when the player next enters a cell. An object that comes back before then is not created
// again. So an object first expires, which the table's users see as leaving, and is removed only when ACE forgets it.
const (
	forgetTime = 25
	// forgetMargin allows for ACE's timer starting later than ours. Forgetting early would lose the object for good.
	forgetMargin = 1
	// maxNesting is longer than any real chain of packs and holders, and ends the search in a cycle.
	maxNesting = 8
)

// owner returns the outermost container or holder of the object, or the object itself.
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

// inSight reports whether the player may see the object, by either the simulated or the server's positions.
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
	// The player's simulated position does not restore an expired object: ACE forgets it on hearing of that move.
	return sees(t.player.reported.Cell) || !o.expired && sees(t.at.Cell)
}

func (t *Table) updateVisibility() {
	for _, o := range t.objects {
		switch {
		case t.Coarse && o.IsBehind() && !o.expired:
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

// removeExpired is called when the server sees the player enter a cell, which is when ACE forgets objects.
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
