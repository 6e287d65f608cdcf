package sandbox

import (
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// conversion is one % option of C's printf. Go's fmt differs: it counts characters and not bytes, and has its own
// rules for flags, infinities and %g.
type conversion struct {
	flags     string
	width     int
	precision int // negative if there is none
	verb      byte
}

func (vm *VM) format(l *lua.LState) int {
	var text strings.Builder
	defer vm.build(&text)()
	rest := CheckString(l, 1)
	for argument := 2; ; {
		before, after, found := strings.Cut(rest, "%")
		vm.write(&text, before)
		if !found {
			return Return(l, vm.String(text.String()))
		}
		if strings.HasPrefix(after, "%") {
			vm.write(&text, "%")
			rest = after[1:]
			continue
		}
		var c conversion
		c, rest = cutConversion(l, after)
		vm.Spend(10)
		vm.write(&text, c.apply(l, argument))
		argument++
	}
}

func cutConversion(l *lua.LState, text string) (c conversion, rest string) {
	const digits = "0123456789"
	c.flags, rest = cutAny(text, "-+ #0", 5)
	number, rest := cutAny(rest, digits, 2)
	c.width, _ = strconv.Atoi(number) // 0 for none
	c.precision = -1
	if strings.HasPrefix(rest, ".") {
		number, rest = cutAny(rest[1:], digits, 2)
		c.precision, _ = strconv.Atoi(number)
	}
	if rest == "" {
		l.RaiseError("the format ends in the middle of a %% option")
	}
	c.verb = rest[0]
	return c, rest[1:]
}

// cutAny takes up to a number of the given characters from the front of a text.
func cutAny(text, chars string, most int) (front, rest string) {
	n := 0
	for n < most && n < len(text) && strings.IndexByte(chars, text[n]) >= 0 {
		n++
	}
	return text[:n], text[n:]
}

var quoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func (c conversion) apply(l *lua.LState, argument int) string {
	switch c.verb {
	case 'd', 'i', 'u', 'o', 'x', 'X':
		return c.integer(CheckNumber(l, argument))
	case 'e', 'E', 'f', 'g', 'G':
		return c.float(CheckNumber(l, argument))
	case 'c':
		return c.pad("", string([]byte{byte(checkInt(l, argument))}), false)
	case 's':
		text := Text(ToString(l, l.CheckAny(argument))) // any value, as in later versions of Lua
		if c.precision >= 0 {
			text = text[:min(len(text), c.precision)]
		}
		return c.pad("", text, false)
	case 'q':
		return `"` + quoter.Replace(CheckString(l, argument)) + `"`
	}
	l.RaiseError("invalid option '%%%c' to 'format'", c.verb)
	return ""
}

func (c conversion) has(flag string) bool { return strings.Contains(c.flags, flag) }

func (c conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case c.has("+"):
		return "+"
	case c.has(" "):
		return " "
	}
	return ""
}

// pad fills the width, with zeros after the prefix if they are asked for and allowed.
func (c conversion) pad(prefix, body string, allowZeros bool) string {
	if c.verb == 'X' || c.verb == 'E' || c.verb == 'G' {
		prefix, body = strings.ToUpper(prefix), strings.ToUpper(body)
	}
	missing := max(0, c.width-len(prefix)-len(body))
	switch {
	case c.has("-"):
		return prefix + body + strings.Repeat(" ", missing)
	case c.has("0") && allowZeros:
		return prefix + strings.Repeat("0", missing) + body
	}
	return strings.Repeat(" ", missing) + prefix + body
}

// integer takes a number as 64 bits. One that does not fit gives the lowest, as on a PC.
func (c conversion) integer(n float64) string {
	signed := c.verb == 'd' || c.verb == 'i'
	value := uint64(1 << 63)
	if math.Abs(n) < 1<<63 {
		value = uint64(int64(n))
	} else if !signed && n > 0 && n < 1<<64 {
		value = uint64(n)
	}
	prefix, base := "", 10
	switch c.verb {
	case 'd', 'i':
		prefix = c.sign(int64(value) < 0)
		if int64(value) < 0 {
			value = -value
		}
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
		if c.has("#") && value != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(value, base)
	if value == 0 && c.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(0, c.precision-len(digits))) + digits
	if c.verb == 'o' && c.has("#") && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return c.pad(prefix, digits, c.precision < 0)
}

func (c conversion) float(n float64) string {
	sign := c.sign(math.Signbit(n))
	switch {
	case math.IsNaN(n):
		return c.pad(sign, "nan", false)
	case math.IsInf(n, 0):
		return c.pad(sign, "inf", false)
	}
	n = math.Abs(n)
	style, precision := c.verb|lowerCaseBit, c.precision
	if precision < 0 {
		precision = 6
	}
	general := style == 'g'
	if general {
		style, precision = generalStyle(n, max(precision, 1))
	}
	digits, exponent, scientific := strings.Cut(strconv.FormatFloat(n, style, precision, 64), "e")
	switch hasPoint := precision > 0; {
	case c.has("#") && !hasPoint:
		digits += "."
	case !c.has("#") && hasPoint && general:
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	if scientific {
		digits += "e" + exponent
	}
	return c.pad(sign, digits, true)
}

// generalStyle returns the %e or %f that %g stands for.
func generalStyle(n float64, significant int) (style byte, precision int) {
	_, after, _ := strings.Cut(strconv.FormatFloat(n, 'e', significant-1, 64), "e")
	exponent, _ := strconv.Atoi(after)
	if exponent < -4 || exponent >= significant {
		return 'e', significant - 1
	}
	return 'f', significant - 1 - exponent
}
