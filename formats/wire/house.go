package wire

import "github.com/derethkit/derethkit/formats/space"

// HouseQuery is the client's request for a [HouseData]. Without a house, a [HouseStatus] answers it.
type HouseQuery struct{ ActionHeader }

func (*HouseQuery) code(*coder) {}

// QueryLord is the client's request for a [HouseProfile]. ACE ignores it, and sends one when the crystal is used.
type QueryLord struct {
	ActionHeader
	Crystal ObjectID
}

func (m *QueryLord) code(c *coder) { u32(c, &m.Crystal) }

// BuyHouse is the client's request to buy a house.
type BuyHouse struct {
	ActionHeader
	Crystal ObjectID
	Items   []ObjectID // what it pays with
}

func (m *BuyHouse) code(c *coder) {
	u32(c, &m.Crystal)
	list(c, &m.Items, u32)
}

// RentHouse is the client's request to pay a house's maintenance.
type RentHouse struct {
	ActionHeader
	Crystal ObjectID
	Items   []ObjectID // what it pays with
}

func (m *RentHouse) code(c *coder) {
	u32(c, &m.Crystal)
	list(c, &m.Items, u32)
}

// AbandonHouse is the client's request to give up its house.
type AbandonHouse struct{ ActionHeader }

func (*AbandonHouse) code(*coder) {}

// ListAvailableHouses is the client's request for an [AvailableHouses].
type ListAvailableHouses struct {
	ActionHeader
	Type HouseType
}

func (m *ListAvailableHouses) code(c *coder) { u32(c, &m.Type) }

// HouseProfile is the server's description of the house that a crystal belongs to, and of its price.
type HouseProfile struct {
	EventHeader
	Crystal         ObjectID
	House           uint32   // the number of the dwelling
	Owner           ObjectID // 0 if it is for sale
	Flags           HouseFlags
	MinLevel        int32 // of a buyer; -1 for no limit
	MaxLevel        int32 // of a buyer; -1 for no limit
	MinRank         int32 // of a buyer; -1 for no limit
	MaxRank         int32 // of a buyer; -1 for no limit
	MaintenanceFree bool
	Type            HouseType
	OwnerName       string
	Price           []HousePayment
	Rent            []HousePayment
}

func (m *HouseProfile) code(c *coder) {
	u32(c, &m.Crystal)
	u32(c, &m.House)
	u32(c, &m.Owner)
	u32(c, &m.Flags)
	u32(c, &m.MinLevel)
	u32(c, &m.MaxLevel)
	u32(c, &m.MinRank)
	u32(c, &m.MaxRank)
	bool32(c, &m.MaintenanceFree)
	u32(c, &m.Type)
	text(c, &m.OwnerName)
	list(c, &m.Price, housePayment)
	list(c, &m.Rent, housePayment)
}

// HouseData is the server's description of the player's own house.
type HouseData struct {
	EventHeader
	Bought          uint32 // Unix seconds
	RentStart       uint32 // when this period of maintenance began, in Unix seconds
	Type            HouseType
	MaintenanceFree bool
	Price           []HousePayment
	Rent            []HousePayment
	Position        space.Position
}

func (m *HouseData) code(c *coder) {
	u32(c, &m.Bought)
	u32(c, &m.RentStart)
	u32(c, &m.Type)
	bool32(c, &m.MaintenanceFree)
	list(c, &m.Price, housePayment)
	list(c, &m.Rent, housePayment)
	position(c, &m.Position)
}

// HouseStatus is the server's word that the player has no house.
type HouseStatus struct {
	EventHeader
	Code ErrorCode
}

func (m *HouseStatus) code(c *coder) { u32(c, &m.Code) }

// HouseTransaction is the server's word that a purchase or payment has ended.
type HouseTransaction struct {
	EventHeader
	Code ErrorCode
}

func (m *HouseTransaction) code(c *coder) { u32(c, &m.Code) }

// UpdateRentTime is the server's word that a new period of maintenance has begun.
type UpdateRentTime struct {
	EventHeader
	RentStart uint32 // Unix seconds; always 0 from ACE
}

func (m *UpdateRentTime) code(c *coder) { u32(c, &m.RentStart) }

// UpdateRentPayment is the server's list of the maintenance that is due and paid.
type UpdateRentPayment struct {
	EventHeader
	Rent []HousePayment // always empty from ACE
}

func (m *UpdateRentPayment) code(c *coder) { list(c, &m.Rent, housePayment) }

// AvailableHouses is the server's list of the houses of one type that are for sale.
type AvailableHouses struct {
	EventHeader
	Type  HouseType
	Cells []space.CellID
	Total int32 // it may exceed the number of cells
}

func (m *AvailableHouses) code(c *coder) {
	u32(c, &m.Type)
	list(c, &m.Cells, u32)
	u32(c, &m.Total)
}

// HousePayment is one kind of item in a house's price or maintenance.
type HousePayment struct {
	Needed     int32
	Paid       int32
	Class      uint32 // a weenie class id
	Name       string
	PluralName string
}

func housePayment(c *coder, m *HousePayment) {
	u32(c, &m.Needed)
	u32(c, &m.Paid)
	u32(c, &m.Class)
	text(c, &m.Name)
	text(c, &m.PluralName)
}

// HouseType is the size of a house.
type HouseType uint32

// The values of [HouseType].
const (
	HouseCottage   HouseType = 1
	HouseVilla     HouseType = 2
	HouseMansion   HouseType = 3
	HouseApartment HouseType = 4
)

// HouseFlags says on what terms a house is sold.
type HouseFlags uint32

// The flags of [HouseFlags].
const (
	HouseActive          HouseFlags = 0x1
	HouseRequiresMonarch HouseFlags = 0x2
)
