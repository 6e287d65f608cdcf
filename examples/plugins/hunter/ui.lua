-- The window. It is described anew twice a second.
local config = require("hunter.config")
local hunt = require("hunter.hunt")
local market = require("hunter.market")

local ui = {}

local tab = 1
local stop_refreshing
local fullness -- nil once it is out of date, since it takes the whole inventory to work out

on("load", function() fullness = nil end)

local function option_widget(option)
  local widget = { label = option.label, tooltip = option.help, value = config.get(option.name) }
  if option.choices then
    widget.kind, widget.options, widget.value = "choice", option.choices, config.index_of(option, widget.value)
  elseif option.min then
    widget.kind, widget.min, widget.max, widget.step = "slider", option.min, option.max, 1
  else
    widget.kind = type(option.default) == "boolean" and "checkbox" or "field"
  end
  widget.on = function(value)
    local problem = config.set(option.name, option.choices and option.choices[value] or value)
    if problem then print(problem) end
  end
  return widget
end

local function add_progress(widgets, verbs)
  local selected = selection()
  local fighting = hunt.target and selected.object == hunt.target.id and selected.has_health
  local button = hunt.camp and { kind = "button", label = "Stop", on = verbs.stop }
    or { kind = "button", label = "Hunt here", on = verbs.start }
  fullness = fullness or market.fullness()
  table.insert(widgets, { kind = "heading", label = hunt.doing })
  table.insert(widgets, { kind = "progress", label = fighting and selected.name or "No target", value = fighting and selected.health or 0 })
  table.insert(widgets, { kind = "progress", label = "Packs", value = math.min(fullness, 1) })
  table.insert(widgets, hunt.summary())
  table.insert(widgets, button)
  if hunt.trouble then table.insert(widgets, hunt.trouble) end
end

local function refresh(verbs)
  local widgets = {
    { kind = "tabs", options = { "Hunt", "Options" }, value = tab, on = function(chosen)
      tab = chosen
      refresh(verbs)
    end },
  }
  if tab == 1 then
    add_progress(widgets, verbs)
  else
    for _, option in ipairs(config.ALL) do table.insert(widgets, option_widget(option)) end
  end
  window("hunter", widgets, { title = "Hunter", width = 300 })
end

-- open takes the verbs of /hunt, for its buttons.
function ui.open(verbs)
  refresh(verbs)
  stop_refreshing = stop_refreshing or every(0.5, function() refresh(verbs) end)
end

-- close also forgets that the player has closed the window, so that open shows it again.
function ui.close() window("hunter") end

return ui
