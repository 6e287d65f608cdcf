package plugin_test

import (
	"os"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

// TestItemsInLua runs the manual's example too.
func TestItemsInLua(t *testing.T) {
	_, example, _ := strings.Cut(string(must(os.ReadFile("../../docs/players/items.md"))), "```lua\n")
	example, _, _ = strings.Cut(example, "```")
	r := clienttest.New(t, baked.World(t, worldtest.Demo(t)))
	s := sit(t, r, r.Join("Wren"), t.TempDir())
	r.Travel(s.client, "market")
	r.Do(s.load(example + `
local function named(list, name) for _, o in ipairs(list) do if o.name == name then return o end end end
sleep(2)
local chest, key = named(objects(), "Market Chest"), named(objects(), "Chest Key")
assert(pick_up(key))
assert(use_on(key, chest))
loot(chest)
assert(container() == nil and #find_items("ring") == 1 and #find_items("breastplate") == 0)
assert(use(named(objects(), "Shopkeeper"), {wait = true}))
local apple = named(shop().stock, "Apple")
assert(buy({{item = apple, amount = 3}}))
print("coins", inventory().coins, cost(apple, 3))`))
	s.hear("coins 634 16")
}
