package wire_test

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

// The bytes in this file are written out from ACE's readers and writers, for what no capture has.
const (
	alHex    = " 0200 416c " // "Al"
	boHex    = " 0200 426f " // "Bo"
	placeHex = " 1900b4a9 0000803f 00000040 00004040 0000803f 00000000 00000000 00000000 "
	looksHex = `01000000 02000000 03000000 04000000 05000000 06000000 07000000 08000000 09000000 0a000000 0b000000
		0c000000 0d000000 0e000000 01000000 10000000`
)

func place() space.Position {
	return space.Position{Cell: 0xA9B40019, Frame: space.Frame{Origin: mgl32.Vec3{1, 2, 3}, Orientation: mgl32.QuatIdent()}}
}

func looks() wire.Looks {
	return wire.Looks{
		BasePalette: 1, Head: 2, HairTexture: 3, DefaultHairTexture: 4, EyesTexture: 5, DefaultEyesTexture: 6, NoseTexture: 7,
		DefaultNoseTexture: 8, MouthTexture: 9, DefaultMouthTexture: 10, SkinPalette: 11, HairPalette: 12, EyesPalette: 13,
		Setup: 14, NoLevitation: true, Unknown: 16,
	}
}

func oneEntry[K comparable, V any](buckets uint16, key K, value V) wire.Table[K, V] {
	return wire.Table[K, V]{Buckets: buckets, Entries: []wire.Entry[K, V]{{Key: key, Value: value}}}
}

func action(hex string, m wire.Action) pinnedMessage {
	return pinnedMessage{wire.ToServer, "b1f70000 00000000" + hex, m}
}

func event(hex string, m wire.Event) pinnedMessage {
	return pinnedMessage{wire.ToClient, "b0f70000 00000000 00000000" + hex, m}
}

