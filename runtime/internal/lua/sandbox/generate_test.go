package sandbox

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// generator writes random programs by expanding the <rules> of a grammar. They end, and keep away from what Lua 5.1
// leaves open: the order of pairs, the length of a table whose items were removed, and the signs of zero and NaN.
//
// Each variable keeps to one kind of value, so that few statements fail: n for numbers, s for strings, t for tables, l
// for lists without gaps, f for functions that call no others of their kind, and v for anything. Each is a global, a
// local or an upvalue, as the program happens to declare it.
type generator struct {
	*rand.Rand
	depth int
}

func words(text string) []string { return strings.Fields(text) }

// Past maxDepth a rule takes its first choice, which must end soon.
const maxDepth = 7

var grammar = map[string][]string{
	"n": words(`n1 n2 n3`), "s": words(`s1 s2`), "t": words(`t1 t2`), "l": words(`l1 l2`), "f": words(`f1 f2`), "v": words(`v1 v2 v3 v4`),

	"small": words(`1 2 3 0 4 5 -1 -2 -3 7 -9 12`),
	"numeral": words(`1 2 3 10 0.5 0.1 2.5 255 1e3 3e-2 .25 5. 0x10 0XfF 010 0017 1e14 1e15 123456789012345678 2147483648 0xA9B40025
		1e100 1e-5 0.0001 99999999999999.9 3000001 0xFFFFFFFFFFFFFFFF 1E+2 4.35`),
	"numeric": {`"10"`, `"012"`, `"3e2"`, `" 5 "`, `"0x1F"`, `"-0x10"`, `"+7"`, `".5"`, `"5."`, `"1e-2"`, `"\t8\r\n"`, `"0x1p4"`, `"0x.8"`, `"0019"`},
	"unnumeric": {`""`, `" "`, `"1_000"`, `"0b11"`, `"0o17"`, `"1e"`, `"0x"`, `"1 2"`, `"--1"`, `"1f"`, `"."`, `"1,5"`, `"- 1"`, `"z"`, `"0x1p"`,
		`"inf"`, `"-Infinity"`, `"1e999"`, `"0x_1"`, `"ffffffffffffffffff"`},
	"quoted": {`"a"`, `""`, `"hello world"`, `'x=1, y=22'`, `"Héllo"`, `"a.b-c"`, `"(a(b)c)"`, `"\65\t\\\""`, "[[\nlong]]", `[==[a]]b]==]`, `"%d 50%"`, `"aaab"`,
		`"  Two Words "`, `"a,b,,c"`, `"\255\200"`},

	"number": {`<n>`, `<numeral>`, `<n>`, `finite(<small>)`, `finite(<number> <arithmetic> <number>)`, `finite(<numeral> <arithmetic> <numeral>)`, `finite(- <number>)`,
		`finite(<numeric> <arithmetic> <number>)`, `finite(-<numeric>)`, `#<l>`, `#(<string>)`, `((<any>) and <number> or <number>)`, `traced(<number>)`,
		`select("#", <values>)`, `finite(math.floor(<number>))`, `math.max(<number>, <numeric>)`, `finite(<n> + <n> * <n> - <n>)`, `finite((<small>) ^ <small>)`},
	"arithmetic": words(`+ - * / %`),
	"string": {`<s>`, `<quoted>`, `<numeric>`, `short(<string> .. <string>)`, `short(<number> .. <string> .. <number>)`, `short((<s> .. <n>) .. (<n> .. <s>))`,
		`tostring(<number>)`, `type(<any>)`, `(<string>):sub(<small>, <small>)`, `(<string>):upper()`, `short(<s> .. ((<any>) and <s> or <s> .. <n>))`},
	"any": {`<v>`, `<v>`, `nil`, `true`, `false`, `<number>`, `<string>`, `<t>.<name>`, `<t>[<key>]`, `<l>[<small>]`, `<t>`, `(<multiple>)`, `traced(<any>)`,
		`<logical>`, `(<logical>)`, `(<logical>)`, `not <any>`, `(<comparison>)`, `<table>`},
	"logical":    {`<v> or <v>`, `<any> and <any>`, `<any> or <any>`, `<operand> and <operand> or <operand>`, `(<operand> or <operand>) and <operand>`},
	"operand":    {`<v>`, `<v>`, `nil`, `false`, `true`, `1`, `"s"`, `<comparison>`, `<t>.<name>`, `none()`, `not <v>`, `(<logical>)`, `...`},
	"comparison": {`<v> == <v>`, `(<any>) ~= (<any>)`, `<number> <order> <number>`, `<string> <order> <string>`},
	"order":      words(`< <= > >=`),
	"multiple":   {`...`, `none()`, `many(<values>)`, `<f>(<values>)`, `unpack(<l>)`, `select(2, 0, <values>)`, `library:echo(<values>)`, `many(many)(<values>)`},
	"values":     {`<any>`, `<multiple>`, `<any>, <values>`, `<any>, <values>`, `<multiple>, <values>`},
	"name":       words(`x y n`),
	"key":        {`1`, `2`, `3`, `4`, `5`, `9`, `0`, `-1`, `1.5`, `50`, `51`, `"1"`, `"x"`, `true`, `3000001`, `0xA9B40025`, `<n>`, `<s>`},
	"table":      {`{}`, `{<values>}`, `{<field>}`, `{<field>, <field>; <field>,}`, `{<field>, <field>, <values>}`},
	"field":      {`<v>`, `<any>`, `<multiple>`, `<name> = <any>`, `<name> = <multiple>`, `[<key>] = <any>`},
	"list":       {`{}`, `{<number>}`, `{<number>, <number>, <number>}`, `{5, 3, 8, 1, 9, 2, 7, 3, <n>}`},
	"target":     {`<v>`, `<v>`, `<t>.<name>`, `<t>[<key>]`, `many(<t>)[traced(<key>)]`},
	"body":       {`return <values>`, `return`, `v1 = <v> return v1, <multiple>`, `<n> = finite(<n> + 1) return <n>`, `<target>, <target> = <values> return <v>`},
	"parameters": {`...`, `v1, ...`, `v2, v1, ...`},

	"block": {`<statement>`, "<statement>\n<statement>", "<statement>\n<statement>\n<statement>"},
	"statement": {`<show>`, `<show>`, `<assignment>`, `<assignment>`, `<assignment>`, `<local>`, `<local>`, `<control>`, `<control>`, `<closure>`,
		`<constructor>`, `<tables>`, `<strings>`, `<coercion>`, `<errors>`},
	"show": {`show(v1, v2, v3, v4, n1, n2, n3, s1, s2)`, `show(<values>)`, `show(t1, t2, l1, l2)`},
	"assignment": {`<target> = <values>`, `<target>, <target> = <values>`, `<target>, <target>, <target> = <values>`, `<v> = <logical>`, `<v> = (<multiple>)`,
		`<v>, <v> = <v>, <v>`, `<n>, <n> = <n>, finite(<n> + <n>)`, `<n> = <n> + 1`, `<n>, <s>, <t> = <number>, <string>, <table>`, `<t>, <t>.x, <t> = <t>, <any>, <t>`,
		`<t>[<n>], <n>, <t>[<n>] = <any>, <number>, <any>`, `<l> = <list>`, `<t>[<n>] = <f>()`},
	"local": {`local <v> = <values>`, `local <v>, <v>, <v> = <values>`, `local <v>`, `local <n>, <s> = <number>, <string>`, `local <t>, <l> = <table>, <list>`,
		`local <f> = <function>`, `local v1 = function() return type(v1) end show(v1())`, `local function v2() return type(v2) end show(v2())`},
	"control": {`if <any> then <block> end`, `if <logical> then <block> elseif <any> then <block> else <block> end`, `do <block> end`,
		`for <n> = 1, 2 do <loop> end`, `for <n> = <small>, "2", <step> do <loop> end`, `for <n>, <v> in ipairs({<v>, 2}) do <loop> end`,
		`for <n> in next, {1} do <loop> end`, `for <n>, <v>, <v>, <v> in many(ipairs)({1}) do <loop> end`, `for <s> in short("a b"):gmatch("%a"), <any> do <loop> end`,
		`do local i = 0 while i < 2 do i = i + 1 <loop> end end`, `do local i = 0 while (<operand> or 1) and i < 2 do i = i + 1 <loop> end end`,
		`do local i = 0 repeat i = i + 1 local v1 = i <block> saved[#saved + 1] = function() return v1 end until i > 1 or v1 end`,
		`while true do <block> break end`, `while nil do end`, `do local i = 0 while type(<logical>) and i < 2 do i = i + 1 end end`,
		`do local i = 0 while ((<logical>) == i or true) and i < 2 do i = i + 1 show(i) end end`, `repeat break until false`, `for _ in pairs(<t>) do break end`,
		`do local i = 0 repeat if false then show() end i = i + 1 until i > 2 end`},
	"step": words(`2 "3" -4 2.5`),
	"loop": {`<block>`, `<block> if <any> then <local> <save> break end <block>`, `<save> <block>`, `do <local> <save> do break end end`},
	"save": {`saved[#saved + 1] = function() <n> = <n> + 1 return v1, v2, v3, v4, n1, n2, n3, s1 end`},
	"closure": {`<save>`, `<f> = <function>`, `show(many(function(<parameters>) <block> return <values> end)(<values>))`,
		`try(function(v1, v2) local v3 = 3 v2, v1 = many(v1), (many(v3)) v2 = (many(v2)) return v1, v2, v3 end, <values>)`,
		`try(function(v1, ...) return v1, arg end, <values>)`, `function library.inner:get(v1) return self == library.inner, v1 end show(library.inner:get(<values>))`},

	"constructor": {`do local t = {<fields>} show(t) end`, `show({<fields>, <multiple>})`, `show(#{<values>}, unpack({<values>}))`, `show(#{<items>})`},
	"tables": {`table.insert(<l>, <number>)`, `table.insert(<l>, 1, <number>)`, `show(table.remove(<l>))`, `show(table.remove(<l>, <small>))`, `l1[#l1 + 1] = <number>`,
		`try(table.concat, <l>, <string>, <small>, <small>)`, `show(table.concat(<l>), table.getn(<l>), table.maxn(<t>))`, `table.sort(<l>)`,
		`table.sort(<l>, function(a, b) return a % 3 > b % 3 end)`, `try(unpack, <t>, <small>, <small>)`, `try(table.foreachi, <l>, show)`,
		`do local l = <list> table.insert(l, <small>, 0) show(l) end`, `try(table.insert, {}, <values>)`, `try(table.foreach, {x = <any>}, many)`,
		`for key in pairs(t1) do t1[key] = nil end show(next(t1))`, `for i = <small>, <size> do <t>[i] = i end`, `for i = <size>, 1, -1 do <t>[i] = <v> end`,
		`do local t = {} for i = <size>, 1, -1 do t[i] = i end show(#t, table.concat(t)) end`, `for i = 1, <size> do t1[i + 3], t1[i] = i, nil end`,
		`do local l = {} for i = 1, <size> do l[i] = i * 37 % 101 end table.sort(l, function(a, b) return a % 5 < b % 5 end) show(l) end`,
		`try(rawset, <t>, <any>, <any>)`, `try(rawget, <t>, <key>)`, `try(rawequal, <values>)`, `try(select, <small>, <values>)`,
		`do local t = setmetatable({}, {__index = <t>, __newindex = <t>}) t[<key>] = <any> show(t[<key>], t.x, t) end`},
	"size": words(`3 8 17 40 70`),
	"strings": {`try(string.find, <string>, "<pattern>", <small>)`, `try(string.find, <string>, <string>, nil, <any>)`, `try(string.match, <string>, "<pattern>")`,
		`try(string.gsub, <string>, "<pattern>", <replacement>)`, `try(string.gsub, <string>, "<pattern>", <replacement>, <small>)`,
		`try(function(...) for a, b in string.gmatch(s1, "<pattern>") do show(a, b) end end)`, `try(string.byte, <string>, <small>, <small>)`, `try(string.byte, <s>, <small>)`,
		`try(string.rep, <argument>, <small>)`, `try(string.sub, <argument>, <index>, <index>)`, `try(string.char, 65, <index>)`, `try(string.<bytewise>, <argument>)`,
		`try(string.format, "%<options><integer>|%%", <index>)`, `try(string.format, "%<options><float>", <argument>)`, `try(string.format, "%<options><float>", <number>)`,
		`try(string.format, "%<options>s%s%q", <string>, <number>, <argument>)`, `try(string.format, "%<options>c%d %x", 65, <number>, math.abs(<number>) % 2^60)`},
	"bytewise": words(`len lower upper reverse`),
	"index":    {`<small>`, `<numeric>`, `2.7`, `-2.7`, `nil`, `300`, `"x"`},
	"options":  {``, `<flag><width>`, `<flag><flag><width><precision>`, `<precision>`},
	"flag":     {`-`, `+`, ` `, `#`, `0`, ``}, "width": {``, `1`, `8`, `22`}, "precision": {``, `.`, `.0`, `.1`, `.3`, `.14`, `.20`},
	"integer": words(`d i u o x X`), "float": words(`e E f g G`),
	"pattern": {`<piece>`, `<piece><pattern>`, `<piece><pattern>`, `^<pattern>`, `<piece>$`, `(<pattern>)`, `(<piece>)<pattern>`},
	"piece":   {`<class>`, `<class><repeat>`, `<class><repeat>`, `()`, `%b()`, `%f[%w]`, `%1`, `)`},
	"class":   words(`a b l . . %a %d %s %w %p %u %l %x %c %S %W %. %% [a-e] [^,] [%d.] []a] [a-] [^%s] , =`), "repeat": words(`* + - ?`),
	"replacement": {`"%0%0"`, `"[%1]"`, `"%2"`, `"%%"`, `<number>`, `{a = 1 / 3, b = false, l = {}}`, `many`, `none`, `string.len`},

	"argument": {`<number>`, `<numeric>`, `<unnumeric>`, `<quoted>`, `nil`, `true`},
	"mixed":    {`<argument>`, `object`, `other`, `{}`},
	"coercion": {`try(tonumber, <argument>)`, `try(tonumber, <argument>, <base>)`, `try(function(...) return <mixed> <arithmetic> <mixed> end)`,
		`try(function(...) return <mixed> .. <mixed> .. <mixed> end)`, `try(function(...) return <mixed> <order> <mixed>, <mixed> == <mixed> end)`,
		`try(function(...) return - <mixed> end)`, `try(function(...) return #(<mixed>) end)`, `try(function(...) local o = <mixed> o[<key>] = o[<key>] return o(1) end)`,
		`try(math.<exact>, <argument>)`, `try(math.<binary>, <argument>, <argument>)`, `try(math.ldexp, <number>, <small>)`,
		`show(tostring(finite(math.<rounded>(<numeral> % 7))))`, `show(tostring(finite(<numeral> ^ <numeral>)), math.log10(10 ^ <size>), tostring(object))`},
	"base":  words(`2 8 10 16 36 1 "16" nil`),
	"exact": words(`abs ceil floor sqrt modf frexp deg rad`), "binary": words(`fmod mod min max`), "rounded": words(`exp log log10`),
	"errors": {`show(pcall(error, <any>, 0))`, `show(pcall(function(...) error(<string>) end))`, `show(pcall(function(...) error(<any>, <level>) end))`,
		`show(pcall(function() local function f() error("up", <level>) end f() end))`, `show(pcall(assert, <any>, <string>))`,
		`show(pcall(function(...) assert(<any>) end))`, `show(xpcall(function(...) <block> error({}) end, type))`, `try(function(...) <block> <save> error() end)`},
	"level": words(`0 1 2`),
}

