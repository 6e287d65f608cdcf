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

// statSync is the timers and stamps for sending a player's vitals and properties. Stamps start at 0.
type statSync struct {
	heartbeatAt, ageAt               time.Duration
	vitalStamps                      [vitalCount]wire.ByteStamp
	ageStamp, modeStamp, deathsStamp wire.ByteStamp
}

func nextHeader(stamp *wire.ByteStamp) wire.QualityHeader {
	*stamp++
	return wire.QualityHeader{Stamp: *stamp - 1}
}

func (p *player) updateStats() {
	now := p.server.now
	p.character.age += Tick
	if now >= p.ageAt {
		p.sendAge()
	}
	if now < p.heartbeatAt {
		return
	}
	p.heartbeatAt = now + heartbeat
	p.expireEnchantments()
	if !p.alive() {
		return
	}
	for i, v := range p.character.vitals {
		if v.current != v.max {
			p.changeVital(i, 1+v.max/20)
		}
	}
	if o := p.watched; o != nil && !o.deleted && o.health().current > 0 {
		p.sendHealth(o)
	}
}

func (p *player) sendAge() {
	p.ageAt = p.server.now + ageInterval
	p.send(&wire.UpdateInt{QualityHeader: nextHeader(&p.ageStamp), Property: wire.IntAge, Value: int32(p.character.age / time.Second)})
}

func (p *player) changeVital(index, by int) { p.send(p.adjustVital(index, by)) }

func (p *player) adjustVital(index, by int) wire.Message {
	v := &p.character.vitals[index]
	v.current = min(max(0, v.current+by), v.max)
	p.tellFellows()
	return &wire.UpdateVitalLevel{QualityHeader: nextHeader(&p.vitalStamps[index]), Vital: wire.VitalHealth + wire.VitalID(2*index), Value: uint32(v.current)}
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
	p.send(&wire.UpdateHealth{Object: o.Object, Health: float32(v.current) / float32(v.max)})
}

// reportHealth sends the object's health to the players who watch it.
func (o *object) reportHealth() {
	for _, p := range o.server.players {
		if p.watched == o {
			p.sendHealth(o)
		}
	}
}

func (o *object) health() vital {
	if o.monster != nil {
		return o.monster.health
	}
	for _, p := range o.server.players {
		if p.object == o {
			return p.character.vitals[health]
		}
	}
	return vital{1, 1}
}
