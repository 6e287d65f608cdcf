-- Goes to a vendor when the packs are full or the supplies are low: sells the loot, and buys what has been used up.
local config = require("hunter.config")
local hunt = require("hunter.hunt")
local wares = require("hunter.wares")

local market = {}

local MOST_VENDORS = 4 -- that are tried on one visit
local LOW = 0.2 -- of the amount that is stocked

local vendor_at -- where one was last seen

-- fullness returns the share of the slots that are taken, or of the burden that can be carried, whichever is more.
function market.fullness()
  local carried = inventory()
  local taken, slots = #carried.items, carried.capacity
  for _, pack in ipairs(carried.packs) do
    taken, slots = taken + #pack.items, slots + pack.capacity
  end
  return math.max(taken / math.max(slots, 1), carried.burden / math.max(carried.burden_capacity, 1))
end

-- shortfall returns how many to buy of each class, and the supplies that are low enough to make a trip for.
local function shortfall()
  local wanted, low = {}, {}
  for class, supply in pairs(hunt.supplies) do wanted[class] = supply.amount end
  for _, thing in ipairs(find_items()) do
    if wanted[thing.class] then wanted[thing.class] = wanted[thing.class] - thing.stack end
  end
  for class, supply in pairs(hunt.supplies) do
    if wanted[class] > (1 - LOW) * supply.amount and not hunt.is_postponed(supply) then table.insert(low, supply) end
  end
  return wanted, low
end

local function is_full()
  return not hunt.is_postponed("selling") and #wares.list() > 0 and 100 * market.fullness() >= config.get("full")
end

local function is_needed()
  local _, low = shortfall()
  return #low > 0 or is_full()
end

local function sell_wares()
  local lots, sum = {}, 0
  for _, thing in ipairs(wares.list()) do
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
local function give_up_on_the_rest()
  local _, low = shortfall()
  for _, supply in ipairs(low) do
    hunt.report("Could not buy " .. supply.name .. ": no vendor near has it, or it costs too much.")
    hunt.postpone(supply, 900)
  end
  if is_full() then
    hunt.report("Could not sell all the loot: no vendor near takes it.")
    hunt.postpone("selling", 900)
  end
end

function market.visit()
  if hunt.is_postponed("market") then return false end
  hunt.postpone("market", 15)
  if not is_needed() then return false end
  hunt.doing = "Going to a vendor"
  set_mode("peace")
  make_rounds()
  if player().ready then give_up_on_the_rest() end
  return true
end

on("object_appeared", function(seen)
  if seen.vendor then vendor_at = seen.position end
end)

return market
