-- The hunt under way: what all the duties share.
local config = require("hunter.config")

local hunt = {
  character = nil, -- the name of who hunts
  camp = nil, -- where it began; nil while there is no hunt
  ---@type ac.object?
  target = nil, -- the monster that is being fought
  doing = "Not hunting",
  trouble = nil, -- the latest thing that went wrong
  supplies = {}, -- by class, what it uses up, for the market to stock
  wins = 0,
  looted = 0,
  earned = 0,
  deaths = 0,
  deaths_in_a_row = 0,
}

local postponed = {} -- by key, the time until which something is left alone
local first_style -- that of the weapon in hand when the hunt began

function hunt.style_in_hand()
  for _, held in ipairs(inventory().wielded) do
    if held.category == "caster" then return "magic" end
    if held.category == "melee weapon" then return "melee" end
  end
  return ammunition() and "bow" or "melee"
end

function hunt.style()
  local style = config.get("style")
  return style == "auto" and first_style or style
end

function hunt.begin()
  if not hunt.camp then first_style = hunt.style_in_hand() end -- during a hunt the hand may hold the wand for a buff
  hunt.character, hunt.camp = player().name, player().position
  hunt.target, hunt.trouble, hunt.supplies, hunt.deaths_in_a_row = nil, nil, {}, 0
  postponed = {}
  marker("camp", hunt.camp, { label = "Camp", color = "#FFD040" })
end

function hunt.finish()
  hunt.camp, hunt.target, hunt.doing = nil, nil, "Not hunting"
  remove_marker("camp")
end

function hunt.stock(thing, amount)
  hunt.supplies[thing.class] = hunt.supplies[thing.class] or { name = thing.name, amount = amount }
end

function hunt.summary()
  local form = "Fights won: %d. Items looted: %d. Sold for: %d. Deaths: %d."
  return form:format(hunt.wins, hunt.looted, hunt.earned, hunt.deaths)
end

-- What has failed is postponed, so that no duty tries one thing for ever. The key is any value, such as an id.
function hunt.postpone(key, seconds) postponed[key] = time() + seconds end

function hunt.is_postponed(key) return postponed[key] ~= nil and time() < postponed[key] end

every(60, function()
  for key in pairs(postponed) do
    if not hunt.is_postponed(key) then postponed[key] = nil end
  end
end)

-- report tells the player of trouble, but of the same trouble only every five minutes.
function hunt.report(text)
  hunt.trouble = text
  if hunt.is_postponed(text) then return end
  hunt.postpone(text, 300)
  print("Hunter: " .. text)
end

-- check takes what an action has returned, reports a failure, and returns whether it worked.
function hunt.check(aim, ok, problem, outcome)
  if ok then return true end
  if outcome ~= "interrupted" and player().ready then hunt.report("Could not " .. aim .. ": " .. problem) end
  sleep(0.1) -- a row of refusals must stay under the limit on requests
  return false
end

local WALK_PROBLEMS = { blocked = "no way leads there", timed_out = "it takes too long" }

local function check_arrival(name, outcome, problem)
  return hunt.check("reach " .. name, outcome == "arrived", problem or WALK_PROBLEMS[outcome] or outcome, outcome)
end

-- go walks to within some metres of a place, and returns whether it got there.
function hunt.go(where, within, name)
  return distance(where) <= within or check_arrival(name, walk_to(where, { within = within }))
end

-- travel is go, but also takes the portals that the character knows.
function hunt.travel(where, within, name)
  return distance(where) <= within or check_arrival(name, travel_to(where, { within = within, no_recalls = true }))
end

-- appraise examines one object of each class and name, since the others are alike. It returns nil if that fails.
local appraised = {}

function hunt.appraise(thing)
  local key = thing.class .. " " .. thing.name
  if not appraised[key] and not hunt.is_postponed(key) then
    local found = hunt.check("examine " .. thing.name, examine(thing)) and appraisal(thing)
    if found then
      appraised[key] = { level = found.level, restores = found.restores }
    else
      hunt.postpone(key, 10)
    end
  end
  return appraised[key]
end

return hunt
