package view

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
)

// TraceSystems lists what Options.Trace can name.
func TraceSystems() []string { return game.TraceSystems() }

func newTracer(o Options) (game.Tracer, error) {
	var systems []string
	for _, name := range o.Trace {
		system := strings.ToLower(strings.TrimSpace(name))
		if !slices.Contains(TraceSystems(), system) {
			return game.Tracer{}, fmt.Errorf("%q cannot be traced; choose from %s", name, strings.Join(TraceSystems(), ", "))
		}
		systems = append(systems, system)
	}
	return game.Tracer{Systems: systems, Line: func(state any) {
		line := fields.AppendJSON(nil, state)
		if !o.JSON {
			line = traceText(line[:0], reflect.ValueOf(state))
		}
		_, _ = o.out().Write(append(line, '\n')) // a log that nobody reads is no reason to stop the game
	}}, nil
}

// traceText writes the system's name and then each field as name=value.
func traceText(line []byte, state reflect.Value) []byte {
	for field, value := range state.Fields() {
		if len(line) == 0 {
			line = fmt.Appendf(line, "%-7s", value)
		} else {
			line = fields.AppendJSON(fmt.Appendf(line, " %s=", strings.ToLower(field.Name)), value.Interface())
		}
	}
	return line
}
