package plugin

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/lua/sandbox"
)

func field(name string, value lua.LValue) sandbox.Field {
	return sandbox.Field{Name: name, Value: value}
}

func eventNames() (names []string) {
	for _, e := range []client.Event{
		client.StateChanged{}, client.ObjectAppeared{}, client.ObjectMoved{}, client.ObjectChanged{}, client.ObjectLeft{}, client.Chat{},
		client.Vitals{}, client.Teleported{}, client.LandblockLoaded{}, client.LandblockUnloaded{}, client.WalkEnded{}, client.Tick{},
	} {
		names = append(names, e.EventName())
	}
	return names
}

func (s *script) event(e client.Event) lua.LValue {
	return s.vm.Record(append(s.eventFields(e), field("event", lua.LString(e.EventName())))...)
}

func (s *script) eventFields(event client.Event) []sandbox.Field {
	switch e := event.(type) {
	case client.StateChanged:
		fields := []sandbox.Field{field("state", lua.LString(e.State))}
		if e.Err != nil {
			fields = append(fields, field("error", s.vm.String(e.Err.Error())))
		}
		return fields
	case client.ObjectAppeared:
		return s.objectFields(e.Object)
	case client.ObjectMoved:
		return s.objectFields(e.Object)
	case client.ObjectChanged:
		return s.objectFields(e.Object)
	case client.ObjectLeft:
		return s.objectFields(e.Object)
	case client.Chat:
		return []sandbox.Field{
			field("kind", lua.LString(e.Kind)), field("sender", id(e.Sender)),
			field("from", s.vm.String(e.From)), field("said", s.vm.String(e.Said)), field("line", s.vm.String(e.Line)),
		}
	case client.Vitals:
		return s.vitalsFields(e)
	case client.Teleported:
		return []sandbox.Field{field("position", s.position(e.Position))}
	case client.LandblockLoaded:
		return []sandbox.Field{field("landblock", lua.LString(e.Landblock.String()))}
	case client.LandblockUnloaded:
		return []sandbox.Field{field("landblock", lua.LString(e.Landblock.String()))}
	case client.WalkEnded:
		return []sandbox.Field{field("to", s.position(e.To)), field("outcome", lua.LString(e.Outcome))}
	}
	return nil
}

// id is text, as cells and landblocks are, since that prints well.
func id(of wire.ObjectID) lua.LValue {
	if of == 0 {
		return lua.LNil
	}
	return lua.LString(of.String())
}

// decimal is the shortest number that gives the same float32 back, so that 0.1 is not shown as 0.10000000149.
func decimal(value float32) lua.LValue {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(float64(value), 'g', -1, 32), 64)
	return lua.LNumber(short)
}

func (s *script) position(p space.Position) lua.LValue {
	return s.vm.Record(
		field("cell", lua.LString(p.Cell.String())), field("x", decimal(p.Origin[0])), field("y", decimal(p.Origin[1])),
		field("z", decimal(p.Origin[2])), field("heading", decimal(float32(p.Heading()))),
	)
}

func (s *script) objectFields(o client.Object) []sandbox.Field {
	return []sandbox.Field{
		field("id", id(o.ID)), field("name", s.vm.String(o.Name)), field("kind", lua.LString(o.Kind)), field("class", lua.LNumber(o.Class)),
		field("position", s.position(o.Position)),
		field("attackable", lua.LBool(o.Attackable)), field("dead", lua.LBool(o.Dead)), field("open", lua.LBool(o.Open)),
	}
}

func (s *script) vitalsFields(v client.Vitals) []sandbox.Field {
	level := func(of client.Level) lua.LValue {
		return s.vm.Record(field("current", lua.LNumber(of.Current)), field("max", lua.LNumber(of.Max)))
	}
	return []sandbox.Field{field("health", level(v.Health)), field("stamina", level(v.Stamina)), field("mana", level(v.Mana))}
}

func (s *script) player(p client.Player) lua.LValue {
	return s.vm.Record(
		field("id", id(p.ID)), field("name", s.vm.String(p.Name)), field("position", s.position(p.Position)),
		field("vitals", s.vm.Record(s.vitalsFields(p.Vitals)...)),
		field("grounded", lua.LBool(p.Grounded)), field("ready", lua.LBool(p.Ready)), field("attacking", lua.LBool(p.Attacking)),
	)
}
