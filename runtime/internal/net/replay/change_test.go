package replay

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/wire"
)

func TestAChangeAsTextAndJSON(t *testing.T) {
	c := Change{1.5, 7, "UpdateObject", 0x50000001, "Wren\x1b[2J", "updated", differences(
		[]value{{"name", "a"}, {"wielder", wire.ObjectID(0)}, {"origin", [3]float32{1, 2, 3}}, {"burden", 5}},
		[]value{{"name", "b\u009b\u202e\n"}, {"wielder", wire.ObjectID(9)}, {"origin", [3]float32{1, 2, 3.5}}, {"burden", 5}})}
	if got := c.String(); strings.ContainsAny(got, "\x1b\u009b\u202e\n") || !strings.HasSuffix(got, "; wielder 0x00000000 -> 0x00000009; origin [1,2,3] -> [1,2,3.5]") {
		t.Errorf("got %q", got)
	}
	c.Name, c.Fields = "Wren", c.Fields[2:]
	const want = `{"time":1.5,"frame":7,"message":"UpdateObject","object":"0x50000001","name":"Wren","outcome":"updated","fields":[{"name":"origin","old":[1,2,3],"new":[1,2,3.5]}]}`
	if got := string(must(json.Marshal(c))); got != want {
		t.Errorf("got %s", got)
	}
}
