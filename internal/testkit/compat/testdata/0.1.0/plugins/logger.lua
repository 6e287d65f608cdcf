-- Logs the objects that come and go, and lists the nearest in a panel.
--   /log on, /log off    whether to log in the chat
--   /log TEXT            lists the objects in sight that have TEXT in their name
require_api(1)

local ROWS = 10
local PER_SECOND = 40 -- arriving in a town shows hundreds of objects at once
local logged, skipped = 0, 0

local function describe(o)
  return string.format("%s (%s %s) at %s", o.name, o.kind, o.id, loc(o))
end

local function log(line)
  if logged < PER_SECOND then
    logged = logged + 1
    print(line)
  else
    skipped = skipped + 1
  end
end

on("object_appeared", function(o)
  if setting("chat", true) then log("Appeared: " .. describe(o)) end
end)

on("object_left", function(o)
  if setting("chat", true) then log("Left: " .. describe(o)) end
end)

every(1, function()
  if skipped > 0 then print("and " .. skipped .. " more") end
  logged, skipped = 0, 0

  local near, lines = objects(), {}
  for i = 1, math.min(#near, ROWS) do
    lines[i] = string.format("%.0f m  %s", distance(near[i]), near[i].name)
  end
  panel("Objects: " .. #near, lines)
end)

command("log", "on, off, or TEXT to find objects by name", function(text)
  if text == "on" or text == "off" then
    set_setting("chat", text == "on")
    print("The log is " .. text .. ".")
    return
  end
  local found = 0
  for _, o in ipairs(objects()) do
    if o.name:lower():find(text:lower(), 1, true) then
      found = found + 1
      log(describe(o))
    end
  end
  print(found .. " found.")
end)
