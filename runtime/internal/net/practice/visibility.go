package practice

import "time"

// forgetTime is how long ACE keeps sending updates for an object that is out of sight. It then stops, and sends no
// delete.
const forgetTime = 25 * time.Second

// visibility is the objects that have been sent to a player's client.
type visibility struct {
	known           map[*object]time.Duration // when each was last in sight
	createsResumeAt time.Duration             // after a teleport, ACE sends the new objects late
}

// updateVisibility sends the new objects in the player's landblock and its neighbours, and forgets those long out of
// sight.
func (p *player) updateVisibility() {
	now := p.server.now
	for _, o := range p.server.objects {
		seenAt, known := p.known[o]
		switch {
		case o == p.object:
		case blocksApart(p.at(), o.at()) > 1:
			if known && now-seenAt >= forgetTime {
				delete(p.known, o)
			}
		case known:
			p.known[o] = now
		case now >= p.createsResumeAt:
			p.known[o] = now
			p.sendCreate(o)
		}
	}
}

func (p *player) sendCreate(o *object) {
	p.send(&o.ObjectCreate)
	for _, held := range o.held {
		p.send(&held.ObjectCreate)
	}
}
