package sandbox

import (
	"errors"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua converts between numbers and text by Go's rules. These functions follow C's, as Lua does.

const (
	whitespace      = " \t\n\v\f\r"
	conversionSteps = 4
)

// parseNumber reads a decimal or hexadecimal number with spaces around it, as strtod does.
func parseNumber(text string) (float64, bool) {
	text = strings.ToLower(strings.Trim(text, whitespace))
	unsigned, negative := cutSign(text)
	switch {
	case strings.Contains(text, "_"):
		return 0, false
	case unsigned == "nan" && negative:
		return math.Copysign(math.NaN(), -1), true
	case unsigned == "nan":
		return math.NaN(), true
	case strings.HasPrefix(unsigned, "0x") && !strings.Contains(text, "p"):
		text += "p0"
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

// parseInBase reads a whole number as strtoul does, so a negative one wraps around.
func parseInBase(text string, base int) (float64, bool) {
	digits, negative := cutSign(strings.ToLower(strings.Trim(text, whitespace)))
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	if digits == "" || strings.Trim(digits, "0123456789abcdefghijklmnopqrstuvwxyz"[:base]) != "" {
		return 0, false
	}
	n, err := strconv.ParseUint(digits, base, 64) // the largest, if it is out of range
	if negative && err == nil {
		n = -n
	}
	return float64(n), true
}

func cutSign(text string) (rest string, negative bool) {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		return text[1:], text[0] == '-'
	}
	return text, false
}

// Text is what tostring gives for a value without a metatable. Use it in place of the value's String method.
func Text(value lua.LValue) string {
	n, isNumber := value.(lua.LNumber)
	switch {
	case !isNumber:
		return value.String()
	case n != 0 && n > -1e14 && n < 1e14 && n == lua.LNumber(int64(n)):
		return strconv.FormatInt(int64(n), 10)
	}
	return conversion{verb: 'g', precision: 14}.float(float64(n))
}

// text is Text for the current task, which is charged.
func (vm *VM) text(value lua.LValue) string {
	if value.Type() == lua.LTNumber {
		vm.Spend(conversionSteps)
	}
	return Text(value)
}

func (vm *VM) toNumber(value lua.LValue) (float64, bool) {
	switch v := value.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		vm.Spend(conversionSteps + len(v)/4)
		return parseNumber(string(v))
	}
	return 0, false
}

// ToString is Lua's tostring, whose result is whatever a __tostring returns.
func ToString(l *lua.LState, value lua.LValue) lua.LValue {
	if handler := metamethod(l, value, "__tostring"); handler != nil {
		return callOne(l, handler, value)
	}
	return lua.LString(Text(value))
}

// CheckString returns an argument that is a string or a number. Use it in place of l.CheckString.
func CheckString(l *lua.LState, argument int) string {
	value := l.Get(argument)
	if !lua.LVCanConvToString(value) {
		l.TypeError(argument, lua.LTString)
	}
	return vmOf(l).text(value)
}

// OptString is CheckString for an argument that may be nil or left out.
func OptString(l *lua.LState, argument int, otherwise string) string {
	if l.Get(argument) == lua.LNil {
		return otherwise
	}
	return CheckString(l, argument)
}

// CheckNumber returns an argument that is a number, or a string that spells one. Use it in place of l.CheckNumber.
func CheckNumber(l *lua.LState, argument int) float64 {
	n, ok := vmOf(l).toNumber(l.Get(argument))
	if !ok {
		l.TypeError(argument, lua.LTNumber)
	}
	return n
}

// OptNumber is CheckNumber for an argument that may be nil or left out.
func OptNumber(l *lua.LState, argument int, otherwise float64) float64 {
	if l.Get(argument) == lua.LNil {
		return otherwise
	}
	return CheckNumber(l, argument)
}

// checkInt drops the fraction. What C leaves undefined is the nearest that fits 32 bits, with room to add one.
func checkInt(l *lua.LState, argument int) int {
	const largest = math.MaxInt32 - 1
	n := CheckNumber(l, argument)
	if math.IsNaN(n) {
		return 0
	}
	return int(max(-largest, min(n, largest)))
}

func optInt(l *lua.LState, argument, otherwise int) int {
	if l.Get(argument) == lua.LNil {
		return otherwise
	}
	return checkInt(l, argument)
}