func pinnedRequests() []pinnedMessage {
	return []pinnedMessage{
		{wire.ToServer, "eaf60000 05000000", &wire.ForceObjectDescSend{Object: 5}},
		{wire.ToServer, "ccf70000", &wire.GetServerVersion{}},
		{wire.ToServer, "cdf70000 0102", &wire.FriendsOld{Data: []byte{1, 2}}},
		action("25000000", &wire.RemoveAllFriends{}),
		action("26000000", &wire.TeleToPKLiteArena{}),
		action("27000000", &wire.TeleToPKArena{}),
		action("30000000", &wire.QueryAllegianceName{}),
		action("31000000", &wire.ClearAllegianceName{}),
		action("3b000000"+alHex+"02000000", &wire.SetAllegianceOfficer{Name: "Al", Level: wire.OfficerSeneschal}),
		action("3c000000 03000000"+alHex, &wire.SetAllegianceOfficerTitle{Level: wire.OfficerCastellan, Title: "Al"}),
		action("3d000000", &wire.ListAllegianceOfficerTitles{}),
		action("3e000000", &wire.ClearAllegianceOfficerTitles{}),
		action("3f000000 03000000", &wire.DoAllegianceLockAction{Command: wire.LockToggle}),
		action("40000000"+alHex, &wire.SetAllegianceApprovedVassal{Name: "Al"}),
		action("41000000"+alHex+"01000000", &wire.AllegianceChatGag{Name: "Al", Gagged: true}),
		action("42000000 04000000", &wire.DoAllegianceHouseAction{Command: wire.AllegianceHouseOpenStorage}),
		action("d6000000"+alHex+placeHex, &wire.AdvocateTeleport{Name: "Al", Position: place()}),
		action("45010000 00040000", &wire.AddChannel{Channel: wire.ChannelHelp}),
		action("46010000 04000000", &wire.RemoveChannel{Channel: wire.ChannelAudit}),
		action("48010000 01000000", &wire.ListChannels{Channel: wire.ChannelAbuse}),
		action("49010000", &wire.IndexChannels{}),
		action("c2010000"+alHex, &wire.QueryAge{Name: "Al"}),
		action("c4010000"+alHex, &wire.QueryBirth{Name: "Al"}),
		action("df010000"+alHex, &wire.Emote{Text: "Al"}),
		action("16020000", &wire.ClearPlayerConsentList{}),
		action("17020000", &wire.DisplayPlayerConsentList{}),
		action("18020000"+alHex, &wire.RemoveFromPlayerConsentList{Name: "Al"}),
		action("19020000"+alHex, &wire.AddPlayerPermission{Name: "Al"}),
		action("1a020000"+alHex, &wire.RemovePlayerPermission{Name: "Al"}),
		action("1c020000 05000000 01000000 06000000", &wire.BuyHouse{Crystal: 5, Items: []wire.ObjectID{6}}),
		action("1e020000", &wire.HouseQuery{}),
		action("1f020000", &wire.AbandonHouse{}),
		action("21020000 05000000 01000000 06000000", &wire.RentHouse{Crystal: 5, Items: []wire.ObjectID{6}}),
		action("45020000"+alHex, &wire.AddPermanentGuest{Name: "Al"}),
		action("46020000"+alHex, &wire.RemovePermanentGuest{Name: "Al"}),
		action("47020000 01000000", &wire.SetOpenHouseStatus{Open: true}),
		action("49020000"+alHex+"01000000", &wire.ChangeStoragePermission{Name: "Al", Allowed: true}),
		action("4a020000"+alHex, &wire.BootSpecificHouseGuest{Name: "Al"}),
		action("4c020000", &wire.RemoveAllStoragePermission{}),
		action("4d020000", &wire.RequestFullGuestList{}),
		action("56020000", &wire.ClearMotd{}),
		action("58020000 05000000", &wire.QueryLord{Crystal: 5}),
		action("5c020000", &wire.AddAllStoragePermission{}),
		action("5e020000", &wire.RemoveAllPermanentGuests{}),
		action("5f020000", &wire.BootEveryone{}),
		action("62020000", &wire.TeleToHouse{}),
		action("66020000 01000000", &wire.SetHooksVisibility{Visible: true}),
		action("67020000 01000000", &wire.ModifyAllegianceGuestPermission{Allowed: true}),
		action("68020000 01000000", &wire.ModifyAllegianceStoragePermission{Allowed: true}),
		action("69020000 05000000 ffffffff", &wire.ChessJoin{Board: 5, Team: wire.ChessNoTeam}),
		action("6a020000", &wire.ChessQuit{}),
		action("6b020000 01000000 02000000 03000000 04000000",
			&wire.ChessMove{From: wire.ChessSquare{X: 1, Y: 2}, To: wire.ChessSquare{X: 3, Y: 4}}),
		action("6d020000", &wire.ChessPass{}),
		action("6e020000 01000000", &wire.ChessStalemate{Offered: true}),
		action("70020000 02000000", &wire.ListAvailableHouses{Type: wire.HouseVilla}),
		action("77020000"+alHex+"01000000", &wire.BreakAllegianceBoot{Name: "Al", Account: true}),
		action("78020000", &wire.TeleToMansion{}),
		action("8d020000", &wire.TeleToMarketplace{}),
		action("8f020000", &wire.EnterPKLite{}),
		action("a0020000"+alHex+boHex, &wire.AllegianceChatBoot{Name: "Al", Reason: "Bo"}),
		action("a1020000"+alHex, &wire.AddAllegianceBan{Name: "Al"}),
		action("a2020000"+alHex, &wire.RemoveAllegianceBan{Name: "Al"}),
		action("a3020000", &wire.ListAllegianceBans{}),
		action("a5020000"+alHex, &wire.RemoveAllegianceOfficer{Name: "Al"}),
		action("a6020000", &wire.ListAllegianceOfficers{}),
		action("a7020000", &wire.ClearAllegianceOfficers{}),
		action("ab020000", &wire.RecallAllegianceHometown{}),
		action("11030000"+looksHex, &wire.FinishBarber{Looks: looks()}),
		action("16030000 05000000", &wire.AbandonContract{Contract: 5}),
	}
}

