package plugin_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

func TestLuaLearnsHowAnActionEnded(t *testing.T) {
	r := clienttest.New(t, baked.World(t, worldtest.Demo(t)))
	s := sit(t, r, r.Join("Wren"), t.TempDir())
	r.Do(s.load(`
local function find(name) for _, o in ipairs(objects()) do if o.name == name then return o end end end
local ok, why, outcome = tell("Nobody", "hello", {wait = true})
assert(ok == nil and why == "That character is not here now." and outcome == "refused", why)
assert(use(find("Inn Door"), {wait = true}))

local wolf, killed = find("Grey Wolf")
assert(select_object(wolf) and selection().object == wolf.id and selection().health == 1)
assert(set_combat(true, {wait = true}) and combat().mode == "melee")
on("kill", function(e) killed = e.name end)
spawn(function() sleep(0.5) stop_order() end)
ok, why, outcome = attack(wolf, {wait = true})
assert(not ok and outcome == "interrupted" and not player().attacking, why)
assert(attack(wolf, {power = 1}) and player().attacking)
assert(attack(wolf, {power = 1, wait = true}))
sleep(1)
assert(killed == "Grey Wolf")
assert(log_off() and state() == "choosing" and characters()[1] == "Wren")
say("/quit")`))
	r.Await("the script's end", func() bool { return s.client.Quitting() || len(s.Failed()) > 0 })
}

func TestAPluginThatStopsEndsOnlyItsOwnFight(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	for _, personTakesOver := range []bool{false, true} {
		r := clienttest.New(t, dir)
		s := sit(t, r, r.Join("Wren"), t.TempDir())
		wolf := r.Find(s.client, practice.Wolf).ID
		r.Do(s.load(fmt.Sprintf("attack(%q)", wolf)))
		r.Run(3 * time.Second)
		if personTakesOver {
			r.Do(s.client.Attack(wolf, wire.AttackLow, 0))
		}
		r.Do(s.Close())
		r.Run(2 * time.Second)
		if combat := s.client.Combat(); combat.Attacking != personTakesOver || (combat.Mode == client.ModeMelee) != personTakesOver {
			t.Errorf("the person took over: %v, and afterwards there is %+v", personTakesOver, combat)
		}
	}
}
