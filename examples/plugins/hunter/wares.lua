-- What has been looted to be sold. Nothing else is ever sold.
local wares = {}

-- The names are kept by id. A name tells whether the server has given the id to another item since.
local function key() return player().name .. ".for_sale" end

-- list leaves out what the player has wielded meanwhile.
function wares.list()
  local found = {}
  for id, name in pairs(setting(key(), {})) do
    local thing = item(id)
    if thing and thing.name == name and thing.container and thing.slots == 0 then table.insert(found, thing) end
  end
  return found
end

-- note takes an item that has been looted. It has no id if it has joined a stack, which must then stay if it is to stay.
function wares.note(id, name, for_sale)
  local marked = {}
  for _, thing in ipairs(wares.list()) do
    if id or for_sale or thing.name ~= name then marked[thing.id] = thing.name end
  end
  if id and for_sale then marked[id] = name end
  set_setting(key(), marked)
end

return wares
