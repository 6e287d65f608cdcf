-- Loots the corpses of the monsters that were fought, by the rules, and the character's own.
local config = require("hunter.config")
local hunt = require("hunter.hunt")
local rules = require("hunter.rules")

local loot = {}

local CORPSE_TIME = 3600 -- seconds; longer than any monster's corpse lasts
local fought = {} -- the names of monsters
local died_at -- until the character's corpse has been seen to

-- for_sale returns, by id, the names of what was looted to be sold. Nothing else is ever sold. The name tells whether a
-- server has given the id to another item since.
function loot.for_sale() return setting(player().name .. ".for_sale", {}) end

local function mark_for_sale(thing)
  local marked = { [thing.id] = thing.name }
  for id, name in pairs(loot.for_sale()) do
    if item(id) then marked[id] = name end
  end
  set_setting(player().name .. ".for_sale", marked)
end

function loot.expect(monster) fought[monster.name] = true end

local function is_ours(body)
  for name in pairs(fought) do
    if body.name:sub(-#name) == name then return true end
  end
  return false
end

local function open(body)
  local opened = container()
  if opened and opened.object == body.id then return true end -- a second use would close it
  return hunt.check("open " .. body.name, use(body, { wait = true })) and container() ~= nil
end

local function take(thing)
  local action = rules.decide(config.get("loot"), thing)
  if action == "skip" or not hunt.check("take " .. thing.name, pick_up(thing)) then return end
  hunt.looted = hunt.looted + 1
  if action == "sell" and item(thing) then mark_for_sale(thing) end -- it is gone if it has joined a stack
end

function loot.loot()
  for _, body in ipairs(objects({ kind = "corpse", within = config.get("range") })) do
    if not hunt.is_postponed(body.id) and is_ours(body) then
      hunt.doing = "Looting " .. body.name
      hunt.postpone(body.id, CORPSE_TIME)
      if open(body) then
        for _, thing in ipairs(container().items) do take(thing) end
        close_container()
      end
      return true
    end
  end
  return false
end

local function empty_own_corpse()
  local ending = " " .. player().name
  for _, body in ipairs(objects({ kind = "corpse", within = 10 })) do
    if body.name:sub(-#ending) == ending and not hunt.is_postponed(body.id) then
      if not (open(body) and hunt.check("take all from your corpse", take_all())) then return false end
      hunt.postpone(body.id, CORPSE_TIME)
      close_container()
    end
  end
  return true
end

function loot.recover_corpse()
  if not died_at or hunt.is_postponed("corpse") then return false end
  hunt.doing = "Going back for your corpse"
  if hunt.go(died_at, 3, "your corpse") and empty_own_corpse() then
    died_at = nil
  else
    hunt.postpone("corpse", 120)
  end
  return true
end

on("death", function(death) died_at = hunt.camp and death.position end)

return loot
