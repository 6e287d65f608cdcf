package wire

// GetServerVersion is the client's request for the server's version. The answer is chat text.
type GetServerVersion struct{}

func (*GetServerVersion) code(*coder) {}

// ForceObjectDescSend is the client's request for an object's [ObjDescEvent].
type ForceObjectDescSend struct {
	Object ObjectID
}

func (m *ForceObjectDescSend) code(c *coder) { u32(c, &m.Object) }
