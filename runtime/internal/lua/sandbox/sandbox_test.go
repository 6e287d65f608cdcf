package sandbox

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	lua "github.com/yuin/gopher-lua"

	"github.com/derethkit/derethkit/internal/testkit/memtest"
)

// testMemory is a limit that is quickly reached.
const testMemory = 32 << 20

// run runs a script with the real limits.
func run(text string) (printed string, err error) {
	return runWithin(MaxMemory, text, func() {})
}

// runWithin runs a script whose function wait returns at once with a new budget, and calls ended before closing the VM.
func runWithin(memoryLimit int, text string, ended func()) (printed string, err error) {
	program, err := Compile("test.lua", []byte(text))
	if err != nil {
		return "", err
	}
	vm := New("test.lua", func(int) error { return nil })
	defer vm.Close()
	vm.memoryLimit = memoryLimit
	var out strings.Builder
	vm.SetGlobal("print", vm.Function(func(l *lua.LState) int {
		out.WriteString(CheckString(l, 1) + "\n")
		return 0
	}))
	vm.SetGlobal("wait", vm.Function(func(*lua.LState) int {
		vm.Wait(func(wake func()) func() {
			wake()
			return func() {}
		})
		return 0
	}))
	vm.Start(program)
	err = vm.Run()
	ended()
	return out.String(), err
}

func TestTheMirrorsMatchGopherLua(t *testing.T) {
	state := reflect.TypeFor[lua.LState]()
	current, _ := state.FieldByName("currentFrame")
	stack, _ := state.FieldByName("reg")
	for mirror, original := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[table](): reflect.TypeFor[lua.LTable](), reflect.TypeFor[frame](): current.Type.Elem(), reflect.TypeFor[registry](): stack.Type.Elem(),
	} {
		for i := range mirror.NumField() {
			if a, b := mirror.Field(i), original.Field(i); a.Name != b.Name || a.Offset != b.Offset || a.Type != b.Type && a.Name != "Parent" {
				t.Errorf("%v has %+v, and %v has %+v", mirror, a, original, b)
			}
		}
	}
}

func TestTheLibraryAgreesWithCLua(t *testing.T) {
	script, _ := os.ReadFile("testdata/library.lua")
	want, _ := os.ReadFile("testdata/library.txt")
	got, err := run(string(script))
	if diff := cmp.Diff(string(want), got); err != nil || diff != "" || got == "" {
		t.Error(err, diff)
	}
}

func TestNothingLeadsOut(t *testing.T) {
	_, err := run(`
for name in ("io os package require module dofile loadfile load loadstring debug channel coroutine getfenv setfenv newproxy collectgarbage _printregs"):gmatch("%S+") do
  assert(_G[name] == nil, name)
end
assert(getmetatable("") == false and ("").dump == nil and ("").__index == nil and getmetatable(_G) == nil)
assert(not pcall(setmetatable, "", {}) and not pcall(setmetatable, 1, {}))`)
	if err != nil {
		t.Error(err)
	}
}

