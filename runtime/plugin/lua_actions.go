package plugin

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/lua/sandbox"
)

func (s *script) actions() functions {
	a := s.api
	return functions{
		"move": func(l *lua.LState) int {
			keys := optionsAt(l, 1, "forward", "right", "turn", "walk")
			axis := func(name string) int { return cmp.Compare(keys.number(name, 0), 0) }
			return s.done(l, a.Move(client.Controls{Forward: axis("forward"), Right: axis("right"), Turn: axis("turn"), Walk: keys.flag("walk")}))
		},
		"turn_to": func(l *lua.LState) int {
			errand, err := a.TurnTo(sandbox.CheckNumber(l, 1))
			return s.await(l, errand, err)
		},
		"walk_to": func(l *lua.LState) int {
			to, o := s.placeAt(l, 1), optionsAt(l, 2, "within", "timeout", "walk")
			errand, err := a.WalkTo(to, client.WalkOptions{
				Within: float32(o.number("within", 0)), Timeout: seconds(l, 2, o.number("timeout", 0)), Walk: o.flag("walk"),
			})
			return s.await(l, errand, err)
		},
		"jump":       func(l *lua.LState) int { return s.done(l, a.Jump(sandbox.OptNumber(l, 1, 0.5))) },
		"use":        func(l *lua.LState) int { return s.answer(l, a.Use(objectAt(l, 1)), lua.LTrue) },
		"set_combat": func(l *lua.LState) int { return s.answer(l, a.SetCombat(l.CheckBool(1)), lua.LTrue) },
		"attack": func(l *lua.LState) int {
			id, o := objectAt(l, 1), optionsAt(l, 2, "height", "power")
			height, known := map[string]wire.AttackHeight{"high": wire.AttackHigh, "medium": wire.AttackMedium, "low": wire.AttackLow}[o.text("height", "medium")]
			power := o.number("power", 0.5)
			if !known || !(power >= 0 && power <= 1) {
				l.ArgError(2, `give a height of "high", "medium" or "low", and a power from 0 to 1`)
			}
			return s.answer(l, a.Attack(id, height, float32(power)), lua.LTrue)
		},
		"say": func(l *lua.LState) int { return s.answer(l, a.Say(sandbox.CheckString(l, 1)), lua.LTrue) },
		"tell": func(l *lua.LState) int {
			return s.answer(l, a.Say(fmt.Sprintf("/tell %s, %s", sandbox.CheckString(l, 1), sandbox.CheckString(l, 2))), lua.LTrue)
		},
		"print": func(l *lua.LState) int {
			var line strings.Builder
			for i := 1; i <= l.GetTop() && line.Len() < maxChatLength; i++ {
				line.WriteString(plain(sandbox.Text(sandbox.ToString(l, l.Get(i))), maxChatLength) + " ")
			}
			a.Print(line.String())
			return 0
		},
	}
}

// answer returns results, or nil and a message.
func (s *script) answer(l *lua.LState, err error, results ...lua.LValue) int {
	if err != nil {
		return sandbox.Return(l, lua.LNil, s.vm.String(err.Error()))
	}
	return sandbox.Return(l, results...)
}

// done answers for an order to move. One that the client's state refuses is no mistake of the script's.
func (s *script) done(l *lua.LState, err error) int {
	if !errors.Is(err, client.ErrNotNow) && !errors.Is(err, client.ErrClosed) {
		raiseIf(l, err)
	}
	return s.answer(l, err, lua.LTrue)
}

// await waits for an errand's end. A refusal waits a tick too, so that a loop of walks outlasts a lost connection.
func (s *script) await(l *lua.LState, errand *client.Errand, refusal error) int {
	if refusal != nil {
		results := s.done(l, refusal)
		s.sleep(0)
		return results
	}
	s.waitUntil(errand.Done)
	return sandbox.Return(l, lua.LString(errand.Outcome()))
}
