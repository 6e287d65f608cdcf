package wire

// Use is the client's request to use an object. From afar, the server first orders the player to go there.
type Use struct {
	ActionHeader
	Object ObjectID
}

func (m *Use) code(c *coder) { u32(c, &m.Object) }

// UseWithTarget is the client's request to use one object on another.
type UseWithTarget struct {
	ActionHeader
	Object ObjectID
	Target ObjectID
}

func (m *UseWithTarget) code(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Target)
}

// UseDone is the server's word that a use is over.
type UseDone struct {
	EventHeader
	Code ErrorCode
}

func (m *UseDone) code(c *coder) { u32(c, &m.Code) }

// GetAndWieldItem is the client's request to wear or wield an item.
type GetAndWieldItem struct {
	ActionHeader
	Item  ObjectID
	Slots EquipSlots
}

func (m *GetAndWieldItem) code(c *coder) {
	u32(c, &m.Item)
	u32(c, &m.Slots)
}

// PutItemInContainer is the client's request to pick up, take off or move an item.
type PutItemInContainer struct {
	ActionHeader
	Item      ObjectID
	Container ObjectID // a pack, or the player
	Index     int32
}

func (m *PutItemInContainer) code(c *coder) {
	u32(c, &m.Item)
	u32(c, &m.Container)
	u32(c, &m.Index)
}

// DropItem is the client's request to put an item on the ground.
type DropItem struct {
	ActionHeader
	Item ObjectID
}

func (m *DropItem) code(c *coder) { u32(c, &m.Item) }

// WieldObject is the server's word that the player now wears or wields an item.
type WieldObject struct {
	EventHeader
	Item  ObjectID
	Slots EquipSlots
}

func (m *WieldObject) code(c *coder) {
	u32(c, &m.Item)
	u32(c, &m.Slots)
}

// InventoryPutObjInContainer is the server's word that an item is now in a container.
type InventoryPutObjInContainer struct {
	EventHeader
	Item      ObjectID
	Container ObjectID
	Index     int32
	Kind      ContainerKind // of the item
}

func (m *InventoryPutObjInContainer) code(c *coder) {
	u32(c, &m.Item)
	u32(c, &m.Container)
	u32(c, &m.Index)
	u32(c, &m.Kind)
}

// InventoryPutObjectIn3D is the server's word that an item has left the player for the ground.
type InventoryPutObjectIn3D struct {
	EventHeader
	Item ObjectID
}

func (m *InventoryPutObjectIn3D) code(c *coder) { u32(c, &m.Item) }

// InventoryServerSaveFailed is the server's refusal to move an item.
type InventoryServerSaveFailed struct {
	EventHeader
	Item ObjectID
	Code ErrorCode
}

func (m *InventoryServerSaveFailed) code(c *coder) {
	u32(c, &m.Item)
	u32(c, &m.Code)
}

// InventoryRemoveObject is the server's word that a carried item is gone.
type InventoryRemoveObject struct {
	Item ObjectID
}

func (m *InventoryRemoveObject) code(c *coder) { u32(c, &m.Item) }

// SetStackSize is the server's word that a stack has grown or shrunk.
type SetStackSize struct {
	Stamp ByteStamp
	Item  ObjectID
	Size  uint32
	Value uint32 // of the whole stack, in pyreals
}

func (m *SetStackSize) code(c *coder) {
	u8(c, &m.Stamp)
	u32(c, &m.Item)
	u32(c, &m.Size)
	u32(c, &m.Value)
}

// ViewContents is the server's list of what a container holds. It can come before the container's [ObjectCreate].
type ViewContents struct {
	EventHeader
	Container ObjectID
	Items     []ContainedItem
}

func (m *ViewContents) code(c *coder) {
	u32(c, &m.Container)
	list(c, &m.Items, containedItem)
}

// ContainedItem is an item in a container.
type ContainedItem struct {
	Item ObjectID
	Kind ContainerKind
}

func containedItem(c *coder, m *ContainedItem) {
	u32(c, &m.Item)
	u32(c, &m.Kind)
}

// EquippedItem is an item that is worn or wielded.
type EquippedItem struct {
	Item     ObjectID
	Slots    EquipSlots
	Coverage Coverage
}

func equippedItem(c *coder, m *EquippedItem) {
	u32(c, &m.Item)
	u32(c, &m.Slots)
	u32(c, &m.Coverage)
}

// ContainerKind says whether an item takes the place of a pack.
type ContainerKind uint32

// The values of [ContainerKind].
const (
	ContainerNone  ContainerKind = 0
	ContainerPack  ContainerKind = 1
	ContainerFocus ContainerKind = 2
)
