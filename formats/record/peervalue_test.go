package record_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/derethkit/derethkit/formats/record"
)

// This file compares DatReaderWriter's dump of a record with our JSON. Every value on either side must be on the
// other too, or be zero.

type object = map[string]any

func match(want, got any) error {
	if table, ok := got.(object); ok && table["buckets"] != nil {
		got = table["entries"]
	}
	switch want := want.(type) {
	case object:
		return matchObject(plainKeys(want), got)
	case []any:
		items, _ := got.([]any)
		if len(want) == 0 && isZero(got) {
			return nil
		}
		if len(items) != len(want) {
			return fmt.Errorf(" has %d items, want %d", len(items), len(want))
		}
		for i := range want {
			if err := match(want[i], items[i]); err != nil {
				return fmt.Errorf("[%d]%w", i, err)
			}
		}
		return nil
	}
	if !sameScalar(want, got) {
		return fmt.Errorf(" is %.80v, want %.80v", fmt.Sprint(got), fmt.Sprint(want))
	}
	return nil
}

func plainKeys(o object) object {
	plain := object{}
	for key, value := range o {
		if key != "" && unicode.IsLetter(rune(key[0])) {
			key = strings.ToLower(strings.ReplaceAll(key, "_", ""))
		}
		plain[key] = value
	}
	return plain
}

func matchObject(want object, got any) error {
	for _, wrapper := range []string{"root", "motiondata", "spellsettiers", "spells", "cloobjecteffects", "mappings", "scripts"} {
		if inner, ok := want[wrapper]; ok && len(want) == 1 {
			return match(inner, got)
		}
	}
	if got == nil && isZero(want) {
		return nil
	}
	switch got := got.(type) {
	case object:
		got = plainKeys(got)
		translate(want, got)
		return matchMembers(want, got)
	case string:
		data, _ := base64.StdEncoding.DecodeString(got)
		return matchMembers(want, object{"bytes": json.Number(strconv.Itoa(len(data))), "sha256": hash(data)})
	case []any:
		return matchMembers(want, keyed(want, got))
	}
	return fmt.Errorf(" is %v, want %v", got, want)
}

// keyed turns one of our arrays into the object that the peer has for it: a vector's axes or a table's keys.
func keyed(want object, items []any) object {
	out := object{}
	for i, item := range items {
		entry, isEntry := item.(object)
		switch {
		case !isEntry && want["u"] != nil:
			out["uv"[i:i+1]] = item
		case !isEntry:
			out["wxyz"[4-len(items)+i:][:1]] = item
		case entry["key"] != nil:
			out[decimal(entry["key"])] = entry["value"]
		default: // a SoundTable's hashes
			out[decimal(entry["id"])] = entry
			delete(entry, "id")
		}
	}
	return plainKeys(out)
}

func matchMembers(want, got object) error {
	for key, value := range want {
		if err := match(value, got[key]); err != nil {
			return fmt.Errorf(".%s%w", key, err)
		}
	}
	for key, value := range got {
		if _, compared := want[key]; !compared && !isZero(value) {
			return fmt.Errorf(".%s is %v, which the peer lacks", key, value)
		}
	}
	return nil
}

// translate gives the peer's struct our names and nesting.
func translate(want, got object) {
	move := func(from, to string) {
		if value, ok := want[from]; ok && got[from] == nil {
			delete(want, from)
			want[to] = value
		}
	}
	for _, nested := range []string{"attackcone", "frame"} {
		if inner, ok := want[nested].(object); ok && got[nested] == nil {
			delete(want, nested)
			maps.Copy(want, plainKeys(inner))
		}
	}
	for from, to := range map[string]string{
		"pes": "id", "emitterinfoid": "id", "soundid": "id", "ethereal": "on", "lightson": "on", "nodraw": "on",
		"header": "format", "cellid": "cell", "tcode": "code", "rcode": "code", "terraintype": "key", "terraintex": "value",
		"height":           map[bool]string{true: "heights", false: "height"}[got["heights"] != nil],
		"decimalseperator": "decimalseparator", "groupingseperator": "groupingseparator",
	} {
		move(from, to)
	}
	for to, from := range map[string][2]string{"left": {"leftx", "lefty"}, "right": {"rightx", "righty"}, "uvspeed": {"uspeed", "vspeed"}} {
		if want[from[0]] != nil {
			want[to] = []any{want[from[0]], want[from[1]]}
			delete(want, from[0])
			delete(want, from[1])
		}
	}
	switch {
	case want["hooktype"] != nil:
		move("partid", "id")
		want["priority"], want["probability"] = want["probability"], want["priority"] // the client's order
	case want["mediatype"] != nil:
		move("mediatype", "type")
		move("id", "messageid")
	case want["propertytype"] != nil:
		number, _ := strconv.Atoi(decimal(want["propertytype"]))
		delete(want, "propertytype")
		move("value", strings.ToLower(record.PropertyType(number).String()))
	case want["metaspelltype"] != nil:
		got["components"] = slices.DeleteFunc(got["components"].([]any), isZero)
	case want["numcells"] != nil && !isZero(want["restrictiontable"]):
		want["packmask"] = json.Number("1") // the peer derives it from the table
	case want["iterations"] != nil:
		var runs []any
		for first, length := range want["iterations"].(object) {
			runs = append(runs, object{"first": json.Number(first), "count": json.Number(decimal(length)[1:])})
		}
		delete(want, "iterations")
		want["runs"] = runs
	}
}

func decimal(value any) string {
	text := fmt.Sprint(value)
	if n, err := strconv.ParseUint(text, 0, 32); err == nil && strings.HasPrefix(text, "0x") {
		return strconv.FormatUint(n, 10)
	}
	return text
}

func sameScalar(want, got any) bool {
	a, b := fmt.Sprint(want), decimal(got)
	if a == b || isZero(want) && isZero(got) {
		return true
	}
	if _, isNumber := want.(json.Number); !isNumber {
		return false
	}
	x, errA := strconv.ParseInt(a, 10, 64)
	y, errB := strconv.ParseInt(b, 10, 64)
	if errA == nil && errB == nil {
		return x-y == 1<<32 || y-x == 1<<32 // the same word, signed on one side
	}
	f, errA := strconv.ParseFloat(a, 64)
	g, errB := strconv.ParseFloat(b, 64)
	return errA == nil && errB == nil && f == g
}

func isZero(value any) bool {
	switch value := value.(type) {
	case object:
		return !slices.ContainsFunc(slices.Collect(maps.Values(value)), func(v any) bool { return !isZero(v) })
	case []any:
		return !slices.ContainsFunc(value, func(v any) bool { return !isZero(v) })
	}
	return slices.Contains([]string{"<nil>", "", "0", "-0.0", "false"}, decimal(value))
}