func pinnedAnswers() []pinnedMessage {
	const (
		paymentsHex = " 01000000 0a000000 04000000 11010000" + alHex + boHex
		contractHex = " 01000000 05000000 02000000 000000000000f03f 0000000000000040 "
	)
	payments := []wire.HousePayment{{Needed: 10, Paid: 4, Class: 273, Name: "Al", PluralName: "Bo"}}
	contract := wire.Contract{Version: 1, ID: 5, Stage: wire.ContractInProgress, TimeLeft: 1, RepeatsIn: 2}
	return []pinnedMessage{
		{wire.ToClient, "c1f70000 3c000000" + alHex, &wire.AccountBanned{Seconds: 60, Reason: "Al"}},
		{wire.ToClient, "d3020000 00 05000000 000000000000f03f", &wire.UpdateFloat{Property: wire.FloatManaRate, Value: 1}},
		{wire.ToClient, "d7020000 00 08000000 17130006", &wire.UpdateDataID{Property: wire.DataIcon, Value: 0x06001317}},
		event(`c4020000 01000000 0500 0100 0600 0000 07000000 0000000000000000 000000000000f03f 08000000 00000000 00000000
			0000000000000000 10800000 18000000 00000040`,
			&wire.UpdateEnchantments{Enchantments: []wire.Enchantment{{
				ID: wire.LayeredSpell{Spell: 5, Layer: 1}, Category: 6, Power: 7, Duration: 1, Caster: 8,
				Flags: wire.EnchantSkill | wire.EnchantAdditive, Key: 24, Value: 2,
			}}}),
		event("c5020000 01000000 0500 0100", &wire.RemoveEnchantments{IDs: []wire.LayeredSpell{{Spell: 5, Layer: 1}}}),
		event("12030000", &wire.PurgeBadEnchantments{}),
		event("03000000 14040000", &wire.AllegianceUpdateAborted{Code: 0x414}),
		event("75000000"+looksHex, &wire.StartBarber{Looks: looks()}),
		event("c3000000 05000000"+alHex+"06000000"+boHex+"0100 6100",
			&wire.GetInscriptionResponse{Item: 5, Text: "Al", Scribe: 6, ScribeName: "Bo", ScribeAccount: "a"}),
		event("48010000 02000000"+alHex+boHex, &wire.ChannelList{Names: []string{"Al", "Bo"}}),
		event("49010000 01000000"+alHex+"01000000"+boHex, &wire.ChannelIndex{Lists: [][]string{{"Al"}, {"Bo"}}}),
		event("c3010000 0000 0000 0200 3773", &wire.QueryAgeResponse{Age: "7s"}),
		event("fe010000 05000000", &wire.TradeOpened{Partner: 5}),
		event("01020000 05000000 02000000", &wire.TradeItemRemoved{Item: 5, Side: wire.TradeSidePartner}),
		event("08020000", &wire.ClearTradeAcceptance{}),
		event("1d020000 05000000 06000000 07000000 03000000 14000000 ffffffff 06000000 09000000 01000000 03000000"+alHex+paymentsHex+"00000000",
			&wire.HouseProfile{
				Crystal: 5, House: 6, Owner: 7, Flags: wire.HouseActive | wire.HouseRequiresMonarch, MinLevel: 20, MaxLevel: -1,
				MinRank: 6, MaxRank: 9, MaintenanceFree: true, Type: wire.HouseMansion, OwnerName: "Al", Price: payments,
			}),
		event("25020000 05000000 06000000 04000000 01000000 00000000"+paymentsHex+placeHex,
			&wire.HouseData{Bought: 5, RentStart: 6, Type: wire.HouseApartment, MaintenanceFree: true, Rent: payments, Position: place()}),
		event("26020000 02000000", &wire.HouseStatus{Code: 2}),
		event("27020000 05000000", &wire.UpdateRentTime{RentStart: 5}),
		event("28020000"+paymentsHex, &wire.UpdateRentPayment{Rent: payments}),
		event("48020000 09 05000000 02000010 01000000 06000000 0100 0003 07000000 01000000",
			&wire.HouseUpdateRestrictions{Stamp: 9, House: 5, Restrictions: wire.HouseRestrictions{
				Version: 0x10000002, Open: true, Monarch: 6, Guests: oneEntry(768, wire.ObjectID(7), true),
			}}),
		event("57020000 02000010 04000000 06000000 0100 4000 07000000 01000000"+alHex+"01000000 08000000",
			&wire.HouseAccess{
				Version: 0x10000002, Flags: wire.AccessAllegianceStorage, Monarch: 6,
				Guests: oneEntry(64, wire.ObjectID(7), wire.Guest{Storage: true, Name: "Al"}), Roommates: []wire.ObjectID{8},
			}),
		event("59020000 02000000", &wire.HouseTransaction{Code: 2}),
		event("71020000 01000000 01000000 1900b4a9 09000000",
			&wire.AvailableHouses{Type: wire.HouseCottage, Cells: []space.CellID{0xA9B40019}, Total: 9}),
		event("81020000 05000000 ffffffff", &wire.ChessJoinResponse{Board: 5, Team: wire.ChessNoTeam}),
		event("82020000 05000000 01000000", &wire.ChessStart{Board: 5, Team: wire.ChessBlack}),
		event("83020000 05000000 fdffffff", &wire.ChessMoveResponse{Board: 5, Result: wire.ChessNotYourTurn}),
		event("84020000 05000000 01000000 05000000 06000000 01000000 02000000 03000000 04000000", &wire.ChessOpponentTurn{
			Board: 5, Team: wire.ChessBlack, Type: wire.ChessMoveFromTo, Opponent: 6,
			From: wire.ChessSquare{X: 1, Y: 2}, To: wire.ChessSquare{X: 3, Y: 4},
		}),
		event("84020000 05000000 00000000 04000000 06000000 03000000 04000000",
			&wire.ChessOpponentTurn{Board: 5, Type: wire.ChessMoveTo, Opponent: 6, To: wire.ChessSquare{X: 3, Y: 4}}),
		event("84020000 05000000 00000000 06000000 06000000 07000000",
			&wire.ChessOpponentTurn{Board: 5, Type: wire.ChessMoveSelect, Opponent: 6, Piece: 7}),
		event("85020000 05000000 00000000 01000000", &wire.ChessOpponentStalemate{Board: 5, Offered: true}),
		event("8c020000 05000000 01000000", &wire.ChessGameOver{Board: 5, Winner: wire.ChessBlack}),
		event("c9020000 0000003f", &wire.PortalStormBrewing{Extent: 0.5}),
		event("ca020000 0000803f", &wire.PortalStormImminent{Extent: 1}),
		event("cb020000", &wire.PortalStorm{}),
		event("cc020000", &wire.PortalStormSubsided{}),
		event("14030000 0100 2000 05000000"+contractHex, &wire.ContractTable{Contracts: oneEntry(32, uint32(5), contract)}),
		event("15030000"+contractHex+"00000000 01000000", &wire.ContractUpdate{Contract: contract, Shown: true}),
	}
}

