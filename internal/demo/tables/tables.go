// Package tables writes the demo world's rules and names: spells, experience, materials, titles, a contract and emotes.
// All of them are invented.
package tables

import (
	"strings"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/demo/figure"
	"github.com/derethkit/derethkit/internal/demo/library"
)

// The ids that the game fixes for its tables.
const (
	chatPoseTableID   space.ID = 0x0E000007
	spellTableID      space.ID = 0x0E00000E
	componentTableID  space.ID = 0x0E00000F
	experienceTableID space.ID = 0x0E000018
	contractTableID   space.ID = 0x0E00001D
)

type named = record.Entry[uint32, string]

// Add writes the tables. The contract starts and ends at a place.
func Add(lib *library.Library, village space.Position) {
	components, classes := componentTables()
	symbols, titles := titleTables()
	lib.Put(dat.Portal, spellTable(), components, classes, experienceTable(), materialNames(), symbols, contractTable(village), chatPoseTable())
	lib.Put(dat.Local, titles)
}

func experienceTable() *record.ExperienceTable {
	ranks := func(highest, first uint32) []uint32 {
		totals := make([]uint32, highest+1)
		for rank := range highest + 1 {
			totals[rank] = first * rank * (rank*rank + 9*rank + 40) / 50
		}
		return totals
	}
	table := &record.ExperienceTable{
		Header:     record.Header{ID: experienceTableID},
		Attributes: ranks(190, 100), Vitals: ranks(196, 70), TrainedSkills: ranks(208, 50), SpecializedSkills: ranks(226, 25),
		Levels: []uint64{0, 0}, SkillCredits: []uint32{0, 0},
	}
	for level := uint64(2); level <= 275; level++ {
		gained, credits := level-1, uint32(0)
		if level <= 10 || level%5 == 0 {
			credits = 1
		}
		table.Levels, table.SkillCredits = append(table.Levels, 100*gained*(gained*gained+2*gained+7)), append(table.SkillCredits, credits)
	}
	return table
}

func materialNames() *record.DualEnumIDMap {
	m := &record.DualEnumIDMap{Header: record.Header{ID: record.MaterialNamesID}}
	m.ClientEnumToName.Entries = []named{
		{Key: demoids.MaterialLinen, Value: "Linen"}, {Key: demoids.MaterialRuby, Value: "Ruby"}, {Key: demoids.MaterialLeather, Value: "Leather"},
		{Key: demoids.MaterialBronze, Value: "Bronze"}, {Key: demoids.MaterialGold, Value: "Gold"}, {Key: demoids.MaterialIron, Value: "Iron"},
		{Key: demoids.MaterialSilver, Value: "Silver"}, {Key: demoids.MaterialSteel, Value: "Steel"}, {Key: demoids.MaterialOak, Value: "Oak"},
	}
	return m
}

// titleTables returns each title's symbol, and the text for each symbol.
func titleTables() (*record.EnumMapper, *record.StringTable) {
	const english = 1
	symbols := &record.EnumMapper{Header: record.Header{ID: record.TitleSymbolsID}}
	texts := &record.StringTable{Header: record.Header{ID: record.TitleStringsID}, Language: english}
	for _, title := range []named{
		{Key: demoids.TitleAdventurer, Value: "Adventurer"}, {Key: demoids.TitleWolfHunter, Value: "Wolf Hunter"},
		{Key: demoids.TitleDelver, Value: "Delver"}, {Key: demoids.TitleHedgeMage, Value: "Hedge Mage"},
	} {
		symbol := "ID_CharacterTitle_" + strings.ReplaceAll(title.Value, " ", "_")
		symbols.IDToStringMap.Entries = append(symbols.IDToStringMap.Entries, named{Key: title.Key, Value: symbol})
		texts.Strings.Entries = append(texts.Strings.Entries, record.Entry[uint32, record.TableString]{
			Key: record.StringKey(symbol), Value: record.TableString{Strings: []string{title.Value}},
		})
	}
	return symbols, texts
}

func contractTable(village space.Position) *record.ContractTable {
	return &record.ContractTable{Header: record.Header{ID: contractTableID}, Contracts: figure.Table(record.Entry[uint32, record.Contract]{
		Key: demoids.ContractWolves,
		Value: record.Contract{
			ContractID: demoids.ContractWolves, ContractName: "Wolves at the Door", Description: "Kill three of the wolves that prowl round the village.",
			DescriptionProgress: "%d/3 wolves", NameNPCStart: "Village Warden", NameNPCEnd: "Village Warden", QuestflagProgress: "WolvesKilled",
			LocationNPCStart: village, LocationNPCEnd: village, LocationQuestArea: village,
		},
	})}
}

func chatPoseTable() *record.ChatPoseTable {
	table := &record.ChatPoseTable{
		Header: record.Header{ID: chatPoseTableID}, ChatPoses: figure.Table[string, string](), ChatEmotes: figure.Table[string, record.ChatEmote](),
	}
	for _, e := range []struct {
		typed  string
		motion record.MotionCommand
		others string
	}{
		{"wave", figure.Wave, "waves."}, {"bow", figure.BowDeep, "bows."}, {"cheer", figure.Cheer, "cheers."}, {"clap", figure.ClapHands, "claps."},
		{"point", figure.Point, "points."}, {"salute", figure.Salute, "salutes."}, {"shrug", figure.Shrug, "shrugs."},
	} {
		pose := e.motion.String()
		table.ChatPoses.Entries = append(table.ChatPoses.Entries, record.Entry[string, string]{Key: e.typed, Value: pose})
		table.ChatEmotes.Entries = append(table.ChatEmotes.Entries, record.Entry[string, record.ChatEmote]{
			Key: pose, Value: record.ChatEmote{MyEmote: e.typed + ".", OtherEmote: e.others},
		})
	}
	return table
}
