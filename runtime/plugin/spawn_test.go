package plugin_test

import (
	"testing"
	"time"

	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

func cancellingSpawned(t *testing.T, r *clienttest.Rig) {
	s := offline(t, r)
	r.Do(s.load(`local kept, own
spawn(function() print("wrong: unbegun") end)()
local cancel = spawn(function()
  local far = player().position
  far.y = far.y + 50
  kept = function() return far.x end
  pcall(xpcall, function() walk_to(far) end, function() print("wrong: handler") end)
  print("wrong: caught")
end)
own = spawn(function() own() print("goes on") sleep() print("wrong: woken") end)
sleep(0.5)
cancel() cancel()
for i = 1, 2100 do -- more than may wait at once
  local nap = spawn(function() sleep(1e9) end)
  spawn(nap)
  if i % 100 == 0 then sleep() end
end
print("x is", kept())`))
	r.Run(2 * time.Second)
	if s.count("wrong") > 0 || s.count("goes on") != 1 {
		t.Errorf("the chat is %q", s.chat)
	}
	s.hear("x is 97")
	if s.client.Order() != nil {
		t.Error("the cancelled function's walk goes on")
	}
}