func TestRunawaysAreStoppedAtTheirLine(t *testing.T) {
	const steps, memory, long = "the limit is 2000000 steps", "too much memory", "string is too long"
	const big = `local s, t = ("x"):rep(200000), {} `
	for _, c := range []struct{ line, want string }{
		{`while true do end`, steps},
		{`::again:: goto again`, steps},
		{`local function f() return f() end f()`, steps},
		{`while true do pcall(function() while true do end end) end`, steps},
		{`local function f() while true do end end while true do xpcall(f, f) end`, steps},
		{`while true do pcall(error) end`, steps},
		{`table.sort({1, 2}, function() while true do end end)`, steps},
		{`("a"):rep(40):find(("a*"):rep(40) .. "b")`, steps},
		{big + `s:gsub(".-y", "")`, steps},
		{big + `s:find("%bxy")`, steps},
		{big + `local other = s:upper():lower() while s <= other do end`, steps},
		{big + `while true do t[s] = tonumber(s) end`, steps},
		{big + `for i = 1, 100000 do t[i] = 1 end t[100000] = nil while #t > 0 do end`, steps},
		{big + `for i = 1, 100000 do t[i], t[i - 1] = 1, nil end while next(t) do end`, steps},
		{big + `for i = 1, 100000 do t[i] = 1 end while true do table.insert(t, 1, 1) table.remove(t, 1) end`, steps},
		{big + `for i = 1, 50000 do t[i] = i * 7919 % 50021 end while true do table.sort(t) end`, steps},
		{big + `while true do t = {unpack(t, 1, 3000)} end`, steps},
		{`local function f() f() end f()`, "stack overflow"},
		{`local function f() pcall(f) f() end f()`, "too many calls of pcall"},
		{`local t = setmetatable({}, {__index = function(t, k) return t[k] + 1 end}) t = t.x`, "stack overflow"},
		{`local t = {} setmetatable(t, {__index = t}) t = t.x`, "too many recursions"},
		{`tostring(setmetatable({}, {__tostring = tostring}))`, "stack overflow"},
		{`local function f(...) return f(1, ...) end f()`, steps},
		{`unpack({}, -2^62, 2^62)`, "too many results"},
		{`local s = "x" while true do s = s .. s end`, long},
		{`pcall(string.rep, "xx", 2^62)`, long},
		{big + `s:gsub("x", s)`, long},
		{big + `table.concat({s:byte(1, 30)}, s)`, long},
		{big + `s = s:rep(20) string.format("%s%s", s, s)`, long},
		{`string.format("%999999999d", 1)`, "invalid option"},
		{`local s = ("x"):rep(2^22 - 30) while true do s = select(2, pcall(function() error(s) end)) end`, long},
		{`table.insert({}, -2^31, 1)`, steps},
		{`table.sort({1, 2, 3, 4, 5}, function() return true end)`, "invalid order function"},
		{big + `while true do s:find("y") end`, steps},
		{`x = 1e`, "malformed number"},
		{`for i = 1, 2 do ` + strings.Repeat("x = y ", 50000) + `end`, "loop is too long"},
		{strings.Repeat("f(function() end) ", maxFunctions+1), "too many functions"},
		{big + `while true do t[#t + 1] = (s .. #t):gmatch("x") wait() end`, memory},
		{big + `local function f(...) wait() f(s .. 1, s .. 2, s .. 3, s .. 4, ...) end f()`, memory},
		{big + `s = s:rep(2) local function f() wait() string.gsub("ab", ".", function(c) return c == "a" and s or pcall(f) end) end f()`, memory},
		{`x = ` + strings.Repeat("{", 50000) + strings.Repeat("}", 50000), "nested more than"},
		{`x = x` + strings.Repeat("+1", 50000), "nested more than"},
		{`x = "`, "unterminated string"},
		{`if x then`, "end of the file"},
		{`break`, "no loop to break"},
	} {
		if _, err := runWithin(testMemory, "\n"+c.line, func() {}); err == nil || !strings.HasPrefix(err.Error(), "test.lua:2: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.200s gives %.200v", c.line, err)
		}
	}
}

func TestTheEstimateOfMemoryIsNearGos(t *testing.T) {
	for _, hoard := range []string{
		`t[i] = i + 0.5`, `t[i * 1000] = i`, `t["key" .. i] = i`, `t = {next = t}`, `local u = {} u.a, u[1] = t, i t = u`,
		`local old = t t = function() return old, i end`, `t[i] = ("x"):rep(300) .. i`,
	} {
		t.Run(hoard, func(t *testing.T) {
			before, took := memtest.Live(), 0
			_, err := runWithin(testMemory, `t = {} for i = 1, 1e9 do `+hoard+` if i % 5000 == 0 then wait() end end`, func() { took = memtest.Live() - before })
			if err == nil || !strings.Contains(err.Error(), "too much memory") || took < testMemory/2 || took > testMemory*7/4 {
				t.Errorf("at %d MiB: %v", took>>20, err)
			} else {
				t.Logf("%d MiB", took>>20)
			}
		})
	}
}

func TestGarbageIsNotHeldAgainstAScript(t *testing.T) {
	_, err := runWithin(testMemory, `
local seen, parts, same, s = {}, {}, {}, ("x"):rep(200000)
for i = 1, 1000 do same[i], parts[i] = s, (s .. i):sub(-3) wait() end
for i = 1, 4000 do local key = s:sub(1, 10000) .. i seen[key] = 1 seen[key] = nil if i % 100 == 0 then wait() end end
local count = 0
for i = 1, 500 do seen["k" .. i] = i end
for key in pairs(seen) do seen[key], count = nil, count + 1 local garbage = s .. key wait() end
assert(count == 500, count)`, func() {})
	if err != nil {
		t.Error(err)
	}
}

func BenchmarkAWholeBudget(b *testing.B) {
	for b.Loop() {
		if _, err := run(`local t, n = {x = 1}, 0 while true do n = n + t.x end`); err == nil {
			b.Fatal("it ended")
		}
	}
}

func BenchmarkAWait(b *testing.B) {
	if _, err := run(`for i = 1, ` + lua.LNumber(b.N).String() + ` do wait() end`); err != nil {
		b.Fatal(err)
	}
}
