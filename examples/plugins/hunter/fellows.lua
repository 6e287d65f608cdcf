-- Keeps hunters in one fellowship. Each has the same list of names, and the first on it recruits the others.
local config = require("hunter.config")
local hunt = require("hunter.hunt")

local fellows = {}

-- An administrator's name is shown with a plus.
local function plain(name) return name:lower():match("^[%s+]*(.-)%s*$") end

local function listed()
  local places, count = {}, 0
  for name in config.get("fellows"):gmatch("[^,%s][^,]*") do
    count = count + 1
    places[plain(name)] = count
  end
  return places
end

local function recruit_those_near(places)
  for _, member in ipairs(fellowship().members) do places[plain(member.name)] = nil end
  for _, other in ipairs(objects({ kind = "player" })) do
    if places[plain(other.name)] then hunt.check("recruit " .. other.name, recruit(other)) end
  end
end

-- together returns whether the character is in a fellowship with other hunters.
function fellows.together()
  local places = listed()
  for _, member in ipairs(fellowship().members) do
    if member.id ~= player().id and places[plain(member.name)] then return true end
  end
  return false
end

function fellows.gather()
  local places = listed()
  local own_place, current = places[plain(player().name)], fellowship()
  if not own_place then return end
  if current.leader == player().id then
    recruit_those_near(places)
  elseif #current.members > 0 then
    return
  elseif own_place == 1 then
    set_option("share_loot", true) -- or only whoever has done most harm may open a corpse
    hunt.check("found a fellowship", create_fellowship("Hunters"))
  elseif options().ignore_fellowship then
    set_option("ignore_fellowship", false)
  end
end

on("question", function(question)
  if hunt.camp and question.kind == "fellowship" and listed()[plain(question.from)] then answer(question.id, true) end
end)

return fellows
