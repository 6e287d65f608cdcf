package replay

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// Change is what one message, or the passing of time, did to one object.
type Change struct {
	Time    float64        `json:"time"`              // seconds into the replay, to a millisecond
	Frame   int            `json:"frame,omitempty"`   // from 1, as Wireshark counts; 0 for what time did
	Message string         `json:"message,omitempty"` // its type
	Object  wire.ObjectID  `json:"object"`
	Name    string         `json:"name"` // "" while the object is not known
	Outcome entity.Outcome `json:"outcome"`
	Fields  []Field        `json:"fields,omitempty"`
}

// Field is one value of an object, as JSON. Old is nil if there was none.
type Field struct {
	Name string          `json:"name"`
	Old  json.RawMessage `json:"old,omitempty"`
	New  json.RawMessage `json:"new"`
}

// String returns one line that is safe for a terminal.
func (c Change) String() string {
	var line strings.Builder
	frame := ""
	if c.Frame > 0 {
		frame = fmt.Sprint("#", c.Frame)
	}
	fmt.Fprintf(&line, "%9.3f %6s %-22s %v", c.Time, frame, c.Message, c.Object)
	if c.Name != "" {
		fmt.Fprintf(&line, " %q", c.Name)
	}
	fmt.Fprintf(&line, " %s", c.Outcome)
	separator := ":"
	for _, f := range c.Fields {
		fmt.Fprintf(&line, "%s %s ", separator, f.Name)
		if f.Old != nil {
			fmt.Fprintf(&line, "%s -> ", bare(f.Old))
		}
		line.WriteString(bare(f.New))
		separator = ";"
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, line.String())
}

// bare takes the quotes off an id.
func bare(value json.RawMessage) string {
	var id wire.ObjectID
	if json.Unmarshal(value, &id) == nil && string(value) == `"`+id.String()+`"` {
		return id.String()
	}
	return string(value)
}
