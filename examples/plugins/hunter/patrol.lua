-- Follows a route of Virindi Tank while there is nothing else to do. The camp moves along with the character.
local config = require("hunter.config")
local hunt = require("hunter.hunt")

local patrol = {}

local started, finished -- the file, once this hunt has begun it; and once it has come to its end

local function is_following()
  local now = nav()
  return started ~= nil and now ~= nil and now.following
end

local function move_camp()
  hunt.camp = player().position
  remove_marker("camp")
end

function patrol.go_on()
  local file = config.get("route")
  if file == "" or file == finished or hunt.is_postponed("route") then return patrol.halt() end
  hunt.doing = "Following " .. file
  if is_following() and file == started then return end
  if hunt.check("follow " .. file, follow_nav(file, { resume = file == started, wait = false })) then
    started = file
  else
    hunt.postpone("route", 60)
  end
end

function patrol.halt()
  if is_following() then stop_order() end
end

function patrol.forget()
  patrol.halt()
  started, finished = nil, nil
end

-- begin_anew gives up a camp that is out of reach, since the route may pass by here too.
function patrol.begin_anew()
  if not started or finished or not player().ready then return end
  started = nil
  move_camp()
end

on("done", function(ended)
  if ended.action ~= "follow_nav" or not (hunt.camp and started) then return end
  move_camp()
  if ended.ok then
    finished = started
  elseif ended.outcome ~= "interrupted" then
    hunt.trouble = ended.error
    hunt.postpone("route", 60)
  end
end)

-- look_around comes before each round of duties, which go by the camp.
function patrol.look_around()
  if is_following() then move_camp() end
end

return patrol
