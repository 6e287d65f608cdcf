package sandbox

import (
	"fmt"
	"strings"
	"testing"
)

func numbers(count int) string {
	var list strings.Builder
	for i := range count {
		fmt.Fprintf(&list, "%d,", i+1)
	}
	return list.String()
}

// pinned has a case for each way in which gopher-lua differs from Lua 5.1.
var pinned = []struct{ script, want string }{
	// Assignments
	{`local a, b = 1, 2 a, b = b, a return a, b`, `2 1`},
	{`local a, b = 0, 1 for i = 1, 10 do a, b = b, a + b end return a`, `55`},
	{`local p, x = {x = 1}, 5 p.x, x = x, p.x return x, p.x`, `1 5`},
	{`local i, t = 1, {} t[i], i = 20, i + 1 return i, t[1], t[2]`, `2 20 nil`},
	{`local i, t = 1, {} local function f() i = 2 return 9 end t[i] = f() return t[1], t[2]`, `nil 9`},
	{`local x, t = 1, {} x = t.absent and 2 return x`, `nil`},
	{`local x, t = 1, {y = 2} x = (t.y or 3) and x return x`, `1`},
	{`local function f(a) local b = 2 a = (tostring(a)) return a, b end return f(1)`, `1 2`},
	{`local function f(...) local a, b = 1, 2 a = (...) return a, b end return f(7)`, `7 2`},
	{`local f = 1 local f = function() return f end return f()`, `1`},

	// Constructors
	{`return #{"go", n = tonumber("5")}`, `1`},
	{`local t = {` + numbers(50) + `x = tostring(0), y = {}} return #t, t[1], t[2]`, `50 1 2`},
	{`local t = {` + numbers(50) + `unpack({51, 52})} return #t, t[1], t[52]`, `52 1 52`},
	{`local t = {` + numbers(26000) + `} return #t, t[25551], t[26000]`, `26000 25551 26000`},
	{`local t = {"item", [1] = "key", [3] = "c", "b"} return t[1], #t`, `item 3`},
	{`return #{1, nil, 3}, #{1, nil, 3, nil}, #{nil, nil}`, `3 1 0`},

	// Loops and closures
	{`local n = 0 for _ in pairs({1, 2}) do break end while true do break end repeat if false then n = 9 end n = n + 1 until n > 2 return n`, `3`},
	{`local n = 0 n = n + 10 while (false and 1 or n) < 13 do n = n + 1 end return n`, `13`},
	{`local f while true do do local x = 1 f = function() return x end break end end local y, z = 2, 3 return f()`, `1`},
	{`do local a, b, c, d, e, f = 1, 2, 3, 4, 5, 6 end local n = 0 for k in next, {7, 8} do n = n + k end return n`, `3`},
	{`local n = 0 for i = "1", "3" do n = n + i end return n`, `6`},
	{`return (function(...) return arg.n, arg[2] end)(5, 6)`, `2 6`},

	// Numbers and text
	{`return tonumber("3e2"), "012" + 1, 0010, tonumber("0x.8"), tonumber("\r5\v"), 1e999, 0xFFFFFFFFFFFFFFFF`, `300 13 10 0.5 5 inf 1.844674407371e+19`},
	{`return tonumber("1_000"), tonumber("0b11"), tonumber("0x1F", 16), tonumber(101, 2), (pcall(function() return "1_0" + 1 end))`, `nil nil 31 5 false`},
	{`return 0.1 + 0.2, 1 / 3 .. "", 1e15, 2 ^ 53, -1 / 0, table.concat({1e100, 0.1 * 3}, ",")`, `0.3 0.33333333333333 1e+15 9.007199254741e+15 -inf 1e+100,0.3`},
	{`return 1 % 0.1, 5 % math.huge ~= 5, -5 % 3, math.mod(-5, 3)`, `0 true 1 -2`},
	{`return math.floor(math.log10(1e15)), math.log10(1000) == 3, 10 ^ 33 == 1e33, 1.1 ^ 10 == 2.5937424601000023`, `15 true true true`},
	{`return math.acos(0.99999999), math.asin(1), math.acos(-1)`, `0.00014142135671046 1.5707963267949 3.1415926535898`},
	{`return ("%5s|%g|%#x|%5.1f|%+i"):format("é", 1e6, 0, 1 / 0, 3), ("ab"):rep("2"), ("a)"):find(")")`, `   é|1e+06|0|  inf|+3 abab 2 2`},
	{`return select(2, pcall(error, "50%", 0)), select(2, pcall(error)), select(2, pcall(function() error("x") end))`, `50% nil test.lua:1: x`},

	// Tables
	{`local t = {[273] = "coin", [3000001] = "other coin", [0xA9B40025] = "cell"} return t[3000001], #t, table.maxn(t)`, `other coin 0 2847146021`},
	{`local t = {} t[3] = 3 t[2] = 2 local before = #t t[1] = 1 return before, #t`, `0 3`},
	{`local t = {} table.insert(t, 60000000, 1) return t[60000000], #setmetatable({}, {__len = function() return 9 end})`, `1 0`},
	{`local t = {3, 1, 5, 2, 4, 6} table.sort(t, function(a, b) return a % 2 < b % 2 end) return table.concat(t)`, `624513`},
}

