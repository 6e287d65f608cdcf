package practice

import "time"

// forgetTime is how long ACE keeps a client informed of what it can no longer see. It then forgets without a word.
const forgetTime = 25 * time.Second

// visibility is what a player's client has been told of.
type visibility struct {
	known           map[*object]time.Duration // when each was last in sight
	createsResumeAt time.Duration             // the objects at the end of a teleport come late
}

// updateVisibility creates what is in the player's landblock or a neighbour, unless it is known.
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
	if o.held != nil {
		p.send(&o.held.ObjectCreate)
	}
}