// pinnedVariants are the forms and parts of captured messages that the captures lack, and seeds for fuzzing the rest.
func pinnedVariants() []pinnedMessage {
	const roomTailHex = "0c000000 05000000 00000000 03000000"
	return []pinnedMessage{
		action("fa010000 05000000 000000000000f03f 02000000 06000000 01000000 00000000 01000000 07000000 01000000 00000000",
			&wire.AcceptTrade{
				Partner: 5, Stamp: 1, Status: 2, Initiator: 6, Accepted: true, Own: []wire.ContainedItem{{Item: 7, Kind: wire.ContainerPack}},
			}),
		action(`a1010000 84030000 02000000 00000000 00000000 00000000 00000000 01000000 07000000`+alHex+
			`09000000 0100 0800 01000000 02000000 0100 0800 03000000`+boHex+"aabb",
			&wire.SetCharacterOptions{Options: wire.PlayerOptions{
				Fields:  wire.OptionsHasFiveSpellBars | wire.OptionsHasTimestampFormat | wire.OptionsHasQualities | wire.OptionsHasGameplay,
				Options: 2, SpellBars: [8][]wire.LayeredSpell{4: {{Spell: 7}}}, TimestampFormat: "Al", Gameplay: []byte{0xAA, 0xBB},
				Qualities: wire.OptionQualities{
					Fields: wire.OptionQualitiesHasInts | wire.OptionQualitiesHasStrings,
					Ints:   oneEntry(8, uint32(1), int32(2)), Strings: oneEntry(8, uint32(3), "Bo"),
				},
			}}),
		event("c9000000 05000000 40000000 01000000 02000000 00004000 04000000", &wire.IdentifyObjectResponse{
			Object: 5, Fields: wire.AppraisalHasHook, Success: true,
			Hook: wire.HookProfile{Flags: wire.HookedHealer, ValidSlots: wire.SlotMissileWeapon, AmmoType: wire.AmmoDart},
		}),
		event("b8000000 05000000 01000000 06000000"+alHex+boHex+"0200ffff 00000000 01000000", &wire.BookPageDataResponse{
			Book: 5, Page: 1, Content: wire.BookPage{Author: 6, AuthorName: "Al", AuthorAccount: "Bo", IgnoreAuthor: true},
		}),
		event(`62000000 05000000 02000000 ffffffff 64000000 01000000 0000003f 00000040 11010000 03000000`+alHex+
			`01000000 090000ff 06000000 00000000`+boHex+`c900 1713 80000000 00000000`,
			&wire.ApproachVendor{
				Vendor: 5, Buys: wire.ItemArmor, MinValue: -1, MaxValue: 100, BuysMagic: true, BuyRate: 0.5, SellRate: 2,
				Currency: 273, CurrencyHeld: 3, CurrencyName: "Al",
				Items: []wire.VendorItem{{Count: 9, Item: 6, Weenie: wire.WeenieDesc{Name: "Bo", Class: 201, Icon: 0x06001317, Type: wire.ItemMisc}}},
			}),
		event("be020000", &wire.FellowshipFullUpdate{Empty: true}),
		event("be020000 0000 1000"+alHex+"05000000 00000000 01000000 00000000 01000000 0100 2000 06000000 07000000 0100 2000"+boHex+
			"00000000 00000000 00000000 08000000 01000000",
			&wire.FellowshipFullUpdate{
				Members: wire.Table[wire.ObjectID, wire.Fellow]{Buckets: 16}, Name: "Al", Leader: 5, EvenShares: true, Locked: true,
				Departed: oneEntry(32, wire.ObjectID(6), int32(7)), Locks: oneEntry(32, "Bo", wire.FellowshipLock{Time: 8, Sequence: 1}),
			}),
		event("20000000 01000000 02000000 03000000 0100 0b00 0100 0001 05000000 01000000 01000000"+alHex+
			"01000000 02000000 03000000 04000000"+alHex+boHex+"06000000"+placeHex+alHex+"07000000 01000000 08000000"+
			"09000000 0a000000 0b000000 01000000 02 03 0400 0500 0600 0700000000000000"+boHex,
			&wire.AllegianceUpdate{Rank: 1, Allegiance: wire.Allegiance{
				Members: 2, Followers: 3, Officers: oneEntry(256, wire.ObjectID(5), wire.OfficerSpeaker), OfficerTitles: []string{"Al"},
				MonarchBroadcastTime: 1, MonarchBroadcastsToday: 2, SpeakerBroadcastTime: 3, SpeakerBroadcastsToday: 4,
				Motd: "Al", MotdSetBy: "Bo", Room: 6, Hometown: place(), Name: "Al", NameSetTime: 7, Locked: true, ApprovedVassal: 8,
				Monarch: wire.AllegianceMember{
					ID: 9, CachedExperience: 10, TithedExperience: 11, Flags: wire.MemberOnline, Gender: 2, Heritage: 3, Rank: 4,
					Loyalty: 5, Leadership: 6, OldTimeOnline: 7, Name: "Bo",
				},
			}}),
		{wire.ToServer, `def70000 45000000 03000000 02000000 01000000 00000000 00000000 00000000 00000000 25000000
			07000000 02000000 02000000 03000000 02 3dd8 00de` + roomTailHex, wire.RoomRequest(7, 3, wire.RoomTrade, 5, "😀")},
		{wire.ToClient, `def70000 42000000 01000000 01000000 01000000 b5000b00 01000000 b5000b00 00000000 22000000
			03000000 01 4100 01 e900` + roomTailHex, wire.RoomLine(3, wire.RoomTrade, 5, "A", "é")},
		{wire.ToClient, `def70000 38000000 05000000 01000000 01000000 b5000b00 01000000 b5000b00 00000000 18000000
			07000000 02000000 02000000 00000000`, wire.RoomReceipt(7)},
	}
}

