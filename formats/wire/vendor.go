package wire

// ApproachVendor is the server's list of what a vendor buys and sells. It comes again after each deal, and no message
// closes the shop.
type ApproachVendor struct {
	EventHeader
	Vendor       ObjectID
	Buys         ItemType
	MinValue     int32 // of what it buys, in pyreals; -1 for no limit
	MaxValue     int32 // likewise
	BuysMagic    bool
	BuyRate      float32 // the factor of an item's value that the player is paid
	SellRate     float32 // the factor that the player pays
	Currency     uint32  // a weenie class id, or 0 for pyreals
	CurrencyHeld uint32  // after a purchase, ACE gives the amount before it
	CurrencyName string  // in the plural
	Items        []VendorItem
}

func (m *ApproachVendor) code(c *coder) {
	u32(c, &m.Vendor)
	u32(c, &m.Buys)
	u32(c, &m.MinValue)
	u32(c, &m.MaxValue)
	bool32(c, &m.BuysMagic)
	f32(c, &m.BuyRate)
	f32(c, &m.SellRate)
	u32(c, &m.Currency)
	u32(c, &m.CurrencyHeld)
	text(c, &m.CurrencyName)
	list(c, &m.Items, vendorItem)
}

// UnlimitedStock is the count of goods that never run out.
const UnlimitedStock = -1

// VendorItem is an item for sale. It gets no [ObjectCreate].
type VendorItem struct {
	Count  int32 // of 24 bits, or [UnlimitedStock]
	Item   ObjectID
	Weenie WeenieDesc
}

func vendorItem(c *coder, m *VendorItem) {
	const described = 0xFF000000 // the top byte says what form of description follows
	if m.Count<<8>>8 != m.Count {
		c.fail("a count of %d does not fit in 24 bits", m.Count)
	}
	word := uint32(m.Count) | described
	u32(c, &word)
	if word&described != described {
		c.fail("goods are described in the unknown form 0x%02X", word>>24)
	}
	set(c, &m.Count, int32(word)<<8>>8)
	u32(c, &m.Item)
	weenieDesc(c, &m.Weenie)
}

// Buy is the client's request to buy from a vendor. It ends with [UseDone].
type Buy struct {
	ActionHeader
	Vendor   ObjectID
	Items    []ItemAmount
	Currency uint32 // as in [ApproachVendor]; ACE ignores it
}

func (m *Buy) code(c *coder) {
	u32(c, &m.Vendor)
	list(c, &m.Items, itemAmount)
	u32(c, &m.Currency)
}

// Sell is the client's request to sell to a vendor. It ends with [UseDone]. ACE sells whole stacks, whatever the
// amounts.
type Sell struct {
	ActionHeader
	Vendor ObjectID
	Items  []ItemAmount
}

func (m *Sell) code(c *coder) {
	u32(c, &m.Vendor)
	list(c, &m.Items, itemAmount)
}

// ItemAmount is a line of a [Buy] or a [Sell].
type ItemAmount struct {
	Amount int32
	Item   ObjectID
}

func itemAmount(c *coder, m *ItemAmount) {
	u32(c, &m.Amount)
	u32(c, &m.Item)
}
