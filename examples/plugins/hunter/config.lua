-- The options, which are kept for each character.
local rules = require("hunter.rules")

local config = { STYLES = { "auto", "melee", "bow", "magic" } }

-- The window and /hunt set are both made from this list.
config.ALL = {
  { name = "style", default = "auto", choices = config.STYLES, label = "Fight by", help = "auto goes by the weapon in hand" },
  { name = "range", default = 50, min = 5, max = 150, label = "Range, m", help = "metres from the camp" },
  { name = "levels", default = 10, min = 0, max = 300, label = "Levels above", help = "how far a monster may be above your level" },
  { name = "heal", default = 50, min = 10, max = 70, label = "Heal at, %", help = "per cent of your health" },
  { name = "full", default = 90, min = 5, max = 100, label = "Sell at, %", help = "per cent of your slots or your burden" },
  { name = "buff", default = true, label = "Keep buffs up", help = "casts the best of each that you can" },
  { name = "spell", default = "", label = "Spell", help = "words of the war spell to use; by default the hardest" },
  { name = "fellows", default = "", label = "Fellows", help = "names with commas, the same for all; the first recruits the others" },
  { name = "loot", default = rules.DEFAULT, check = rules.check, label = "Loot", help = rules.HELP },
  { name = "profile", default = "", label = "Profile", help = "a .utl of Virindi Tank, in place of the loot rules" },
  { name = "route", default = "", label = "Route", help = "a .nav of Virindi Tank to hunt along" },
}

local by_name = {}
for _, option in ipairs(config.ALL) do by_name[option.name] = option end

local function key(name) return player().name .. "." .. name end

function config.index_of(option, value)
  for i, choice in ipairs(option.choices) do
    if choice == value then return i end
  end
end

-- problem_with returns why an option cannot have a value, or nil.
local function problem_with(option, value)
  if option.choices and not config.index_of(option, value) then
    return "Give one of " .. table.concat(option.choices, ", ") .. "."
  elseif option.min and not (type(value) == "number" and value >= option.min and value <= option.max) then
    return string.format("Give a number from %d to %d.", option.min, option.max)
  elseif type(value) ~= type(option.default) then
    return "Give on or off."
  elseif option.check then
    return option.check(value)
  end
end

-- get checks the value too, since the file of settings may have been edited.
function config.get(name)
  local option = by_name[name]
  local value = setting(key(name))
  if value == nil or problem_with(option, value) then return option.default end
  return value
end

-- set returns nil, or why it has changed nothing.
function config.set(name, value)
  local problem = problem_with(by_name[name], value)
  if not problem then set_setting(key(name), value) end
  return problem
end

function config.set_from_text(name, text)
  local option = by_name[name]
  if not option then return "There is no option " .. name .. ". /hunt set lists them." end
  if option.min then return config.set(name, tonumber((text:gsub("%s*[%%m]$", "")))) end
  if option.choices then return config.set(name, text:lower()) end
  if type(option.default) == "boolean" then return config.set(name, ({ on = true, off = false })[text:lower()]) end
  return config.set(name, text)
end

function config.describe(name)
  local value = config.get(name)
  if type(value) == "boolean" then value = value and "on" or "off" end
  return string.format("%s: %s (%s)", name, value == "" and "none" or value, by_name[name].help)
end

function config.list()
  for _, option in ipairs(config.ALL) do print(config.describe(option.name)) end
end

return config
