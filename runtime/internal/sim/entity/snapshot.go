package entity

import (
	"github.com/derethkit/derethkit/formats/wire"
)

// Sighting is what the passing of time has made of an object, which no message tells.
type Sighting struct {
	ID                  wire.ObjectID
	unseen              float32 // seconds
	expired, leftBehind bool
}

// Len returns how many objects the table holds.
func (t *Table) Len() int { return len(t.objects) }

// Snapshot lists every object, for a checkpoint of a replay.
func (t *Table) Snapshot() []Sighting {
	sightings := make([]Sighting, len(t.objects))
	for i, o := range t.objects {
		sightings[i] = Sighting{o.ID, float32(t.now - o.lastSeen), o.expired, o.leftBehind}
	}
	return sightings
}

// Restore takes a Snapshot back, once the messages have created its objects again.
func (t *Table) Restore(sightings []Sighting) {
	for _, s := range sightings {
		o := t.byID[s.ID]
		if o == nil {
			continue
		}
		if s.expired {
			t.callListener(t.Listener.Left, o)
			o.removeObstacle()
		}
		o.lastSeen, o.expired, o.leftBehind = t.now-float64(s.unseen), s.expired, s.leftBehind
	}
	t.notifyAll()
}

// SubjectOf returns the object that a message creates, changes or deletes, or 0.
func SubjectOf(message wire.Message) wire.ObjectID {
	switch m := message.(type) {
	case *wire.ObjectCreate:
		return m.Object
	case *wire.UpdateObject:
		return m.Object
	case *wire.ObjectDelete:
		return m.Object
	case *wire.InventoryRemoveObject:
		return m.Item
	}
	id, _ := subject(message)
	return id
}
