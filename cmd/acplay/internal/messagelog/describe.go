package messagelog

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

const (
	shownItems = 4
	shownBytes = 32
)

func describeMessage(m wire.Message) string {
	return strings.Join(members(reflect.ValueOf(m).Elem()), " ")
}

func members(v reflect.Value) (parts []string) {
	for field, value := range v.Fields() {
		switch {
		case value.IsZero() || isClutter(field, value):
		case field.Anonymous:
			parts = append(parts, members(value)...)
		default:
			if text := describe(value); text != "{}" {
				parts = append(parts, field.Name+"="+text)
			}
		}
	}
	return parts
}

// isClutter reports whether a field tells a reader nothing that the rest of the line does not.
func isClutter(field reflect.StructField, value reflect.Value) bool {
	switch value := value.Interface().(type) {
	case wire.ActionHeader, wire.EventHeader, wire.Opcode:
		return true
	case float32:
		return value == 1 && (field.Name == "Scale" || strings.HasSuffix(field.Name, "Speed"))
	}
	return strings.HasSuffix(field.Name, "Fields") || field.Name == "Buckets"
}

func describe(v reflect.Value) string {
	switch value := v.Interface().(type) {
	case string:
		return strconv.Quote(value)
	case []byte:
		if len(value) > shownBytes {
			return fmt.Sprintf("%x... (%d bytes)", value[:shownBytes], len(value))
		}
		return fmt.Sprintf("%x", value)
	case space.Position:
		return fmt.Sprintf("{%v %.2f facing %.0f}", value.Cell, value.Origin, value.Heading())
	case fmt.Stringer:
		return value.String()
	case wire.PhysicsState, wire.DescriptionFlags, wire.ItemType, wire.Usable, wire.EquipSlots, wire.PositionFlags,
		wire.MoveFlags, wire.EnchantmentFlags, wire.DamageType, wire.MotionCommand, wire.ShortCommand, wire.ErrorCode:
		return fmt.Sprintf("0x%X", v.Uint())
	}
	switch v.Kind() {
	case reflect.Pointer:
		return describe(v.Elem())
	case reflect.Struct:
		return describeStruct(v)
	case reflect.Slice, reflect.Array:
		var parts []string
		for i := range min(v.Len(), shownItems) {
			parts = append(parts, describe(v.Index(i)))
		}
		if v.Len() > shownItems {
			parts = append(parts, fmt.Sprintf("... %d more", v.Len()-shownItems))
		}
		return "[" + strings.Join(parts, " ") + "]"
	}
	return fmt.Sprint(v)
}

func describeStruct(v reflect.Value) string {
	switch name, _, _ := strings.Cut(v.Type().Name(), "["); name {
	case "Table":
		return describe(v.FieldByName("Entries"))
	case "Entry":
		return describe(v.FieldByName("Key")) + ":" + describe(v.FieldByName("Value"))
	}
	return "{" + strings.Join(members(v), " ") + "}"
}
