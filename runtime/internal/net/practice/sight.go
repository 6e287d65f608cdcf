package practice

import "time"

// forgetTime is how long ACE keeps a client informed of what it can no longer see. It then forgets without a word.
const forgetTime = 25 * time.Second

// sight is what a player's client has been told of.
type sight struct {
	known      map[*object]time.Duration // when each was last in sight
	blindUntil time.Duration             // the objects at the end of a teleport come late
}

// look creates what is in the player's landblock or a neighbour, unless it is known.
func (p *player) look() {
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
		case now >= p.blindUntil:
			p.known[o] = now
			p.show(o)
		}
	}
}

func (p *player) show(o *object) {
	p.send(&o.ObjectCreate)
	if o.held != nil {
		p.send(&o.held.ObjectCreate)
	}
}
