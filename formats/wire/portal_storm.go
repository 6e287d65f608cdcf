package wire

// PortalStormBrewing is the server's first warning that a crowded place will be cleared.
type PortalStormBrewing struct {
	EventHeader
	Extent float32 // 0.4 from ACE
}

func (m *PortalStormBrewing) code(c *coder) { f32(c, &m.Extent) }

// PortalStormImminent is the server's last warning of a portal storm.
type PortalStormImminent struct {
	EventHeader
	Extent float32 // 0.6 from ACE
}

func (m *PortalStormImminent) code(c *coder) { f32(c, &m.Extent) }

// PortalStorm is the server's word that a portal storm has moved the player.
type PortalStorm struct{ EventHeader }

func (*PortalStorm) code(*coder) {}

// PortalStormSubsided is the server's word that a portal storm is over.
type PortalStormSubsided struct{ EventHeader }

func (*PortalStormSubsided) code(*coder) {}
