package wire

// StackableMerge is the client's request to move part or all of one stack onto another. ACE refuses an amount that does
// not fit.
type StackableMerge struct {
	ActionHeader
	From   ObjectID
	To     ObjectID
	Amount int32
}

func (m *StackableMerge) code(c *coder) {
	u32(c, &m.From)
	u32(c, &m.To)
	u32(c, &m.Amount)
}

// StackableSplitToContainer is the client's request to put part of a stack into a container, as a new stack.
type StackableSplitToContainer struct {
	ActionHeader
	Stack     ObjectID
	Container ObjectID // a pack, or the player
	Index     int32
	Amount    int32
}

func (m *StackableSplitToContainer) code(c *coder) {
	u32(c, &m.Stack)
	u32(c, &m.Container)
	u32(c, &m.Index)
	u32(c, &m.Amount)
}

// StackableSplitTo3D is the client's request to put part of a stack on the ground.
type StackableSplitTo3D struct {
	ActionHeader
	Stack  ObjectID
	Amount int32
}

func (m *StackableSplitTo3D) code(c *coder) {
	u32(c, &m.Stack)
	u32(c, &m.Amount)
}

// StackableSplitToWield is the client's request to wield part of a stack.
type StackableSplitToWield struct {
	ActionHeader
	Stack  ObjectID
	Slots  EquipSlots
	Amount int32
}

func (m *StackableSplitToWield) code(c *coder) {
	u32(c, &m.Stack)
	u32(c, &m.Slots)
	u32(c, &m.Amount)
}

// GiveObjectRequest is the client's request to give an item, or part of a stack, to a player or creature.
type GiveObjectRequest struct {
	ActionHeader
	Target ObjectID
	Item   ObjectID
	Amount int32
}

func (m *GiveObjectRequest) code(c *coder) {
	u32(c, &m.Target)
	u32(c, &m.Item)
	u32(c, &m.Amount)
}
