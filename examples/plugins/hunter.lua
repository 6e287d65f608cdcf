-- Hunts unattended, by melee, bow or magic, around the spot where it was started. Its parts are in the folder hunter.
--   /hunt [melee, bow or magic]   starts here          /hunt stop
--   /hunt show                    opens the window     /hunt status
--   /hunt set [OPTION VALUE]      lists the options, or changes one
--   /hunt loot [RULES]            shows the loot rules, or replaces them
require_api(2)

local config = require("hunter.config")
local fellows = require("hunter.fellows")
local fight = require("hunter.fight")
local hunt = require("hunter.hunt")
local loot = require("hunter.loot")
local magic = require("hunter.magic")
local market = require("hunter.market")
local patrol = require("hunter.patrol")
local recovery = require("hunter.recovery")
local ui = require("hunter.ui")

local MOST_DEATHS = 3 -- without a fight won in between

local function return_to_camp()
  if distance(hunt.camp) <= config.get("range") then return false end
  hunt.doing = "Going back to the camp"
  if not hunt.travel(hunt.camp, 3, "the camp") then
    patrol.begin_anew()
    sleep(5)
  end
  return true
end

-- What a hunter does, the most urgent first. A duty does one short thing and returns true, or returns false if it has
-- nothing to do. It may fail at any point, since the next round looks at the world anew.
local DUTIES = {
  recovery.heal,
  fight.continue,
  recovery.rest,
  magic.buff,
  fight.rearm,
  loot.recover_corpse,
  loot.loot,
  market.visit,
  return_to_camp,
  fight.begin,
}

local function do_one_duty()
  for _, duty in ipairs(DUTIES) do
    if duty() then return true end
  end
  return false
end

local function run()
  while true do
    if not player().ready then hunt.doing = "Waiting to be back in the world" end
    wait_ready()
    patrol.look_around()
    if do_one_duty() then
      patrol.halt()
      sleep(0.2)
    else
      hunt.doing = "Looking for monsters"
      patrol.go_on()
      sleep(1)
    end
  end
end

local cancel_run
local verbs = {}

function verbs.stop()
  if not hunt.camp then return print("You are not hunting.") end
  cancel_run()
  hunt.finish()
  patrol.forget()
  print("The hunt is over. " .. hunt.summary())
  fight.stand_down()
end

function verbs.start()
  if state() ~= "playing" then return print("Hunting takes a server. Log in, and then type /hunt.") end
  if hunt.camp then cancel_run() end
  patrol.forget()
  hunt.begin()
  cancel_run = spawn(run)
  ui.open(verbs)
  print(string.format("Hunting within %d m of here, until /hunt stop.", config.get("range")))
end

function verbs.show()
  ui.close()
  ui.open(verbs)
end

function verbs.status() print(hunt.doing .. ". " .. hunt.summary()) end

function verbs.set(line)
  local name, text = line:match("^(%S+)%s*(.*)")
  if not name then return config.list() end
  local problem = config.set_from_text(name:lower(), text)
  print(problem or config.describe(name:lower()))
end

function verbs.loot(text) verbs.set("loot " .. (text ~= "" and text or config.get("loot"))) end

for _, style in ipairs(config.STYLES) do
  verbs[style] = function()
    config.set("style", style)
    verbs.start()
  end
end

local HELP = "[melee, bow or magic], stop, show, status, set [OPTION VALUE] or loot [RULES]"

command("hunt", HELP, function(line)
  local verb, rest = line:match("^(%S*)%s*(.*)")
  local run_verb = verbs[verb == "" and "start" or verb:lower()]
  if run_verb then run_verb(rest) else print("/hunt " .. HELP) end
end)

on("death", function()
  if not hunt.camp then return end
  hunt.deaths, hunt.deaths_in_a_row = hunt.deaths + 1, hunt.deaths_in_a_row + 1
  if hunt.deaths_in_a_row >= MOST_DEATHS then
    print("You have died " .. MOST_DEATHS .. " times without winning a fight. Hunt somewhere easier.")
    verbs.stop()
  end
end)

on("teleport", function()
  if hunt.camp and player().name ~= hunt.character then verbs.stop() end
end)

every(5, function()
  if hunt.camp and player().ready then fellows.gather() end
end)
