package console

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/schema"
)

// call is one line of JSON input.
type call struct {
	tag       json.RawMessage
	entry     client.Entry
	arguments map[string]any
}

// pendingQuery is a query that is being answered in the background.
type pendingQuery struct {
	call
	request *client.Request
}

// takeJSON reports false for a line that must wait. Every other line but an empty one gets one answer.
func (v *Console) takeJSON(line string) bool {
	if strings.TrimSpace(line) == "" {
		return true
	}
	c, err := v.parseCall(line)
	if err == nil && v.mustWait(c.entry) {
		return false
	}
	var arguments any
	if err == nil {
		arguments, err = v.decode(c)
	}
	switch {
	case err != nil:
		v.printFailure(c, client.Refused, err)
	case c.entry.Kind == client.ActionEntry:
		v.tags[v.client.Do(arguments.(client.Action))] = c.tag
	case c.entry.Begin != nil:
		v.queries = append(v.queries, pendingQuery{c, c.entry.Begin(v.client, arguments)})
	default:
		v.ask(c, arguments)
	}
	return true
}

// mustWait holds back a line until the character is in the world, unless the input manages the characters itself.
func (v *Console) mustWait(entry client.Entry) bool {
	if endsRun(entry) && len(v.queries) > 0 { // so that a piped query gets its answer
		return true
	}
	choosing := v.client.State() == client.Choosing
	switch entry.Value.(type) {
	case client.CreateCharacter, client.DeleteCharacter, client.RestoreCharacter:
		v.inputChooses = v.inputChooses || choosing
	default:
		if entry.AnyTime {
			return false
		}
	}
	isFree := v.inputChooses && choosing && len(v.tags) == 0
	return v.awaitsWorld() && !isFree
}

func endsRun(entry client.Entry) bool {
	switch entry.Value.(type) {
	case client.Quit, client.LogOff, client.Disconnect:
		return true
	}
	return false
}

func (v *Console) parseCall(line string) (c call, err error) {
	var tagged map[string]json.RawMessage
	if err := json.Unmarshal([]byte(line), &tagged); err != nil {
		return c, errors.New(`the line is not one JSON object; write each action on a line, such as {"do": "wave"}`)
	}
	c.tag = tagged["tag"]
	if err := json.Unmarshal([]byte(line), &c.arguments); err != nil {
		return c, errors.New("a number in the line is too large")
	}
	name, _ := c.arguments["do"].(string)
	entry, known := v.entries[entryKey{false, strings.ToLower(strings.TrimSpace(name))}]
	if !known {
		return c, fmt.Errorf(`there is no action or query %.40q; give one in "do", as 'acplay api' lists them`, name)
	}
	c.entry = entry
	return c, nil
}

func (v *Console) decode(c call) (any, error) {
	record, names := schema.Arguments(c.entry.Value), []string{"do", "tag"}
	fields := schema.FieldsOf(record.Type())
	for _, f := range fields {
		names = append(names, f.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(c.arguments)) {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("%s takes no %.40q; it takes %s", c.entry.Name, name, strings.Join(names[1:], ", "))
		}
	}
	decoder := schema.Decoder{Ground: func(at space.Position) (float32, bool) {
		ground, err := v.client.World().Ground(at.Cell.Landblock(), at.Origin[0], at.Origin[1])
		return ground.Z, err == nil
	}}
	for _, f := range fields {
		if err := decoder.Set(record, f, schema.FromJSON(c.arguments[f.Name])); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return record.Interface(), nil
}

func (v *Console) ask(c call, arguments any) {
	answer, err := c.entry.Ask(v.client, arguments)
	if err != nil {
		v.printFailure(c, client.Refused, err)
		return
	}
	v.printAnswer(c, answer)
}

// answerQueries prints the pending queries that have ended.
func (v *Console) answerQueries() {
	v.queries = slices.DeleteFunc(v.queries, func(q pendingQuery) bool {
		switch r := q.request; {
		case r.OK():
			v.printAnswer(q.call, r.Answer())
		case r.Done():
			v.printFailure(q.call, r.Outcome(), r.Err())
		}
		return q.request.Done()
	})
}

func (v *Console) printAnswer(c call, answer any) {
	v.printDone(c.tag, client.RequestEnded{Action: c.entry.Name, OK: true, Outcome: client.Completed}, schema.AppendJSON(nil, answer))
}

func (v *Console) printFailure(c call, outcome client.Outcome, err error) {
	v.printDone(c.tag, client.RequestEnded{Action: c.entry.Name, Outcome: outcome, Err: err}, nil)
}

// printDone answers a line. Only a query has a result.
func (v *Console) printDone(tag json.RawMessage, e client.RequestEnded, result []byte) {
	compact, err := json.Marshal(tag)
	if err != nil {
		compact = []byte("null")
	}
	line := append(append(beginJSON(e.EventName(), v.time()), `,"tag":`...), compact...)
	line = schema.AppendMembers(line, e)
	if result != nil {
		line = append(append(line, `,"result":`...), result...)
	}
	v.print(append(line, '}'))
}

// interruptPending answers the lines that the end of the run leaves without an answer.
func (v *Console) interruptPending(in *input) {
	if !v.InputJSON {
		return
	}
	waitedFor := "the character was in the world"
	if len(v.queries) > 0 {
		waitedFor = "the queries were answered"
	}
	for _, q := range v.queries {
		q.request.Cancel()
	}
	v.answerQueries()
	for r := range v.tags {
		r.Cancel()
	}
	if len(v.tags) > 0 {
		_ = v.client.Step(0) // which delivers their ends; any trouble with the cache has been reported
	}
	if in.first != nil {
		c, _ := v.parseCall(*in.first) // it was waiting, so it is sound
		v.printFailure(c, client.Interrupted, errors.New("the run ended before "+waitedFor))
	}
}
