-- Chooses a monster, and fights it.
local config = require("hunter.config")
local hunt = require("hunter.hunt")
local loot = require("hunter.loot")
local magic = require("hunter.magic")
local recovery = require("hunter.recovery")

local fight = {}

local FAR, NEAR = 18, 4 -- metres from which to shoot or cast: at first, and when that does no harm
local CLOSE_IN, GIVE_UP = 20, 60 -- seconds without doing harm
local MOST_FAILURES = 4
local AMMUNITION = 100 -- to stock

local harmed_at, least_health, failures -- of the fight under way
local last_hit = { at = -math.huge, line = "" }

local function is_fair_game(creature)
  return creature.attackable and not creature.dead and not hunt.is_postponed(creature.id)
end

-- The server tells of a hit with only the attacker's name.
local function find_attacker()
  if time() - last_hit.at > 5 then return nil end
  for _, creature in ipairs(objects({ kind = "creature", within = 2 * FAR })) do
    if is_fair_game(creature) and last_hit.line:find(creature.name, 1, true) then return creature end
  end
end

local function find_prey()
  local range = config.get("range")
  for _, creature in ipairs(objects({ kind = "creature", within = 2 * range })) do
    local about = is_fair_game(creature) and distance(creature, hunt.camp) <= range and hunt.appraise(creature)
    if about and about.level <= sheet().level + config.get("levels") then return creature end
  end
end

local function engage(monster)
  hunt.target, harmed_at, least_health, failures = monster, time(), 1, 0
  select_object(monster, { wait = false }) -- so that the server reports its health
end

-- strike does nothing if somebody else has killed the monster meanwhile.
local function strike(monster)
  return not hunt.target or hunt.check("attack " .. monster.name, attack(monster, { wait = true }))
end

local function get_in_range(monster, range)
  return hunt.go(monster, time() - harmed_at < CLOSE_IN and math.min(FAR, 0.8 * range) or NEAR, monster.name)
end

-- Each style returns whether its attack went well. Without its means, it falls back on melee.
local styles = {}

function styles.melee(monster) return hunt.check("draw a weapon", set_mode("melee")) and strike(monster) end

function styles.bow(monster)
  local ok, problem, outcome = set_mode("missile")
  if outcome == "refused" and player().ready then
    hunt.report("Fighting in melee, since " .. problem .. ".")
    return styles.melee(monster)
  end
  local missile = ammunition()
  if missile then hunt.stock(missile, AMMUNITION) end
  return ok and get_in_range(monster, math.huge) and strike(monster)
end

function styles.magic(monster)
  local bolt, missing = magic.bolt()
  if not bolt then
    hunt.report("Fighting in melee, for want of " .. missing .. ".")
    return styles.melee(monster)
  end
  return get_in_range(monster, spell_needs(bolt.id).range) and magic.cast(bolt, monster)
end

-- continue goes on with the fight under way, or answers an attack.
function fight.continue()
  local monster = hunt.target and object(hunt.target)
  if hunt.target and not (monster and is_fair_game(monster)) then hunt.target, monster = nil, nil end
  if not monster then
    monster = find_attacker()
    if not monster then return false end
    engage(monster)
  end

  hunt.doing = "Fighting " .. monster.name
  if not styles[hunt.style()](monster) and not recovery.due() then failures = failures + 1 end
  if hunt.target and (failures >= MOST_FAILURES or time() - harmed_at > GIVE_UP) then
    hunt.report("Leaving " .. monster.name .. " alone for a while, since nothing harms it.")
    hunt.postpone(monster.id, 120)
  end
  return true
end

-- rearm takes up the weapon again after a buff or a heal, for which the wand has taken its place.
function fight.rearm()
  if not magic.has_cast then return false end
  magic.has_cast = false
  if hunt.style() == "magic" or hunt.style_in_hand() ~= "magic" then return false end
  hunt.doing = "Putting the wand away"
  if not (hunt.style() == "bow" and set_mode("missile")) then hunt.check("draw a weapon", set_mode("melee")) end
  return true
end

function fight.stand_down()
  if player().ready and player().name == hunt.character then fight.rearm() end
  if hunt.camp then return end -- a new hunt has begun meanwhile
  hunt.doing = "Not hunting"
  set_combat(false)
end

function fight.begin()
  local monster = find_prey()
  if monster then engage(monster) end
  return monster ~= nil
end

on("selection", function(selected)
  if not hunt.target or selected.object ~= hunt.target.id or not selected.has_health then return end
  if selected.health < least_health then harmed_at, least_health, failures = time(), selected.health, 0 end
end)

on("object_changed", function(changed)
  if not hunt.target or changed.id ~= hunt.target.id or not changed.dead then return end
  hunt.target, hunt.wins, hunt.deaths_in_a_row = nil, hunt.wins + 1, 0
  loot.expect(changed)
end)

on("chat", function(chat)
  if chat.kind == "hurt" then last_hit = { at = time(), line = chat.line } end
end)

on("teleport", function() hunt.target = nil end)

-- An attack lasts until the monster dies, so it is broken off for what cannot wait.
every(0.5, function()
  if hunt.target and combat().attacking and (recovery.due() or time() - harmed_at > GIVE_UP) then stop_order() end
end)

return fight
