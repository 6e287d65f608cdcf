-- Walks a route of points, which it keeps in its settings and marks in the world.
--   /route add [PLACE]   adds the spot where you stand, or a place
--   /route list          /route clear
--   /route go            walks it once
--   /route loop          walks it until /route stop, also after a restart
require_api(1)

local MAX_POINTS = 200
local points = setting("points", {})
local trip -- the walk under way; one that finds itself replaced gives up

local function show()
  for i, point in ipairs(points) do
    local color = trip and trip.next == i and "#40FF40" or "#FFD040"
    marker(tostring(i), point, { label = tostring(i), color = color })
  end
  if trip then
    panel("Route", { "Point " .. trip.next .. " of " .. #points })
  else
    panel()
  end
end

local function stop()
  if trip then move() end
  trip = nil
  set_setting("looping", nil)
  show()
end

-- reach returns the outcome of walking to the trip's next point. It tries again after a death or a lost connection.
local function reach(mine)
  while true do
    wait_ready()
    if trip ~= mine then return end
    local outcome = walk_to(points[mine.next])
    if outcome == "arrived" or player().ready then return outcome end
  end
end

local function walk(looping)
  if #points < (looping and 2 or 1) then
    print("The route is too short. Stand somewhere and type /route add.")
    return
  end
  local mine = { next = 1 }
  trip = mine
  set_setting("looping", looping or nil)
  while looping or mine.next <= #points do
    if mine.next > #points then mine.next = 1 end
    show()
    local outcome = reach(mine)
    if trip ~= mine then return end
    if outcome ~= "arrived" then
      print("The route ended before point " .. mine.next .. ": " .. tostring(outcome) .. ".")
      trip = nil -- whoever interrupted it has the keys now
      return stop()
    end
    mine.next = mine.next + 1
  end
  print("The route is done.")
  stop()
end

local verbs = { stop = stop }

function verbs.go() walk(false) end

function verbs.loop() walk(true) end

function verbs.add(text)
  local point, problem = place(text ~= "" and text or player())
  if text == "" and not player().ready then
    print("You are not in the world yet.")
  elseif not point then
    print(problem)
  elseif #points >= MAX_POINTS then
    print("The route is full.")
  else
    table.insert(points, point)
    set_setting("points", points)
    show()
    print("Point " .. #points .. " is " .. loc(point))
  end
end

function verbs.list()
  for i, point in ipairs(points) do print(i .. ": " .. loc(point)) end
  print("The route has " .. #points .. " points.")
end

function verbs.clear()
  stop()
  for i in ipairs(points) do remove_marker(tostring(i)) end
  points = {}
  set_setting("points", nil)
  print("The route is empty.")
end

local HELP = "add [PLACE], list, clear, go, loop or stop"

command("route", HELP, function(line)
  local verb, rest = line:match("^(%S*)%s*(.*)")
  local run = verbs[verb:lower()]
  if run then run(rest) else print("/route " .. HELP) end
end)

show()
if setting("looping") then walk(true) end
