package reference

import (
	_ "embed"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/runtime/client"
)

// hostAnnotations describes the functions that are the plugin host's own, and not in the registry.
//
//go:embed host.lua
var hostAnnotations string

// Annotations returns the whole Lua API in the comments that the Lua language server and EmmyLua read.
func Annotations() string {
	a := &annotations{classes: map[string][]client.Field{}}
	a.WriteString(hostAnnotations)
	a.events()
	for _, e := range Entries() {
		if e.Kind != client.EventEntry && !strings.Contains(hostAnnotations, "\nfunction "+e.Name+"(") {
			a.function(e)
		}
	}
	for done := map[string]bool{}; len(done) < len(a.classes); { // one record can name another
		for _, name := range slices.Sorted(maps.Keys(a.classes)) {
			if !done[name] {
				done[name] = true
				a.line("\n---@class %s", name)
				a.fields(a.classes[name])
			}
		}
	}
	return a.String()
}

type annotations struct {
	strings.Builder
	classes map[string][]client.Field // the records that have been named
}

func (a *annotations) line(format string, values ...any) {
	a.WriteString(strings.TrimRight(fmt.Sprintf(format, values...), " ") + "\n")
}

func (a *annotations) fields(fields []client.Field) {
	for _, f := range fields {
		a.line("---@field %s %s %s", f.Name, a.resultType(f), noteOn(f))
	}
}

func noteOn(f client.Field) string {
	var notes []string
	if f.Type == "seconds" {
		notes = append(notes, "seconds")
	}
	if f.Help != "" {
		notes = append(notes, f.Help)
	}
	if f.Default != nil {
		notes = append(notes, fmt.Sprint("by default ", f.Default))
	}
	return strings.Join(notes, "; ")
}

// events gives on a signature for each event, by which an editor knows the fields of a handler's argument.
func (a *annotations) events() {
	var names []string
	for _, e := range Entries() {
		if e.Kind == client.EventEntry {
			names = append(names, e.Name)
			a.line("\n---%s\n---@class ac.event.%s\n---@field event %[2]q", e.Help, e.Name)
			a.fields(e.Fields())
		}
	}
	a.line("\n---Calls a function with each event of a name, beginning with those that describe the present.")
	a.line("---@param name %s\n---@param f function\n---@return ac.Cancel", union(names))
	for _, name := range names {
		a.line("---@overload fun(name: %q, f: fun(event: ac.event.%[1]s)): ac.Cancel", name)
	}
	a.line("function on(name, f) end")
}

func (a *annotations) function(e client.Entry) {
	a.line("\n---%s", e.Help)
	var parameters []string
	var options []client.Field
	for _, f := range e.Fields() {
		if f.Option {
			options = append(options, f)
			continue
		}
		parameters = append(parameters, f.Name)
		a.line("---@param %s %s %s", nameOf(f), argumentType(f), noteOn(f))
	}
	if e.Kind == client.ActionEntry {
		options = append(options, client.Field{Name: "wait", Type: "boolean", Optional: true, Default: e.Return != client.ReturnAtOnce})
	}
	if len(options) > 0 {
		parameters = append(parameters, "options")
		a.line("---@param options? ac.options.%s", e.Name)
	}
	a.results(e)
	a.line("function %s(%s) end", e.Name, strings.Join(parameters, ", "))
	if len(options) > 0 {
		a.line("\n---@class ac.options.%s", e.Name)
	}
	for _, f := range options {
		a.line("---@field %s %s %s", nameOf(f), argumentType(f), noteOn(f))
	}
}

func (a *annotations) results(e client.Entry) {
	switch answer := e.Answer(); {
	case e.Return == client.ReturnOutcome:
		a.line("---@return string? outcome\n---@return string? message")
	case answer == nil:
		a.line("---@return true? ok\n---@return string? message\n---@return string? outcome")
	case answer.Record == "" && len(answer.Fields) > 0: // Lua gets them apart
		for _, f := range answer.Fields {
			a.line("---@return %s %s", a.resultType(f), f.Name)
		}
	case reflect.TypeOf(e.Result).Kind() == reflect.Pointer:
		a.line("---@return %s?", a.resultType(*answer))
	default:
		a.line("---@return %s", a.resultType(*answer))
	}
}

func nameOf(argument client.Field) string {
	if argument.Optional {
		return argument.Name + "?"
	}
	return argument.Name
}

func union(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = strconv.Quote(word)
	}
	return strings.Join(quoted, "|")
}

var luaTypes = map[string]string{
	"boolean": "boolean", "integer": "integer", "number": "number", "seconds": "number", "text": "string",
	"id": "ac.Id", "position": "ac.Position",
}

func (a *annotations) resultType(f client.Field) string {
	switch {
	case f.Items != nil:
		return a.resultType(*f.Items) + "[]"
	case f.Record != "":
		a.classes["ac."+f.Record] = f.Fields
		return "ac." + f.Record
	case f.Type == "record":
		return tableType(f.Fields, a.resultType)
	}
	return luaTypes[f.Type]
}

// argumentType is wider than resultType, since a script may give an object for its id, or text for a place.
func argumentType(f client.Field) string {
	switch {
	case len(f.OneOf) > 0:
		return union(f.OneOf)
	case f.Items != nil:
		return argumentType(*f.Items) + "[]"
	case f.Type == "record":
		return tableType(f.Fields, argumentType)
	case f.Type == "id":
		return "ac.ObjectRef"
	case f.Type == "position":
		return "ac.Place"
	}
	return luaTypes[f.Type]
}

func tableType(fields []client.Field, typeOf func(client.Field) string) string {
	members := make([]string, len(fields))
	for i, f := range fields {
		members[i] = nameOf(f) + ": " + typeOf(f)
	}
	return "{" + strings.Join(members, ", ") + "}"
}