// printResults prints on one line what a script returns.
func printResults(script string) string {
	return `local function line(...) local t = {} for i = 1, select("#", ...) do t[i] = tostring((select(i, ...))) end return table.concat(t, " ") end ` +
		`print(line((function() ` + script + ` end)()))`
}

func TestPinnedCases(t *testing.T) {
	for _, c := range pinned {
		if got, err := run(printResults(c.script)); err != nil || got != c.want+"\n" {
			t.Errorf("%.200s gives %q and %v, want %q", c.script, got, err, c.want)
		}
	}
}

func TestThePinnedValuesAreCLuas(t *testing.T) {
	var scripts []string
	for _, c := range pinned {
		scripts = append(scripts, printResults(c.script))
	}
	for i, got := range runInCLua(t, scripts) {
		if c := pinned[i]; got != c.want+"\n" {
			t.Errorf("%.200s gives %q in lua5.1, and %q is pinned", c.script, got, c.want)
		}
	}
}

// gopher-lua takes goto from Lua 5.2, so it must work as it does there.
func TestGotoKeepsClosuresRight(t *testing.T) {
	got, err := run(printResults(`
local count, saved = 0, {}
local function bump() count = count + 1 end
for i = 1, 3 do
  if i == 2 then local x = i saved[i] = function() return x end goto continue end
  local y = 10 * i
  saved[i] = function() return y end
  ::continue::
end
::again::
bump()
if count < 3 then goto again end
return count, saved[1](), saved[2](), saved[3]()`))
	if err != nil || got != "3 10 2 30\n" {
		t.Error(got, err)
	}
}

func TestTablesCostWhatTheyHold(t *testing.T) {
	const memory = 1 << 20
	for _, script := range []string{
		`local all = {} for i = 1, 300 do all[i] = {[273] = 1, [6000 + i] = 2, [3000001] = 3, [0x01D90100 + i] = 4} end`,
		`local queue = {} for i = 1, 100000 do queue[i], queue[i - 10] = i, nil assert(next(queue)) if i % 1000 == 0 then wait() end end`,
		`local seen = {} for i = 1, 50000 do seen[i * 7919], seen[(i - 5) * 7919] = i, nil if i % 1000 == 0 then wait() end end`,
	} {
		if _, err := runWithin(memory, script, func() {}); err != nil {
			t.Errorf("%s gives %v", script, err)
		}
	}
}

// dataFiles are ways to write a megabyte: what comes first, each entry by its number, and a test that they are there.
var dataFiles = map[string]struct{ start, entry, end string }{
	"numbers": {`local t = {`, `%d,`, `} assert(#t == COUNT and t[COUNT] == COUNT)`},
	"by id":   {`local t = {`, `[%[1]d001]="n%[1]d",`, `} assert(t[COUNT001] == "nCOUNT")`},
	"records": {`local t = {`, `{id=%d},`, `} assert(t[COUNT].id == COUNT)`},
	"globals": {``, `item%[1]d = %[1]d `, `assert(itemCOUNT == COUNT)`},
	"text":    {`local t, s = {}, [[`, "%[1]d,name %[1]d\n", `]] for id, name in s:gmatch("(%d+),([^\n]*)") do t[tonumber(id)] = name end assert(t[COUNT] == "name COUNT")`},
}

func dataFile(kind string) string {
	var text strings.Builder
	form, count := dataFiles[kind], 0
	for text.Len() < 1<<20 {
		count++
		fmt.Fprintf(&text, form.entry, count)
	}
	return form.start + text.String() + strings.ReplaceAll(form.end, "COUNT", fmt.Sprint(count))
}

func TestAMegabyteOfDataFits(t *testing.T) {
	for kind := range dataFiles {
		if _, err := run(dataFile(kind)); err != nil {
			t.Errorf("%s: %v", kind, err)
		}
	}
}

func BenchmarkAMegabyteOfData(b *testing.B) {
	for kind := range dataFiles {
		b.Run(kind, func(b *testing.B) {
			text := dataFile(kind)
			for b.Loop() {
				if _, err := run(text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
