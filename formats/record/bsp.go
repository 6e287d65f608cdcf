package record

import "encoding/binary"

// BSPTag is four letters that say what kind of node follows.
type BSPTag uint32

// The tags. A branch's letters also say which children it has; see [BSPTag.Children].
const (
	BSPLeaf     BSPTag = 'L'<<24 | 'E'<<16 | 'A'<<8 | 'F'
	BSPPortal   BSPTag = 'P'<<24 | 'O'<<16 | 'R'<<8 | 'T'
	BSPBoth     BSPTag = 'B'<<24 | 'P'<<16 | 'n'<<8 | 'N'
	BSPPositive BSPTag = 'B'<<24 | 'P'<<16 | 'n'<<8 | 'n'
	BSPNegative BSPTag = 'B'<<24 | 'p'<<16 | 'n'<<8 | 'N'
	BSPPolygons BSPTag = 'B'<<24 | 'P'<<16 | 'O'<<8 | 'L' // a branch with no children
)

func (t BSPTag) String() string { return string(binary.BigEndian.AppendUint32(nil, uint32(t))) }

// Children says which children a node has. Branches with other tags, such as BpIn and BPFL, have none.
func (t BSPTag) Children() (positive, negative bool) {
	switch t.String() {
	case "BPnn", "BPIn":
		return true, false
	case "BpIN", "BpnN":
		return false, true
	case "BPIN", "BPnN", "PORT":
		return true, true
	}
	return false, false
}

// BSPNode is a node of a physics, drawing or cell tree. Which fields are stored depends on the tree and the tag.
type BSPNode struct {
	Type           BSPTag
	SplittingPlane Plane       `field:"optional"` // branches
	LeafIndex      int32       `field:"optional"` // leaves
	Solid          int32       `field:"optional"` // physics leaves
	BoundingSphere Sphere      `field:"optional"` // physics nodes and drawing branches
	Polygons       []uint16    `field:"optional"` // physics leaves and drawing branches
	Portals        []PortalRef `field:"optional"` // drawing portals
	PosNode        *BSPNode
	NegNode        *BSPNode
}

// PortalRef ties a polygon of a drawing tree to a portal.
type PortalRef struct{ PolyID, PortalIndex uint16 }

func (p *PortalRef) code(c *coder) {
	u16(c, &p.PolyID)
	u16(c, &p.PortalIndex)
}

// bspHead codes what all three trees have in common, children included.
func bspHead(c *coder, n *BSPNode, tree func(*coder, *BSPNode)) {
	u32(c, &n.Type)
	if n.Type == BSPLeaf {
		u32(c, &n.LeafIndex)
		return
	}
	c.vec3(&n.SplittingPlane.Normal)
	c.f32(&n.SplittingPlane.D)
	c.nested(func() {
		positive, negative := n.Type.Children()
		if positive {
			part(c, &n.PosNode, "pos_node", tree)
		}
		if negative {
			part(c, &n.NegNode, "neg_node", tree)
		}
	})
}

func cellBSP(c *coder, n *BSPNode) { bspHead(c, n, cellBSP) }

func physicsBSP(c *coder, n *BSPNode) {
	bspHead(c, n, physicsBSP)
	if n.Type != BSPLeaf {
		n.BoundingSphere.code(c)
		return
	}
	u32(c, &n.Solid)
	n.BoundingSphere.code(c)
	list(c, &n.Polygons, u16)
}

func drawingBSP(c *coder, n *BSPNode) {
	bspHead(c, n, drawingBSP)
	if n.Type == BSPLeaf {
		return
	}
	n.BoundingSphere.code(c)
	if n.Type != BSPPortal {
		list(c, &n.Polygons, u16)
		return
	}
	polygons, portals := c.count(4, len(n.Polygons)), c.count(4, len(n.Portals))
	items(c, &n.Polygons, polygons, u16)
	items(c, &n.Portals, portals, each)
}
