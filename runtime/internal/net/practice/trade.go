package practice

import (
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
)

// ACE's notices about trades.
const (
	codeIgnoresTrade   wire.ErrorCode = 0x44C
	codeAlreadyTrading wire.ErrorCode = 0x44F
	codeTradeClosed    wire.ErrorCode = 0x451
	codeTradeAtPeace   wire.ErrorCode = 0x455
	codeTradeComplete  wire.ErrorCode = 0x529
)

// tradeSide is one player's part in a trade. As in ACE, an acceptance counts for whatever is on offer when it arrives.
type tradeSide struct {
	partner  *player
	offer    []*item
	accepted bool
}

func (p *player) isOffered(it *item) bool {
	return p.trade != nil && slices.Contains(p.trade.offer, it)
}

// isTrading reports whether an item is on offer, or holds one that is.
func (p *player) isTrading(it *item) bool { return slices.ContainsFunc(it.withContents(), p.isOffered) }

func (p *player) handleTrade(message wire.Message) bool {
	if m, opens := message.(*wire.OpenTradeNegotiations); opens {
		p.requestTrade(p.server.playerOf(p.server.object(m.Partner)))
		return true
	}
	if p.trade == nil {
		return false
	}
	both := []*player{p, p.trade.partner}
	switch m := message.(type) {
	case *wire.AddToTrade:
		p.offer(p.owned(m.Item))
	case *wire.AcceptTrade:
		p.trade.accepted = true
		tell(both, &wire.TradeAccepted{Trader: p.Object})
		if p.trade.partner.trade.accepted {
			exchange(both)
		}
	case *wire.DeclineTrade:
		p.trade.accepted = false
		tell(both, &wire.TradeDeclined{Trader: p.Object})
	case *wire.ResetTrade:
		clearTrade(both, &wire.TradeReset{Trader: p.Object})
	case *wire.CloseTradeNegotiations:
		p.closeTrade()
	default:
		return false
	}
	return true
}

func tell(players []*player, messages ...wire.Message) {
	for _, p := range players {
		p.send(messages...)
	}
}

func (p *player) requestTrade(partner *player) {
	if partner == nil || partner == p {
		return
	}
	allowed := func() bool {
		var code wire.ErrorCode
		switch {
		case partner.hasOption(wire.OptionIgnoreTrade) || partner.busy():
			code = codeIgnoresTrade
		case p.trade != nil || partner.trade != nil:
			code = codeAlreadyTrading
		case p.mode != wire.ModeNonCombat || partner.mode != wire.ModeNonCombat:
			code = codeTradeAtPeace
		default:
			return true
		}
		p.send(&wire.WeenieError{Code: code})
		return false
	}
	if !allowed() {
		return
	}
	p.goTo(partner.object, func() {
		if allowed() {
			p.trade, partner.trade = &tradeSide{partner: partner}, &tradeSide{partner: p}
			p.send(&wire.RegisterTrade{Initiator: p.Object, Partner: partner.Object})
			partner.send(&wire.RegisterTrade{Initiator: p.Object, Partner: p.Object})
		}
	}, func() { p.notice("%s is too far away to trade.", partner.name()) })
}

func (p *player) offer(it *item) {
	partner := p.trade.partner
	p.trade.accepted, partner.trade.accepted = false, false
	switch {
	case it == nil || p.isOffered(it):
	case it.isAttuned():
		p.send(&wire.TradeFailure{Item: it.Object, Code: codeAttuned})
	default:
		p.trade.offer = append(p.trade.offer, it)
		p.send(&wire.TradeItemAdded{Item: it.Object, Side: wire.TradeSideOwn})
		partner.send(&it.ObjectCreate, &wire.TradeItemAdded{Item: it.Object, Side: wire.TradeSidePartner})
	}
}

func clearTrade(both []*player, news ...wire.Message) {
	for _, p := range both {
		p.trade.offer, p.trade.accepted = nil, false
	}
	tell(both, news...)
}

func exchange(both []*player) {
	for _, p := range both {
		isGone := func(it *item) bool { return p.owned(it.Object) == nil }
		if slices.ContainsFunc(p.trade.offer, isGone) || !p.trade.partner.hasRoomFor(p.trade.offer) {
			clearTrade(both, &wire.TransientString{Text: "The trade cannot be made."}, new(wire.ClearTradeAcceptance))
			return
		}
	}
	for _, p := range both {
		for _, it := range p.trade.offer {
			p.take(it)
			p.send(&wire.ObjectDelete{Object: it.Object})
		}
		p.sendLoad()
	}
	for _, p := range both {
		for _, it := range p.trade.partner.trade.offer {
			if !p.receiveItem(it) { // the room was in a pack that has just been traded away
				it.drop(p.at())
			}
		}
	}
	clearTrade(both, &wire.WeenieError{Code: codeTradeComplete}, &wire.TradeReset{Trader: both[0].Object})
}

func (p *player) closeTrade() {
	both := []*player{p, p.trade.partner}
	p.trade.partner.trade, p.trade = nil, nil
	tell(both, &wire.TradeClosed{Reason: wire.TradeEndNormal}, &wire.WeenieError{Code: codeTradeClosed})
}
