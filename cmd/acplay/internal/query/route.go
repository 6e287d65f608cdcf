package query

import (
	"cmp"
	"context"
	"errors"

	"github.com/derethkit/derethkit/runtime/client"
)

type routeAnswer struct {
	Name      string     `json:"name"`
	Reachable bool       `json:"reachable"`
	Length    float32    `json:"length"`
	Waypoints []waypoint `json:"waypoints"`
	Reason    string     `json:"reason,omitempty"` // why there is no way
}

type waypoint struct {
	point
	Jump *jump `json:"jump,omitempty"` // by which it is reached
}

type jump struct {
	Height float32 `json:"height"`
	Speed  float32 `json:"speed"`
	Skill  int     `json:"skill"`
}

func answerRoute(w *client.World, line []byte) (any, error) {
	var q struct {
		Name      string
		From, To  point
		JumpSkill *whole `json:"jump_skill"`
	}
	check := func() error { return cmp.Or(q.From.check("from"), q.To.check("to")) }
	const shape = `{"from": {"cell": "0xA9B40025", "pos": [99, 99, 48]}, "to": {"cell": "0xA9B40022", "pos": [97, 30, 48]}, "jump_skill": 100}`
	if err := parse(line, &q, check, shape); err != nil {
		return nil, err
	}
	var options client.RouteOptions
	if q.JumpSkill != nil {
		options.JumpSkill = new(int(*q.JumpSkill))
	}
	route, err := w.FindRoute(context.Background(), q.From.position(), q.To.position(), options)
	answer := routeAnswer{Name: q.Name, Reachable: err == nil, Length: route.Length, Waypoints: []waypoint{}}
	if errors.Is(err, client.ErrNoWay) {
		answer.Reason = err.Error()
		return answer, nil
	}
	for _, to := range route.Waypoints {
		next := waypoint{point: point{&to.Position.Cell, to.Position.Origin[:]}}
		if to.JumpHeight > 0 {
			next.Jump = &jump{to.JumpHeight, to.JumpSpeed, to.JumpSkill}
		}
		answer.Waypoints = append(answer.Waypoints, next)
	}
	return answer, err
}
