-- Keeps health, stamina and mana up: by spells, kits, food and potions, or else by rest.
local config = require("hunter.config")
local hunt = require("hunter.hunt")
local magic = require("hunter.magic")

local recovery = {}

local VITALS = { "health", "stamina", "mana" }
local REMEDIES = 5 -- of each kit, food or potion, to stock
local LOW, RESTED = 20, 25 -- per cent: when stamina and mana are low, and how much more ends a rest

local function is_low(vital, margin)
  if vital == "mana" and hunt.style() ~= "magic" then return false end
  local level = player().vitals[vital]
  local limit = vital == "health" and config.get("heal") or LOW
  return 100 * level.current < (limit + margin) * level.max
end

local function find_remedy(vital)
  for _, category in ipairs({ "healing kit", "food" }) do
    for _, thing in ipairs(find_items(category)) do
      local about = not hunt.is_postponed(thing.id) and hunt.appraise(thing)
      if about and about.restores == vital then return thing end
    end
  end
end

local function apply(remedy)
  if use_kind(remedy) == "target" then return use_on(remedy) end
  return use(remedy, { wait = true })
end

local function restore(vital)
  local boost = magic.boost(vital)
  local remedy = not boost and find_remedy(vital)
  if not boost and not remedy then
    hunt.postpone(vital, 20)
    return false
  end
  hunt.doing = "Restoring " .. vital .. " with " .. (boost or remedy).name
  if not remedy then
    magic.cast(boost)
  elseif hunt.check("use " .. remedy.name, apply(remedy)) then
    hunt.stock(remedy, REMEDIES)
  else
    hunt.postpone(remedy.id, 60)
  end
  return true
end

-- due returns a vital that is low, unless there has lately been nothing to restore it with.
function recovery.due()
  for _, vital in ipairs(VITALS) do
    if is_low(vital, 0) and not hunt.is_postponed(vital) then return vital end
  end
end

function recovery.heal()
  local vital = recovery.due()
  return vital ~= nil and restore(vital)
end

-- A small store of mana can be above its limit, and still too little for a spell.
local function lacks_mana()
  local mana = player().vitals.mana
  return hunt.style() == "magic" and mana.current < mana.max and select(2, magic.bolt()) == "mana"
end

local resting = {} -- by vital

function recovery.rest()
  for _, vital in ipairs(VITALS) do
    resting[vital] = is_low(vital, resting[vital] and RESTED or 0) or vital == "mana" and lacks_mana()
    if resting[vital] then
      if not hunt.is_postponed(vital) and restore(vital) then return true end
      hunt.doing = "Resting for " .. vital
      if combat().mode ~= "peace" then set_mode("peace") end -- vitals come back faster at peace
      sleep(1)
      return true
    end
  end
  return false
end

return recovery
