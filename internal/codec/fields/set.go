package fields

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/internal/platform/suggest"
)

// Set fills the field of what target points at that a [Change]'s path names. A path may end one past a list's last
// item, or in a key that a table lacks, which adds the item. Names may be in any case, and any single value in quotes.
// An error that is about the value, and not the path, is an *[Error].
func Set(target any, path string, value *Node) error {
	v, s := open(reflect.ValueOf(target).Elem())
	var walked Path
	for rest := "." + strings.TrimSpace(path); rest != ""; {
		if s.kind == kindPointer && v.IsNil() {
			return fmt.Errorf("the record has no %v; set all of that first", walked)
		}
		v, s = resolve(v, s)
		label, isItem, after, err := cutLabel(rest)
		if err != nil {
			return fmt.Errorf("%.80q is not a path: %w", path, err)
		}
		var next step
		mayAdd := after == ""
		switch {
		case !isItem:
			v, s, next, err = enterMember(v, s, label)
		case s.kind == kindTable:
			v, s, next, err = enterEntry(v, s, label, mayAdd)
		default:
			v, s, next, err = enterItem(v, s, label, mayAdd)
		}
		if err != nil {
			return errors.New(strings.TrimPrefix(walked.String()+": ", ": ") + err.Error())
		}
		walked, rest = append(walked, next), after
	}
	adapt(value, s)
	return decode(value, v, s, walked)
}

// cutLabel takes a ".name" or an "[item]" off the front of a path.
func cutLabel(path string) (label string, isItem bool, rest string, err error) {
	if name, isName := strings.CutPrefix(path, "."); isName {
		end := strings.IndexAny(name+".", ".[")
		return strings.TrimSpace(name[:end]), false, name[end:], nil
	}
	inner, isItem := strings.CutPrefix(path, "[")
	quoted, _ := strconv.QuotedPrefix(inner) // a text key may hold brackets
	label, rest, isClosed := strings.Cut(inner[len(quoted):], "]")
	if !isItem || !isClosed {
		return "", false, "", errors.New("write names between dots and items in brackets, as in objects[2].frame")
	}
	return quoted + strings.TrimSpace(label), true, rest, nil
}

func enterMember(v reflect.Value, s *typeInfo, name string) (reflect.Value, *typeInfo, step, error) {
	var names []string
	for _, m := range s.members {
		if sameName(m.name, name) {
			return v.FieldByIndex(m.index), m.shape, step{name: m.name}, nil
		}
		names = append(names, m.name)
	}
	advice := suggest.Among(name, names)
	switch s.kind {
	case kindStruct:
	case kindList, kindTable:
		advice = "name one of the items first, in brackets"
	default:
		advice = "this is a single value"
	}
	return v, s, step{}, fmt.Errorf("there is no field %.60q; %s", name, advice)
}

// sameName lets DayGroups, as other tools spell it, stand for day_groups.
func sameName(name, typed string) bool {
	return strings.EqualFold(strings.ReplaceAll(name, "_", ""), strings.ReplaceAll(typed, "_", ""))
}

func enterItem(v reflect.Value, s *typeInfo, label string, mayAdd bool) (reflect.Value, *typeInfo, step, error) {
	if s.kind != kindList {
		return v, s, step{}, fmt.Errorf("this is not a list, so it has no [%.40s]", label)
	}
	index, err := strconv.Atoi(label)
	if err == nil && index == v.Len() && mayAdd && v.Kind() == reflect.Slice {
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
	}
	if err != nil || index < 0 || index >= v.Len() {
		return v, s, step{}, fmt.Errorf("there is no item [%.40s]; the list has %d, counted from 0", label, v.Len())
	}
	return v.Index(index), s.elem, step{index: index}, nil
}

func enterEntry(v reflect.Value, s *typeInfo, label string, mayAdd bool) (reflect.Value, *typeInfo, step, error) {
	text := label
	if unquoted, err := strconv.Unquote(label); err == nil {
		text = unquoted
	}
	wanted := reflect.New(v.Type().Elem()).Elem()
	keyErr := decodeScalar(text, wanted.Field(0), s.key())
	if keyErr == nil {
		label = scalar(wanted.Field(0), s.key())
	}
	var keys []string
	for i := range v.Len() {
		keys = append(keys, scalar(v.Index(i).Field(0), s.key()))
	}
	at := slices.Index(keys, label)
	switch {
	case at >= 0:
	case keyErr != nil:
		return v, s, step{}, keyErr
	case mayAdd:
		at = v.Len()
		v.Set(reflect.Append(v, wanted))
	default:
		return v, s, step{}, fmt.Errorf("there is no entry [%.40s]; 'acdat show' lists the keys", label)
	}
	return v.Index(at).Field(1), s.value(), step{key: v.Index(at).Field(0)}, nil
}

// adapt turns a value as a person typed it into what decode takes for a type.
func adapt(n *Node, s *typeInfo) {
	for s.kind == kindPointer {
		s = s.elem
	}
	plain := strings.ToLower(strings.TrimSpace(n.Text))
	switch wanted := s.wants(); {
	case wanted == Bool && (plain == "true" || plain == "false"):
		n.Kind, n.Text = Bool, plain
	case wanted == String && n.Kind == Number:
		n.Kind = String
	case wanted == Number:
		n.Text = strings.TrimSpace(n.Text)
	}
	for i := range n.Items {
		item := &n.Items[i]
		if at := slices.IndexFunc(s.members, func(m member) bool { return sameName(m.name, item.Key) }); at >= 0 {
			item.Key = s.members[at].name
			adapt(item, s.members[at].shape)
		} else if s.elem != nil {
			adapt(item, s.elem)
		}
	}
}