func TestRoomTextsOfEveryLengthSurvive(t *testing.T) {
	for _, length := range []int{0, 127, 128, 255, 256, 257, 383, 384, 512, 1000} {
		for _, aceForm := range []bool{false, true} {
			sent := wire.RoomLine(2, wire.RoomGeneral, 5, "Al", strings.Repeat("é", length))
			sent.ACEForm = aceForm
			if got := throughTheWire(t, wire.ToClient, sent); got.Text != sent.Text {
				t.Errorf("%d characters come back as %d, in ACE's form: %v", length, len([]rune(got.Text)), aceForm)
			}
		}
	}
}

func TestABookPageWithoutAVersionIsRead(t *testing.T) {
	m, err := wire.Decode(wire.ToClient, fromHex(event("b8000000 05000000 00000000 06000000"+alHex+alHex+"01000000"+boHex, nil).hex))
	if err != nil {
		t.Fatal(err)
	}
	if page := m.(*wire.BookPageDataResponse).Content; page.Text != "Bo" {
		t.Errorf("got %+v", page)
	}
}

func TestOptionsHaveTheirOwnBits(t *testing.T) {
	var all wire.PlayerOptions
	for option := range wire.OptionHearPKDeaths + 1 {
		if all.Has(option) {
			t.Errorf("option %#x shares its bit with an earlier one", option)
		}
		all.Set(option, true)
		if !all.Has(option) {
			t.Errorf("option %#x has no bit", option)
		}
	}
	options := wire.PlayerOptions{Options: wire.DefaultOptions, MoreOptions: wire.DefaultMoreOptions}
	options.Set(wire.OptionIgnoreFellowship, false)
	options.Set(wire.OptionHearRoleplay, true)
	options.Set(99, true)
	if got, want := [2]uint32{options.Options, options.MoreOptions}, [2]uint32{0x50C4A542, 0x00948F00}; got != want {
		t.Errorf("got %#x, want %#x", got, want)
	}
}

func TestUsableAndSquelchMasks(t *testing.T) {
	key := wire.Usable(0x00200008)
	if key.Source() != wire.UsableContained || key.Target() != wire.UsableRemote {
		t.Errorf("a key is used from %#x on %#x", key.Source(), key.Target())
	}
	for chat, want := range map[wire.ChatType]bool{wire.ChatSpellcasting: true, wire.ChatTell: false, 99: false} {
		if got := wire.SquelchMask(0x20000).Has(chat); got != want {
			t.Errorf("type %d is squelched: %v", chat, got)
		}
	}
}
