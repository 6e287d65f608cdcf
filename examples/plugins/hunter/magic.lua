-- Chooses spells from the spellbook, and keeps the buffs up.
local config = require("hunter.config")
local hunt = require("hunter.hunt")

local magic = {
  has_cast = false, -- since the weapon was last taken up
}

local LEAST_CHANCE = 0.5 -- of not fizzling
local COMPONENTS = 25 -- of each, to stock
local SHORTEST_BUFF, RENEW_AT = 120, 45 -- seconds

-- choose returns the hardest of some spells that can be cast now, or else nil and what is missing.
local function choose(candidates)
  table.sort(candidates, function(a, b) return a.difficulty > b.difficulty end)
  local missing
  for _, candidate in ipairs(candidates) do
    local needs = spell_needs(candidate.id)
    if needs.chance < LEAST_CHANCE then
      missing = missing or ("skill in " .. candidate.school .. " magic")
    elseif not hunt.is_postponed("spell " .. candidate.id) then
      for _, component in ipairs(needs.components) do hunt.stock(component, COMPONENTS) end
      if #needs.missing == 0 then return candidate end
      missing = table.concat(needs.missing, ", ")
    end
  end
  return nil, missing or "a spell"
end

local function find(words, fits)
  local found = {}
  for _, known in ipairs(spells(words)) do
    if fits(known) then table.insert(found, known) end
  end
  return found
end

function magic.bolt()
  return choose(find(config.get("spell"), function(s) return s.kind == "projectile" and s.target == "creature" end))
end

-- Only its description says which vital a boost restores.
function magic.boost(vital)
  return choose(find(vital, function(s) return s.kind == "boost" and s.helpful and s.target == "self" end))
end

local BAD_LUCK = { fizzled = true, resisted = true, interrupted = true }

-- cast returns false if trying again at once would be of no use.
function magic.cast(chosen, target)
  magic.has_cast = true
  local ok, problem, outcome = cast(chosen.id, target)
  if ok or BAD_LUCK[outcome] or target and (object(target) or { dead = true }).dead then return true end
  if outcome == "no_components" or not target then hunt.postpone("spell " .. chosen.id, 60) end
  return hunt.check("cast " .. chosen.name, ok, problem, outcome)
end

local function is_buff(s)
  return s.kind == "enchantment" and s.helpful and s.target == "self" and s.duration >= SHORTEST_BUFF
end

-- next_buff returns a spell that is stronger than whatever of its category is on the player, and will stay for a while.
local function next_buff()
  local powers = {}
  for _, e in ipairs(enchantments()) do
    if e.permanent or e.left > RENEW_AT then powers[e.category] = math.max(powers[e.category] or 0, e.power) end
  end
  return choose(find("", function(s) return is_buff(s) and s.difficulty > (powers[s.category] or -1) end))
end

function magic.buff()
  if not config.get("buff") or hunt.is_postponed("buffs") then return false end
  local buff = next_buff()
  if not buff then
    hunt.postpone("buffs", RENEW_AT / 3)
    return false
  end
  hunt.doing = "Casting " .. buff.name
  magic.cast(buff)
  return true
end

return magic
