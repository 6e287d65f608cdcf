package wire

// OpenTradeNegotiations is the client's request to trade with a player. From afar, the server first orders the player
// to go there.
type OpenTradeNegotiations struct {
	ActionHeader
	Partner ObjectID
}

func (m *OpenTradeNegotiations) code(c *coder) { u32(c, &m.Partner) }

// CloseTradeNegotiations is the client's request to end the trade.
type CloseTradeNegotiations struct{ ActionHeader }

func (*CloseTradeNegotiations) code(*coder) {}

// AddToTrade is the client's request to offer an item. No request withdraws a single one.
type AddToTrade struct {
	ActionHeader
	Item  ObjectID
	Index uint32
}

func (m *AddToTrade) code(c *coder) {
	u32(c, &m.Item)
	u32(c, &m.Index)
}

// AcceptTrade is the client's consent to the trade as it stands. ACE reads the fields up to the lists, and ignores all.
type AcceptTrade struct {
	ActionHeader
	Partner         ObjectID
	Stamp           float64 // as in [RegisterTrade]
	Status          uint32
	Initiator       ObjectID
	Accepted        bool
	PartnerAccepted bool
	NoLists         bool // the message ends here, as some clients send it
	Own             []ContainedItem
	Theirs          []ContainedItem
}

func (m *AcceptTrade) code(c *coder) {
	u32(c, &m.Partner)
	f64(c, &m.Stamp)
	u32(c, &m.Status)
	u32(c, &m.Initiator)
	each(c, bool32, &m.Accepted, &m.PartnerAccepted)
	if !c.more(!m.NoLists) {
		set(c, &m.NoLists, true)
		return
	}
	list(c, &m.Own, containedItem)
	list(c, &m.Theirs, containedItem)
}

// DeclineTrade is the client's request to take back an [AcceptTrade].
type DeclineTrade struct{ ActionHeader }

func (*DeclineTrade) code(*coder) {}

// ResetTrade is the client's request to empty both sides of the trade.
type ResetTrade struct{ ActionHeader }

func (*ResetTrade) code(*coder) {}

// RegisterTrade is the server's word that a trade has begun. To the player who was asked, ACE names the initiator
// twice.
type RegisterTrade struct {
	EventHeader
	Initiator ObjectID
	Partner   ObjectID
	Stamp     float64 // always 0 from ACE
}

func (m *RegisterTrade) code(c *coder) {
	u32(c, &m.Initiator)
	u32(c, &m.Partner)
	f64(c, &m.Stamp)
}

// TradeOpened is the server's word to show the trade. ACE does not send it.
type TradeOpened struct {
	EventHeader
	Partner ObjectID
}

func (m *TradeOpened) code(c *coder) { u32(c, &m.Partner) }

// TradeClosed is the server's word that the trade has ended.
type TradeClosed struct {
	EventHeader
	Reason TradeEnd
}

func (m *TradeClosed) code(c *coder) { u32(c, &m.Reason) }

// TradeItemAdded is the server's word that an item is on offer. It voids both acceptances, and no
// [ClearTradeAcceptance] says so.
type TradeItemAdded struct {
	EventHeader
	Item  ObjectID
	Side  TradeSide
	Index uint32 // always 0 from ACE
}

func (m *TradeItemAdded) code(c *coder) {
	u32(c, &m.Item)
	u32(c, &m.Side)
	u32(c, &m.Index)
}

// TradeItemRemoved is the server's word that an item is no longer on offer. ACE does not send it.
type TradeItemRemoved struct {
	EventHeader
	Item ObjectID
	Side TradeSide
}

func (m *TradeItemRemoved) code(c *coder) {
	u32(c, &m.Item)
	u32(c, &m.Side)
}

// TradeAccepted is the server's word that one side has accepted.
type TradeAccepted struct {
	EventHeader
	Trader ObjectID
}

func (m *TradeAccepted) code(c *coder) { u32(c, &m.Trader) }

// TradeDeclined is the server's word that one side has taken back its acceptance.
type TradeDeclined struct {
	EventHeader
	Trader ObjectID
}

func (m *TradeDeclined) code(c *coder) { u32(c, &m.Trader) }

// TradeReset is the server's word that both sides are empty again, as after a completed trade. The trade stays open.
type TradeReset struct {
	EventHeader
	Trader ObjectID // who asked for it
}

func (m *TradeReset) code(c *coder) { u32(c, &m.Trader) }

// TradeFailure is the server's refusal to trade an item.
type TradeFailure struct {
	EventHeader
	Item ObjectID
	Code ErrorCode
}

func (m *TradeFailure) code(c *coder) {
	u32(c, &m.Item)
	u32(c, &m.Code)
}

// ClearTradeAcceptance is the server's word that both acceptances are void.
type ClearTradeAcceptance struct{ EventHeader }

func (*ClearTradeAcceptance) code(*coder) {}

// TradeSide says whose offer an item is in, as the receiver sees it.
type TradeSide uint32

// The values of [TradeSide].
const (
	TradeSideOwn     TradeSide = 1
	TradeSidePartner TradeSide = 2
)

// TradeEnd says why a trade has ended.
type TradeEnd uint32

// The values of [TradeEnd].
const (
	TradeEndNormal    TradeEnd = 1
	TradeEndCombat    TradeEnd = 2
	TradeEndCancelled TradeEnd = 0x51
)
