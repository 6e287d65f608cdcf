-- Loot rules, such as "keep money, skip rusty, sell armour 200". The first that fits an item decides.
-- A rule is keep, sell or skip; then words that the item's name or category must contain; then a least value.
local rules = {
  DEFAULT = "keep money, keep component, keep healing kit, keep trade note, sell 10",
  HELP = "rules with commas: keep, sell or skip, then any words of a name or category, then a least value",
}

local ACTIONS = { keep = true, sell = true, skip = true }

local function parse(text)
  local parsed = {}
  for clause in text:lower():gmatch("[^,%s][^,]*") do
    local words = {}
    for word in clause:gmatch("%S+") do table.insert(words, word) end
    local rule = { action = table.remove(words, 1), words = words, value = 0 }
    if #words > 0 and words[#words]:match("^%d+$") then rule.value = tonumber(table.remove(words)) end
    table.insert(parsed, rule)
  end
  return parsed
end

-- check returns what is wrong with some rules, or nil.
function rules.check(text)
  for _, rule in ipairs(parse(text)) do
    if not ACTIONS[rule.action] then return "A rule begins with keep, sell or skip, not " .. rule.action .. "." end
  end
end

local function fits(rule, thing)
  local text = (thing.name .. " " .. thing.category):lower()
  for _, word in ipairs(rule.words) do
    if not text:find(word, 1, true) then return false end
  end
  return thing.value >= rule.value
end

-- decide returns keep, sell or skip.
function rules.decide(text, thing)
  for _, rule in ipairs(parse(text)) do
    if fits(rule, thing) then return rule.action end
  end
  return "skip"
end

return rules
