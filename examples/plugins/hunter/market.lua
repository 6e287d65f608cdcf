-- Goes to a vendor when the packs are full or the supplies are low: sells the loot, and buys what has been used up.
local config = require("hunter.config")
local hunt = require("hunter.hunt")
local loot = require("hunter.loot")
local magic = require("hunter.magic")
local recovery = require("hunter.recovery")

local market = {}

local MOST_VENDORS = 4 -- that are tried on one visit
local AMMUNITION, COMPONENTS, REMEDIES = 100, 25, 5 -- how many to stock; under a fifth of that they are low

local vendor_at -- where one was last seen
local ammunition_class -- of what was last shot

-- fullness returns the share of the slots that are taken, or of the burden that can be carried, whichever is more.
function market.fullness()
  local carried = inventory()
  local taken, slots = #carried.items, carried.capacity
  for _, pack in ipairs(carried.packs) do
    taken, slots = taken + #pack.items, slots + pack.capacity
  end
  return math.max(taken / math.max(slots, 1), carried.burden / math.max(carried.burden_capacity, 1))
end

local function wares()
  local found = {}
  for id, name in pairs(loot.for_sale()) do
    local thing = item(id)
    if thing and thing.name == name and thing.container and thing.slots == 0 then table.insert(found, thing) end
  end
  return found
end

-- shortfall returns how many to buy of each class, and the classes that are low enough to make a trip for.
local function shortfall()
  local stock, wanted, low = {}, {}, {}
  for class in pairs(magic.components) do stock[class] = COMPONENTS end
  for class in pairs(recovery.remedies) do stock[class] = REMEDIES end
  if ammunition_class and hunt.style() == "bow" then stock[ammunition_class] = AMMUNITION end
  for class, amount in pairs(stock) do wanted[class] = amount end
  for _, thing in ipairs(find_items()) do
    if wanted[thing.class] then wanted[thing.class] = wanted[thing.class] - thing.stack end
  end
  for class, amount in pairs(wanted) do
    if amount > 0.8 * stock[class] and not hunt.is_postponed("buying " .. class) then table.insert(low, class) end
  end
  return wanted, low
end

local function is_full()
  return not hunt.is_postponed("selling") and #wares() > 0 and 100 * market.fullness() >= config.get("full")
end

local function is_needed()
  local _, low = shortfall()
  return #low > 0 or is_full()
end

local function sell_wares()
  local lots, sum = {}, 0
  for _, thing in ipairs(wares()) do
    local price = payout(thing)
    if price then
      table.insert(lots, { item = thing })
      sum = sum + price
    end
  end
  if #lots > 0 and hunt.check("sell the loot", sell(lots)) then hunt.earned = hunt.earned + sum end
end

local function buy_supplies()
  local open = shop()
  if not open or open.currency ~= 0 then return end
  local wanted, money, lots = shortfall(), open.money, {}
  for _, goods in ipairs(open.stock) do
    local amount = math.min(wanted[goods.class] or 0, math.floor(money / math.max(goods.price, 1)))
    if amount > 0 and goods.count < 0 then -- what has a count was sold by a player
      table.insert(lots, { item = goods, amount = amount })
      wanted[goods.class], money = 0, money - amount * goods.price
    end
  end
  if #lots > 0 then hunt.check("buy supplies", buy(lots)) end
end

local function vendors()
  local found = {}
  for _, creature in ipairs(objects({ kind = "creature" })) do
    if creature.vendor and #found < MOST_VENDORS then table.insert(found, creature) end
  end
  return found
end

local function make_rounds()
  if #vendors() == 0 and vendor_at then hunt.go(vendor_at, 10, "the vendor") end
  for _, vendor in ipairs(vendors()) do
    hunt.doing = "Trading with " .. vendor.name
    if hunt.check("trade with " .. vendor.name, use(vendor, { wait = true })) then
      sell_wares()
      buy_supplies()
      close_shop()
      if not is_needed() then return end
    end
  end
end

-- What these vendors could not help with is no reason for another trip soon. Anything else still is.
local function postpone_what_is_left()
  local _, low = shortfall()
  for _, class in ipairs(low) do hunt.postpone("buying " .. class, 900) end
  if is_full() then hunt.postpone("selling", 900) end
end

function market.visit()
  if hunt.is_postponed("market") then return false end
  hunt.postpone("market", 15)
  if not is_needed() then return false end
  hunt.doing = "Going to a vendor"
  set_mode("peace")
  make_rounds()
  if player().ready and is_needed() then
    hunt.report(vendor_at and "Not all could be sold or bought here." or "No vendor is known. Walk past one.")
    postpone_what_is_left()
  end
  return true
end

on("object_appeared", function(seen)
  if seen.vendor then vendor_at = seen.position end
end)

on("combat", function(now)
  local shot = now.mode == "missile" and ammunition()
  if shot then ammunition_class = shot.class end
end)

return market
