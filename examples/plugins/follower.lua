-- Follows whoever tells it "follow", and answers tells.
--   /tell NAME, follow      /tell NAME, stop      /tell NAME, where
require_api(1)

local GAP = 3 -- metres
local MARK = "[bot] " -- begins every answer; a tell that begins so is not answered
local leader -- { id, name }

-- Anybody can send tells, so answers are rationed: in all, to stay under the limit on chat, and for each sender.
local spare, answers = 10, {}
every(1, function() spare = math.min(spare + 1, 10) end)
every(60, function() answers = {} end)

local function answer(name, text)
  answers[name] = (answers[name] or 0) + 1
  if spare > 0 and answers[name] <= 10 then
    spare = spare - 1
    tell(name, MARK .. text)
  end
end

local function lead(new)
  if leader then move() end -- which ends the walk to the old leader
  leader = new
  if new then panel("Following " .. new.name) else panel() end
end

-- Each sender gets the help once, so that a bot which answers everything is not kept talking.
local helped, helped_count = {}, 0

local function help(name)
  if helped[name] then return end
  if helped_count >= 1000 then helped, helped_count = {}, 0 end
  helped[name], helped_count = true, helped_count + 1
  answer(name, "I know these words: follow, stop, where.")
end

on("chat", function(chat)
  -- The echo of our own tell has no sender, and townsfolk send tells too.
  if chat.kind ~= "tell" or not chat.sender or chat.sender == player().id then return end
  local sender = object(chat.sender)
  if sender and sender.kind ~= "player" or chat.said:sub(1, #MARK) == MARK then return end

  local word = chat.said:lower():match("^(%a+)%p*$")
  if word == "follow" and sender then
    lead({ id = sender.id, name = chat.from })
    answer(chat.from, "I am following you.")
  elseif word == "follow" then
    answer(chat.from, "I cannot see you.")
  elseif word == "stop" and leader and leader.id ~= chat.sender then
    answer(chat.from, "I am following " .. leader.name .. ".")
  elseif word == "stop" then
    lead(nil)
    answer(chat.from, "I am staying here.")
  elseif word == "where" then
    answer(chat.from, "I am at " .. loc(player()))
  else
    help(chat.from)
  end
end)

command("unfollow", "stops following", function() lead(nil) end)

-- A leader who is out of sight is followed again on coming back, as after a lost connection.
while true do
  local target = leader and object(leader.id)
  if target and distance(target) > GAP then
    if walk_to(target, { within = GAP - 1, follow = target.id }) ~= "arrived" then sleep(0.5) end
  else
    sleep(0.25)
  end
end
