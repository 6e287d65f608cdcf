package plugin

import (
	"errors"
	"reflect"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/lua/sandbox"
)

// registry is shared by all scripts, which only read it.
var registry = sync.OnceValue(client.Registry)

// registryFuncs returns a function for each of the client's actions and queries.
func (s *script) registryFuncs() functions {
	all := functions{}
	entries := registry()
	for i := range entries {
		entry := &entries[i]
		switch entry.Kind {
		case client.ActionEntry:
			all[entry.Name] = func(l *lua.LState) int { return s.act(l, entry) }
		case client.QueryEntry:
			all[entry.Name] = func(l *lua.LState) int { return s.ask(l, entry) }
		default:
		}
	}
	all["print"], all["place"] = s.print, s.place
	return all
}

var eventNames = sync.OnceValue(func() (names []string) {
	for _, entry := range registry() {
		if entry.Kind == client.EventEntry {
			names = append(names, entry.Name)
		}
	}
	return names
})

func (s *script) act(l *lua.LState, entry *client.Entry) int {
	arguments, options := s.arguments(l, entry, "wait")
	waits := options.flag("wait", entry.Return != client.ReturnAtOnce)
	r, err := s.api.Do(arguments.(client.Action))
	switch {
	case errors.Is(err, client.ErrInvalid):
		return raiseIf(l, err)
	case err != nil && waits:
		s.sleep(0) // so that a loop of actions outlasts a lost connection
		return sandbox.Return(l, lua.LNil, s.vm.String(err.Error()), lua.LString(client.Refused))
	case err != nil:
		return s.refusal(l, err)
	case !waits:
		return sandbox.Return(l, lua.LTrue)
	}
	s.waitUntil(r.Done, r.Cancel)
	switch {
	case entry.Return == client.ReturnOutcome:
		return sandbox.Return(l, lua.LString(r.Outcome()))
	case r.OK():
		return sandbox.Return(l, lua.LTrue)
	}
	return sandbox.Return(l, lua.LNil, s.vm.String(r.Err().Error()), lua.LString(r.Outcome()))
}

func (s *script) ask(l *lua.LState, entry *client.Entry) int {
	arguments, _ := s.arguments(l, entry)
	if entry.Cost != nil {
		s.vm.Spend(entry.Cost(arguments))
	}
	answer, err := s.answer(entry, arguments)
	switch {
	case errors.Is(err, client.ErrInvalid):
		return raiseIf(l, err)
	case err != nil:
		return s.refusal(l, err)
	}
	return sandbox.Return(l, s.results(reflect.ValueOf(answer))...)
}

// answer has only the calling function wait for a slow query. In on_stop, which cannot wait, the game waits instead.
func (s *script) answer(entry *client.Entry, arguments any) (any, error) {
	if entry.Begin == nil || s.stopping {
		return entry.Ask(s.api.client, arguments)
	}
	r := entry.Begin(s.api.client, arguments)
	s.queries[r] = true
	defer delete(s.queries, r)
	s.waitUntil(r.Done, r.Cancel)
	return r.Answer(), r.Err()
}

// refusal returns nil and a message.
func (s *script) refusal(l *lua.LState, err error) int {
	return sandbox.Return(l, lua.LNil, s.vm.String(err.Error()))
}

// print takes any values, as Lua's own does.
func (s *script) print(l *lua.LState) int {
	var line strings.Builder
	for i := 1; i <= l.GetTop() && line.Len() < maxChatLength; i++ {
		line.WriteString(plain(sandbox.Text(sandbox.ToString(l, l.Get(i))), maxChatLength) + " ")
	}
	s.api.Print(line.String())
	return 0
}

// place raises no error for a bad argument, since it is how a script checks a player's text.
func (s *script) place(l *lua.LState) int {
	at, err := s.decoder().Position(s.fromLua(l.CheckAny(1)))
	if err != nil {
		return s.refusal(l, err)
	}
	return sandbox.Return(l, s.position(at))
}
