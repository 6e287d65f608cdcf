package wire

// TargetedMissileAttack is the client's request to shoot or throw. ACE turns the player but does not move it, and may
// repeat the attack.
type TargetedMissileAttack struct {
	ActionHeader
	Target   ObjectID
	Height   AttackHeight
	Accuracy float32 // from 0 to 1
}

func (m *TargetedMissileAttack) code(c *coder) {
	u32(c, &m.Target)
	u32(c, &m.Height)
	f32(c, &m.Accuracy)
}
