-- Loots the corpses of the monsters that were fought, by the rules, and the character's own.
local config = require("hunter.config")
local fellows = require("hunter.fellows")
local hunt = require("hunter.hunt")
local rules = require("hunter.rules")
local wares = require("hunter.wares")

local loot = {}

local fallen = {} -- the monsters that were beaten and whose corpses are still to be looted, the oldest first
local DYING_TIME = 6 -- seconds that a corpse may take to appear
local kills = {} -- by id, those of them to which the character gave the last blow
local died_at -- until the character's corpse has been seen to

-- The server does not say whose a corpse is. It is the one that appears where the monster fell.
function loot.expect(monster)
  table.insert(fallen, { id = monster.id, name = monster.name, position = monster.position, at = time() })
end

on("kill", function(kill)
  if hunt.camp then kills[kill.object] = true end
end)

local function is_corpse_of(name, body) return body.name:sub(-#name - 1) == " " .. name end

on("object_appeared", function(body)
  if body.kind ~= "corpse" then return end
  for _, monster in ipairs(fallen) do
    if not monster.corpse and is_corpse_of(monster.name, body) and distance(body, monster) < 5 then
      monster.corpse = body.id
      return
    end
  end
end)

-- Only one player can have a corpse open, so among hunters it goes to whoever struck the last blow.
local function next_corpse()
  while fallen[1] and (fallen[1].corpse or time() - fallen[1].at > DYING_TIME) do
    local monster = table.remove(fallen, 1)
    local body = monster.corpse and object(monster.corpse)
    local is_own = kills[monster.id] or not fellows.together()
    kills[monster.id] = nil
    if body and is_own then return body end
  end
end

local function open(body, is_retry)
  local opened = container()
  if opened and opened.object == body.id then return true end -- a second use would close it
  local ok, problem, outcome = use(body, { wait = true })
  if outcome == "refused" and object(body) and not is_retry then -- the character may have been busy, or the corpse in use
    sleep(1)
    return open(body, true)
  end
  return hunt.check("open " .. body.name, ok, problem, outcome) and container() ~= nil
end

local function take(thing)
  local action = rules.decide(config.get("loot"), thing)
  if action == "skip" or not hunt.check("take " .. thing.name, pick_up(thing)) then return end
  hunt.looted = hunt.looted + 1
  wares.note(item(thing) and thing.id, thing.name, action == "sell")
end

local to_salvage = {}

on("looted", function(taken)
  if not hunt.camp then return end
  hunt.looted = hunt.looted + 1
  wares.note(taken.item, taken.name, taken.action == "sell")
  if taken.item and taken.action == "salvage" then table.insert(to_salvage, taken.item) end
end)

-- take_by_profile takes nothing if the profile cannot be read, since the other rules may sell what it would keep.
local function take_by_profile(file)
  local loaded = loot_profile()
  local is_loaded = loaded and (loaded.file == file or loaded.file == file .. ".utl")
  if not (is_loaded or hunt.check("read " .. file, load_loot_profile(file))) then return end
  to_salvage = {}
  hunt.check("take all the loot", take_loot())
  for _, id in ipairs(to_salvage) do hunt.check("salvage the loot", salvage({ id }, { confirmed = true })) end
end

local function take_by_rules()
  for _, thing in ipairs(container().items) do take(thing) end
end

function loot.loot()
  local body = next_corpse()
  if body then
    hunt.doing = "Looting " .. body.name
    if open(body) then
      local profile = config.get("profile")
      if profile == "" then take_by_rules() else take_by_profile(profile) end
      close_container()
    end
  end
  return body ~= nil or #fallen > 0 -- it waits for a corpse that has yet to appear
end

local function empty_own_corpse()
  for _, body in ipairs(objects({ kind = "corpse", within = 10 })) do
    if is_corpse_of(player().name, body) and not hunt.is_postponed(body.id) then
      if not (open(body) and hunt.check("take all from your corpse", take_all())) then return false end
      hunt.postpone(body.id, 3600)
      close_container()
    end
  end
  return true
end

function loot.recover_corpse()
  if not died_at or hunt.is_postponed("corpse") then return false end
  hunt.doing = "Going back for your corpse"
  if hunt.travel(died_at, 3, "your corpse") and empty_own_corpse() then
    died_at = nil
  else
    hunt.postpone("corpse", 120)
  end
  return true
end

on("death", function(death) died_at = hunt.camp and death.position end)

return loot
