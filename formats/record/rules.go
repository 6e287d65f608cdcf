package record

import "github.com/derethkit/derethkit/formats/space"

// ContractTable holds the quests of the contract tracker.
type ContractTable struct {
	Header
	Contracts Table[uint32, Contract]
}

func (r *ContractTable) code(c *coder) {
	u32(c, &r.ID)
	packedTable(c, &r.Contracts, word32, each)
}

// Contract is one quest.
type Contract struct {
	Version, ContractID                                    uint32
	ContractName, Description, DescriptionProgress         string
	NameNPCStart, NameNPCEnd                               string
	QuestflagStamped, QuestflagStarted, QuestflagFinished  string
	QuestflagProgress, QuestflagTimer, QuestflagRepeatTime string
	LocationNPCStart, LocationNPCEnd, LocationQuestArea    space.Position
}

func (q *Contract) code(c *coder) {
	u32(c, &q.Version, &q.ContractID)
	for _, text := range []*string{
		&q.ContractName, &q.Description, &q.DescriptionProgress, &q.NameNPCStart, &q.NameNPCEnd,
		&q.QuestflagStamped, &q.QuestflagStarted, &q.QuestflagFinished,
		&q.QuestflagProgress, &q.QuestflagTimer, &q.QuestflagRepeatTime,
	} {
		c.paddedText(text)
	}
	c.position(&q.LocationNPCStart)
	c.position(&q.LocationNPCEnd)
	c.position(&q.LocationQuestArea)
}

// ObjectHierarchy is a menu of object classes.
type ObjectHierarchy struct {
	Header
	RootNode HierarchyNode
}

func (r *ObjectHierarchy) code(c *coder) {
	u32(c, &r.ID)
	r.RootNode.code(c)
}

// HierarchyNode is a menu or one object class in it.
type HierarchyNode struct {
	MenuName string
	WCID     uint32
	Children []HierarchyNode
}

func (n *HierarchyNode) code(c *coder) {
	c.obfuscatedText(&n.MenuName)
	u32(c, &n.WCID)
	c.nested(func() { list(c, &n.Children, each) })
}

// BadDataTable lists numbers that the game treats as bad. They are not references.
type BadDataTable struct {
	Header
	BadIDs Table[uint32, uint32]
}

func (r *BadDataTable) code(c *coder) {
	u32(c, &r.ID)
	packedTable(c, &r.BadIDs, word32, word32)
}

// QualityFilter lists an object's properties by type.
type QualityFilter struct {
	Header
	IntStatFilter, Int64StatFilter, BoolStatFilter, FloatStatFilter              []uint32
	DataIDStatFilter, InstanceIDStatFilter, StringStatFilter, PositionStatFilter []uint32
	AttributeStatFilter, Attribute2ndStatFilter, SkillStatFilter                 []uint32
}

func (r *QualityFilter) code(c *coder) {
	u32(c, &r.ID)
	countsThenLists(c, &r.IntStatFilter, &r.Int64StatFilter, &r.BoolStatFilter, &r.FloatStatFilter,
		&r.DataIDStatFilter, &r.InstanceIDStatFilter, &r.StringStatFilter, &r.PositionStatFilter)
	countsThenLists(c, &r.AttributeStatFilter, &r.Attribute2ndStatFilter, &r.SkillStatFilter)
}

func countsThenLists(c *coder, lists ...*[]uint32) {
	counts := make([]int, len(lists))
	for i, s := range lists {
		counts[i] = c.count(4, len(*s))
	}
	for i, s := range lists {
		items(c, s, counts[i], word32)
	}
}
