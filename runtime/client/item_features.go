package client

import (
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
)

// itemFeatures is the features that deal with items.
type itemFeatures struct {
	inventory  inventory
	looting    looting
	shortcuts  shortcuts
	shopping   shopping
	trading    trading
	questions  questions
	appraisals appraisals
	reading    reading
	salvaging  salvaging
	lootRules  lootRules
}

// add makes the features, and returns them in the order in which they hear a message.
func (f *itemFeatures) add(b base) []feature {
	*f = itemFeatures{
		inventory:  inventory{base: b, published: map[wire.ObjectID]Item{}},
		looting:    looting{base: b},
		shortcuts:  shortcuts{base: b},
		shopping:   shopping{base: b},
		trading:    trading{base: b},
		questions:  questions{base: b},
		appraisals: appraisals{base: b},
		reading:    reading{base: b},
		salvaging:  salvaging{base: b},
		lootRules:  lootRules{base: b},
	}
	return []feature{&f.inventory, &f.looting, &f.shortcuts, &f.shopping, &f.trading, &f.questions, &f.appraisals, &f.reading, &f.salvaging, &f.lootRules}
}

// stepItems does what no message prompts.
func (c *Client) stepItems() {
	c.shopping.checkRange()
	c.shortcuts.prune()
	c.questions.expire()
	c.reading.checkHeld()
	c.selection.checkItem()
}

func itemsAPI() []Entry {
	return slices.Concat(inventoryAPI(), lootingAPI(), shortcutsAPI(), shoppingAPI(), tradingAPI(), questionsAPI(), appraisalsAPI(), readingAPI(), salvagingAPI())
}
