-- Prints what the replaced library functions and pcall do. library.txt is what "lua5.1 library.lua" prints.
local function show(...)
  local values = { ... }
  for i = 1, select("#", ...) do values[i] = tostring(values[i]) end
  print(table.concat(values, " "))
end

for _, c in ipairs({
  { "hello world", "o w" }, { "hello", "l+" }, { "hello", "^h(.-)o$" }, { "hello", "^e" }, { "a.b", "%." }, { "", "" }, { "abc", "" },
  { "key = value", "(%w+)%s*=%s*(%w+)" }, { "f(a(b)c)d", "%b()" }, { "THE (quick) fox", "%f[%a]%a+" }, { "abab", "(ab)%1" },
  { "hello", "()ll()" }, { "a]b-c", "[]-]" }, { "a-z", "[a%-z]+" }, { "x^y", "[^%a]" }, { "a$b", "$b" }, { "aaa", "a-" }, { "ab", "a?c?b" },
  { "0x1F!\t", "%x+%p%c" }, { "Ab1", "%u%l%D*" }, { "abc", "((a)(b))" },
}) do
  show(c[1]:find(c[2]))
  show(c[1]:match(c[2]))
  show(c[1]:gsub(c[2], "<%0|%1>"))
end
for _, bad in ipairs({ "(", ")", "%", "[a", "%b", "%fa", "%1" }) do show(bad, (pcall(string.match, "a", bad))) end
for word, n in ("a1 b2"):gmatch("(%a)(%d)") do show(word, n) end
show(("a.b"):find(".", 1, true))
show(("abab"):find("a", -2))
show(("abc"):find("", 10))
show(("a b c"):gsub("%a", { a = 1, b = false }))
show(("a b c"):gsub("%a", string.upper, 2))
show(("50"):gsub("%d+", "%0%%"))
show(("hello"):sub(2, -2), ("hello"):sub(-30, 2), ("hello"):sub(4, 2), ("Hé"):upper(), ("ab"):reverse(), ("ab"):rep(2), ("a"):rep(-1))
show(("abc"):byte(), ("abc"):byte(2, -1))
show(string.char(72, 105), ("%5.1f|%-4d|%03d|%x|%5s|%.2s|%q|%%|%c|%g|%g|%e"):format(1.25, 3.9, 7, 255, "ab", "xyz", 'a"b', 65, 0.1, 1 / 3, 5))
show((pcall(string.format, "%d")), (pcall(string.format, "%100d", 1)), (pcall(string.format, "%", 1)))

local list = { 3, 1, 2 }
table.insert(list, 5)
table.insert(list, 1, 9)
show(table.remove(list), table.remove(list, 2), table.concat(list, ","), unpack(list, 2, 4))
table.sort(list)
list[#list] = nil
show(table.remove(list), #list, table.remove({}))
list = { "b", "c", "a" }
table.sort(list, function(a, b) return a > b end)
show(table.concat(list, "", 2), (pcall(table.concat, { {} })), (pcall(math.random, 0)), math.random(4, 4))
local mixed, count = { 1, 2, 3, x = 1, y = 2, [0] = 3, [1.5] = 4 }, 0
for key in pairs(mixed) do mixed[key], count = nil, count + 1 end
show(count, next(mixed))

local n = 0
local function bump() n = n + 1 end
local kept
pcall(function() local inner = "kept" kept = function() return inner end error("x") end)
bump()
show(n, kept(), select(2, xpcall(function() error({ code = 7 }) end, function(e) return e.code end)), pcall(select, 2, "a", "b"))
