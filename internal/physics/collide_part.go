package physics

import (
	"cmp"

	"github.com/derethkit/derethkit/formats/space"
)

// localBody is the body's spheres in the local space of one BSP.
type localBody struct {
	*part
	block   space.Landblock
	spheres [2]sphere
	count   int
}

// collidePart tests the trial against a BSP: a room's walls, a building's shell or a part of an object.
func (s *sweep) collidePart(p *part, block space.Landblock, shell bool) result {
	local := localBody{part: p, block: block, count: s.collider.count}
	for i := range local.count {
		local.spheres[i].centre, local.spheres[i].radius = p.toLocal(s.centre(&s.trial, i, block)), s.spheres[i].radius/p.scale
	}
	switch s.query {
	case queryFit, queryCamera:
		// A shell is solid right through, so only its faces count for a body that is in one of its rooms.
		return blockedIf(local.overlaps(s.query == queryCamera || shell && s.near.indoors))
	case queryPushOut:
		return s.pushOut(&local)
	case queryFooting:
		foot, up := &local.spheres[0], p.up()
		return blockedIf(p.tree.forEachTouching(foot, func(floor *polygon) bool {
			return dot(floor.Normal, up) > s.probe.minNormalZ && floor.supports(foot, up)
		}))
	case queryStepDown:
		return s.restOnPart(&local, scaled(p.up(), -s.probe.reach()/p.scale))
	}
	motion := local.spheres[0].centre.Sub(p.toLocal(s.centre(&s.current, 0, block)))
	switch {
	case s.landing.begun:
		return s.restOnPart(&local, motion)
	case s.groundState == Airborne:
		return s.flyIntoPart(&local, motion)
	}
	return s.walkIntoPart(&local, motion)
}

func (local *localBody) overlaps(facesOnly bool) bool {
	for i := range local.count {
		if !facesOnly && local.tree.inSolidLeaf(&local.spheres[i]) || local.tree.touches(&local.spheres[i]) {
			return true
		}
	}
	return false
}

// walkIntoPart has the foot try to step up onto what it meets, and the head slide along it.
func (s *sweep) walkIntoPart(local *localBody, motion vec) result {
	atFoot, headOn := local.tree.findHit(&local.spheres[0], motion)
	if headOn {
		return s.climbOrSlide(local.rotate(atFoot.Normal))
	}
	if local.count == 1 {
		return noCollision
	}
	atHead, headOn := local.tree.findHit(&local.spheres[1], motion)
	if headOn {
		return s.slide(local.rotate(atHead.Normal))
	}
	if grazed := cmp.Or(atHead, atFoot); grazed != nil {
		s.graze = graze{found: true, byFoot: atHead == nil, normal: scaled(local.rotate(grazed.Normal), -1)}
	}
	return noCollision
}

// flyIntoPart has the foot try to land on what it meets. The head only bumps.
func (s *sweep) flyIntoPart(local *localBody, motion vec) result {
	if atFoot, _ := local.tree.findHit(&local.spheres[0], motion); atFoot != nil {
		return s.beginLanding(local.rotate(atFoot.Normal))
	}
	if local.count > 1 {
		if atHead, _ := local.tree.findHit(&local.spheres[1], motion); atHead != nil {
			s.recordHit(local.rotate(atHead.Normal))
			return blocked
		}
	}
	return noCollision
}

// restOnPart backs the foot up along its motion until it rests on the plane of each floor that it overlaps.
func (s *sweep) restOnPart(local *localBody, motion vec) result {
	foot, up := local.spheres[0], local.up()
	var floor *polygon
	local.tree.forEachTouching(&foot, func(p *polygon) bool {
		approach := dot(motion, p.Normal)
		if dot(p.Normal, up) <= s.probe.minNormalZ || approach >= -epsilon && approach <= epsilon {
			return false
		}
		sunk := p.distance(&foot.centre) - foot.radius
		if approach > 0 {
			sunk = -foot.radius - p.distance(&foot.centre)
		}
		if fraction := sunk / approach; s.probe.consume(fraction, polygonOvershoot) {
			floor, foot.centre = p, foot.centre.Sub(scaled(motion, fraction))
		}
		return false
	})
	if floor == nil {
		return noCollision
	}
	s.shift(scaled(local.rotate(foot.centre.Sub(local.spheres[0].centre)), local.scale))
	onFloor := local.toBlock(scaled(floor.Normal, -floor.D)).Add(s.offsetOf(local.block))
	s.setContact(planeThrough(onFloor, local.rotate(floor.Normal)), false)
	s.ledge = ledge{floor, local.part, local.block, foot}
	return adjusted
}

// maxPushes bounds the pushing to and fro in a gap that is too narrow.
const maxPushes = 20

// pushOut moves the body straight out from each face that it overlaps from the front.
func (s *sweep) pushOut(local *localBody) result {
	var total vec
	for range maxPushes {
		var push vec
		for i := 0; i < local.count && push == (vec{}); i++ {
			body := sphere{local.spheres[i].centre.Add(total), local.spheres[i].radius}
			local.tree.forEachTouching(&body, func(p *polygon) bool {
				height := p.distance(&body.centre)
				if height > 0 {
					push = scaled(p.Normal, body.radius-height)
				}
				return height > 0
			})
		}
		switch {
		case push != vec{}:
			total = total.Add(push)
		case total == vec{}:
			return noCollision
		default:
			s.shift(scaled(local.rotate(total), local.scale))
			return adjusted
		}
	}
	return blocked
}
