package plugin

import (
	"encoding/json"
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/derethkit/derethkit/runtime/internal/lua/sandbox"
)

func (s *script) sendMessage(l *lua.LState) int {
	topic := sandbox.CheckString(l, 1)
	raiseIf(l, checkTopic(topic))
	e := encoder{script: s, l: l, noun: "a message", limit: maxMessageSize, tooLarge: errMessageTooLarge}
	text, err := json.Marshal(e.toJSON(l.Get(2), 0))
	raiseIf(l, err)
	err = s.api.SendMessage(topic, optionsAt(l, 3, "to").text("to", ""), json.RawMessage(text))
	switch {
	case errors.Is(err, errMessageTooLarge):
		s.vm.Abort(err)
	case err != nil:
		return s.refusal(l, err)
	}
	return sandbox.Return(l, lua.LTrue)
}

func (s *script) onMessage(l *lua.LState) int {
	topic := sandbox.CheckString(l, 1)
	f := s.vm.Hold(l.CheckFunction(2))
	cancel, err := s.api.OnMessage(topic, func(m Message) {
		s.call(sandbox.Call{Function: f, Argument: func() lua.LValue { return s.message(m) }})
	})
	if err != nil {
		s.vm.Release(f)
		return raiseIf(l, err)
	}
	return s.canceller(l, f, cancel)
}

func (s *script) message(m Message) lua.LValue {
	var value any
	s.vm.Spend(len(m.Value))
	_ = json.Unmarshal(m.Value, &value) // it has been read as JSON before; a number out of range becomes nil
	return s.vm.Record(
		field("topic", s.vm.String(m.Topic)), field("from", s.vm.String(m.From)), field("world", s.vm.String(m.World)),
		field("value", s.fromJSON(value)),
	)
}
