-- What the generated programs call. It runs before each, here and in lua5.1.
local function describe(value, depth)
  local kind = type(value)
  if kind == "string" then return string.format("%q", value) end
  if kind == "number" then return value ~= value and "nan" or string.format("%.17g", value + 0) end
  if kind == "function" or kind == "table" and depth == 0 then return kind end
  if kind ~= "table" then return tostring(value) end
  local entries = {}
  for key, item in pairs(value) do entries[#entries + 1] = describe(key, 0) .. "=" .. describe(item, depth - 1) end
  if #entries > 200 then -- too many to sort within the limit
    local sum = 0
    for _, entry in ipairs(entries) do
      local a, b, c = entry:byte(-3, -1)
      sum = sum + (tonumber(entry:match("^%d+")) or 1) * (a + 3 * b + 7 * c)
    end
    return "{" .. #entries .. " entries, sum " .. sum .. "}"
  end
  table.sort(entries)
  return "{" .. table.concat(entries, " ") .. "}"
end

function show(...)
  local values = { ... }
  for i = 1, select("#", ...) do values[i] = describe(values[i], 2) end
  print(table.concat(values, " "))
end

-- try shows that there was an error, and not its wording.
local function report(ok, ...) if ok then show(...) else print("error") end end
function try(...) report(pcall(...)) end

function none() end
function many(...) return ... end
function traced(value) show("evaluated", value) return value end
function finite(n) return n > -1e300 and n < 1e300 and n ~= 0 and n or 0 end
function short(text) return text:sub(1, 40) end

local meta = { __call = function(_, ...) return select("#", ...), ... end }
for event in ("add sub mul div mod pow unm concat eq lt le len index newindex tostring"):gmatch("%a+") do
  meta["__" .. event] = function(a, b, c)
    show(event, type(a), b, c)
    return event ~= "le" and event
  end
end
object, other = setmetatable({}, meta), setmetatable({}, meta)
