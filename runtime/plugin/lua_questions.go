package plugin

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
	lua "github.com/yuin/gopher-lua"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/lua/sandbox"
)

// What a question to the world costs. It may have to read landblocks.
const worldSteps, sweepStepsPerMetre = 2000, 500

func (s *script) questions() functions {
	a := s.api
	return functions{
		"state":     func(l *lua.LState) int { return sandbox.Return(l, lua.LString(a.State())) },
		"time":      func(l *lua.LState) int { return sandbox.Return(l, lua.LNumber(a.Time().Seconds())) },
		"unix_time": func(l *lua.LState) int { return sandbox.Return(l, lua.LNumber(time.Now().Unix())) },
		"player":    func(l *lua.LState) int { return sandbox.Return(l, s.player(a.Player())) },
		"objects": func(l *lua.LState) int {
			var list []lua.LValue
			for _, o := range a.Objects() {
				s.vm.Spend(callSteps)
				list = append(list, s.vm.Record(s.objectFields(o)...))
			}
			return sandbox.Return(l, s.vm.List(list))
		},
		"object": func(l *lua.LState) int {
			if o, found := a.Object(objectAt(l, 1)); found {
				return sandbox.Return(l, s.vm.Record(s.objectFields(o)...))
			}
			return sandbox.Return(l, lua.LNil)
		},
		"place": func(l *lua.LState) int {
			at, err := s.place(l, l.CheckAny(1))
			return s.answer(l, err, s.position(at))
		},
		"loc": func(l *lua.LState) int { return sandbox.Return(l, s.vm.String(s.placeAt(l, 1).String())) },
		"distance": func(l *lua.LState) int {
			from, to := s.placeAt(l, 1), a.Player().Position
			if l.GetTop() > 1 {
				to = s.placeAt(l, 2)
			}
			return sandbox.Return(l, lua.LNumber(client.Distance(from, to)))
		},
		"height": func(l *lua.LState) int {
			ground, err := s.ground(s.placeAt(l, 1))
			return s.answer(l, err, decimal(ground.Z), lua.LBool(ground.OnRoad))
		},
		"locate": func(l *lua.LState) int {
			s.vm.Spend(worldSteps)
			found, err := a.World().Locate(s.placeAt(l, 1))
			return s.answer(l, err, s.position(found))
		},
		"sweep": s.sweep,
	}
}

func (s *script) ground(at space.Position) (client.Ground, error) {
	s.vm.Spend(worldSteps / 10)
	return s.api.World().Ground(at.Cell.Landblock(), at.Origin[0], at.Origin[1])
}

func (s *script) sweep(l *lua.LState) int {
	from, by := s.placeAt(l, 1), mgl32.Vec3{float32(sandbox.CheckNumber(l, 2)), float32(sandbox.CheckNumber(l, 3)), float32(sandbox.OptNumber(l, 4, 0))}
	if !(by.Len() <= space.BlockSize) {
		l.RaiseError("a sweep goes at most %d m, not %v", space.BlockSize, by.Len())
	}
	s.vm.Spend(worldSteps + int(by.Len())*sweepStepsPerMetre)
	body, err := s.api.World().Place(from)
	if err != nil {
		return s.answer(l, err)
	}
	body, collided, err := s.api.World().Sweep(body, by)
	return s.answer(l, err, s.position(body.Position()), lua.LBool(collided))
}