func (g *generator) choose(choices ...string) string { return choices[g.IntN(len(choices))] }

// expand replaces each <rule> of a template. A < that begins no rule stays.
func (g *generator) expand(template string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(template, "<")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		name, rest, _ := strings.Cut(after, ">")
		if text, known := g.rule(name); known {
			out.WriteString(text)
			template = rest
		} else {
			out.WriteString("<")
			template = after
		}
	}
}

func (g *generator) rule(name string) (text string, known bool) {
	switch name {
	case "fields":
		return g.fields(true), true
	case "items":
		return g.fields(false), true
	case "function":
		return strings.NewReplacer("f1(", "many(", "f2(", "many(").Replace(g.expand("function(<parameters>) <body> end")), true
	}
	choices, known := grammar[name]
	if !known {
		return "", false
	}
	if g.depth >= maxDepth && strings.Contains(strings.Join(choices, ""), "<") {
		choices = choices[:1]
	}
	g.depth++
	defer func() { g.depth-- }()
	return g.expand(g.choose(choices...)), true
}

// fields is the inside of a constructor, often of a size next to where compilers change their ways.
func (g *generator) fields(withKeys bool) string {
	edges := []int{1, 16, 32, 50, 100, 150, 256, 512}
	count := edges[g.IntN(len(edges))] + g.IntN(5) - 2
	if g.IntN(2) == 0 {
		count = g.IntN(130)
	}
	fields := make([]string, max(count, 1))
	for i := range fields {
		fields[i] = g.choose(strconv.Itoa(i), strconv.Itoa(i), fmt.Sprintf(`"s%d"`, i), g.expand("<v>"), fmt.Sprintf("(unset%d or 0)", i))
	}
	for withKeys && g.IntN(4) > 0 {
		where := []int{g.IntN(len(fields)), min(len(fields), itemsPerFlush), len(fields)}[g.IntN(3)]
		fields = slices.Insert(fields, where, g.expand("<field>"))
	}
	return strings.Join(fields, ", ")
}

func generateProgram(seed uint64) string {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	lines := []string{`saved, library = {}, {inner = {}, echo = function(_, ...) return ... end}`}
	for _, start := range []string{
		`n1, n2 = 1, 2.5`, `n3 = 7`, `s1, s2 = "one two", "3"`, `t1 = {1, 2, x = 3}`, `t2 = {}`, `l1, l2 = {4, 6, 5}, {}`, `f1, f2 = many, none`, `v1, v2 = 1, nil`, `v3, v4 = false, "v"`,
	} {
		lines = append(lines, g.choose("local ", "local ", "")+start)
	}
	for range 12 {
		lines = append(lines, g.expand("<statement>"))
	}
	return strings.Join(append(lines, `show(v1, v2, v3, v4, n1, n2, n3, s1, s2, t1, t2, l1, l2)`, `for i = 1, #saved do show(saved[i]()) end`), "\n")
}
