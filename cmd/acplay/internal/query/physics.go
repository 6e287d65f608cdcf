package query

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/client"
)

// maxTicks bounds the answer to one walk, at over an hour of play.
const maxTicks = 200_000

// point is a position without a heading.
type point struct {
	Cell *space.CellID `json:"cell"`
	Pos  vector        `json:"pos"`
}

func pointOf(b client.Body) point {
	at := b.Position()
	return point{&at.Cell, at.Origin[:]}
}

func (p point) check(key string) error {
	return cmp.Or(need(key+".cell", p.Cell != nil), p.Pos.need(key+".pos", 3))
}

func (p point) position() space.Position {
	return space.Position{Cell: *p.Cell, Frame: space.Frame{Origin: mgl32.Vec3(p.Pos), Orientation: mgl32.QuatIdent()}}
}

type sweepAnswer struct {
	Name          string      `json:"name"`
	End           point       `json:"end"`
	EndGrounded   bool        `json:"end_grounded"`
	ContactNormal *mgl32.Vec3 `json:"contact_normal"`
	Collided      bool        `json:"collided"`
}

func answerSweep(w *client.World, line []byte) (any, error) {
	var q struct {
		Name     string
		Start    point
		Grounded *bool
		Offset   vector
	}
	check := func() error {
		return cmp.Or(q.Start.check("start"), need("grounded", q.Grounded != nil), q.Offset.need("offset", 3))
	}
	if err := parse(line, &q, check, `{"start": {"cell": "0xA9B40025", "pos": [99, 99, 48]}, "grounded": true, "offset": [0, 2, 0]}`); err != nil {
		return nil, err
	}
	put := w.Suspend
	if *q.Grounded {
		put = w.Place
	}
	b, err := put(q.Start.position())
	if err != nil {
		return nil, err
	}
	b, collided, err := w.Sweep(b, mgl32.Vec3(q.Offset))
	answer := sweepAnswer{Name: q.Name, End: pointOf(b), EndGrounded: b.Grounded(), Collided: collided}
	if normal, touching := b.Contact(); touching {
		answer.ContactNormal = &normal
	}
	return answer, err
}

type walkQuery struct {
	Name   string
	Start  point
	Dt     *float32
	Inputs []struct {
		Ticks      *whole
		Move, Jump vector
	}
}

func (q *walkQuery) check() error {
	for i, in := range q.Inputs {
		key := fmt.Sprintf("inputs[%d].", i)
		switch {
		case in.Ticks == nil:
			return need(key+"ticks", false)
		case *in.Ticks < 0:
			return fmt.Errorf("%q must be 0 or more", key+"ticks")
		case in.Move != nil && len(in.Move) != 2:
			return in.Move.need(key+"move", 2)
		case in.Jump != nil && len(in.Jump) != 3:
			return in.Jump.need(key+"jump", 3)
		}
	}
	return cmp.Or(q.Start.check("start"), need("dt", q.Dt != nil), need("inputs", q.Inputs != nil))
}

type walkAnswer struct {
	Name  string     `json:"name"`
	Track []walkTick `json:"track"`
}

type walkTick struct {
	point
	Grounded bool       `json:"grounded"`
	Vel      mgl32.Vec3 `json:"vel"`
}

func answerWalk(w *client.World, line []byte) (any, error) {
	var q walkQuery
	const shape = `{"start": {"cell": "0xA9B40025", "pos": [99, 99, 48]}, "dt": 0.05, "inputs": [{"ticks": 20, "move": [0, 3], "jump": [0, 3, 5]}]}`
	if err := parse(line, &q, q.check, shape); err != nil {
		return nil, err
	}
	b, err := w.Place(q.Start.position())
	if err != nil {
		return nil, err
	}
	track := []walkTick{}
	for _, in := range q.Inputs {
		if int(*in.Ticks) > maxTicks-len(track) {
			return nil, fmt.Errorf("a walk may have at most %d ticks; cut it into several", maxTicks)
		}
		var move client.Move
		copy(move.Walk[:], in.Move)
		copy(move.Jump[:], in.Jump)
		for range *in.Ticks {
			if b, err = w.Step(b, move, *q.Dt); err != nil {
				return nil, err
			}
			track, move.Jump = append(track, walkTick{pointOf(b), b.Grounded(), b.Velocity()}), mgl32.Vec3{}
		}
	}
	return walkAnswer{q.Name, track}, nil
}
