package practice

import (
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

// ACE's intervals.
const (
	heartbeat   = 5 * time.Second
	ageInterval = 7 * time.Second
)

// upkeep is the player's numbers that change with time, and their stamps, which start at 0.
type upkeep struct {
	beatAt, ageAt                    time.Duration
	vitalStamps                      [vitalCount]wire.ByteStamp
	ageStamp, modeStamp, deathsStamp wire.ByteStamp
}

func next(stamp *wire.ByteStamp) wire.QualityHeader {
	*stamp++
	return wire.QualityHeader{Stamp: *stamp - 1}
}

func (p *player) keepUp() {
	now := p.server.now
	p.sheet.age += Tick
	if now >= p.ageAt {
		p.sendAge()
	}
	if now < p.beatAt {
		return
	}
	p.beatAt = now + heartbeat
	if !p.alive() {
		return
	}
	for i, v := range p.sheet.vitals {
		if v.now < v.most {
			p.change(i, 1+v.most/20)
		}
	}
	if o := p.watched; o != nil && !o.gone && o.health().now > 0 {
		p.sendHealth(o)
	}
}

func (p *player) sendAge() {
	p.ageAt = p.server.now + ageInterval
	p.send(&wire.UpdateInt{QualityHeader: next(&p.ageStamp), Property: wire.IntAge, Value: int32(p.sheet.age / time.Second)})
}

func (p *player) change(index, by int) { p.send(p.adjust(index, by)) }

func (p *player) adjust(index, by int) wire.Message {
	v := &p.sheet.vitals[index]
	v.now = min(max(0, v.now+by), v.most)
	return &wire.UpdateVitalLevel{QualityHeader: next(&p.vitalStamps[index]), Vital: wire.VitalHealth + wire.VitalID(2*index), Value: uint32(v.now)}
}

// watch reports the health of a creature or a player: now, at each wound and at each heartbeat.
func (p *player) watch(o *object) {
	p.watched = nil
	if o != nil && o.Weenie.Type == wire.ItemCreature {
		p.watched = o
		p.sendHealth(o)
	}
}

func (p *player) sendHealth(o *object) {
	v := o.health()
	p.send(&wire.UpdateHealth{Object: o.Object, Health: float32(v.now) / float32(v.most)})
}

// reportHealth tells those who watch the object.
func (o *object) reportHealth() {
	for _, p := range o.server.players {
		if p.watched == o {
			p.sendHealth(o)
		}
	}
}

func (o *object) health() vital {
	if o.beast != nil {
		return o.beast.health
	}
	for _, p := range o.server.players {
		if p.object == o {
			return p.sheet.vitals[health]
		}
	}
	return vital{1, 1}
}
