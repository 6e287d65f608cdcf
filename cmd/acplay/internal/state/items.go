package state

import (
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
)

type itemKeys struct {
	Coins     int           `json:"coins"`
	Burden    int           `json:"burden"`
	Inventory []packedItem  `json:"inventory"`
	Wielded   []wieldedItem `json:"wielded"`
}

type item struct {
	ID    wire.ObjectID `json:"id"`
	Name  string        `json:"name"`
	Stack int           `json:"stack"`
}

type packedItem struct {
	item
	Contents []packedItem `json:"contents"`
}

type wieldedItem struct {
	item
	Slots uint32 `json:"slots"`
}

func itemOf(i client.Item) item { return item{i.ID, i.Name, i.Stack} }

func packedItems(items []client.Item) []packedItem {
	packed := make([]packedItem, len(items))
	for i := range items {
		packed[i] = packedItem{itemOf(items[i]), []packedItem{}}
	}
	return packed
}

func itemKeysOf(c *client.Client) itemKeys {
	inventory := c.Inventory()
	keys := itemKeys{Coins: inventory.Coins, Burden: inventory.Burden, Inventory: packedItems(inventory.Items), Wielded: []wieldedItem{}}
	for _, pack := range inventory.Packs {
		keys.Inventory = append(keys.Inventory, packedItem{itemOf(pack.Item), packedItems(pack.Items)})
	}
	for _, worn := range inventory.Wielded {
		keys.Wielded = append(keys.Wielded, wieldedItem{itemOf(worn), uint32(worn.Slots)})
	}
	return keys
}
