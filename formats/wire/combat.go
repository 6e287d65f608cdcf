package wire

// ChangeCombatMode is the client's request to draw or put away its weapon. An [UpdateMotion] brings the new stance.
type ChangeCombatMode struct {
	ActionHeader
	Mode CombatMode
}

func (m *ChangeCombatMode) code(c *coder) { u32(c, &m.Mode) }

// TargetedMeleeAttack is the client's request to attack. ACE moves the player to the target, and may repeat the attack.
type TargetedMeleeAttack struct {
	ActionHeader
	Target ObjectID
	Height AttackHeight
	Power  float32 // from 0 to 1
}

func (m *TargetedMeleeAttack) code(c *coder) {
	u32(c, &m.Target)
	u32(c, &m.Height)
	f32(c, &m.Power)
}

// CancelAttack is the client's request to stop attacking.
type CancelAttack struct{ ActionHeader }

func (*CancelAttack) code(*coder) {}

// QueryHealth is the client's choice of the creature that it wants [UpdateHealth] for.
type QueryHealth struct {
	ActionHeader
	Target ObjectID // 0 for none
}

func (m *QueryHealth) code(c *coder) { u32(c, &m.Target) }

// Suicide is the client's request that its player die.
type Suicide struct{ ActionHeader }

func (*Suicide) code(*coder) {}

// UpdateHealth is the server's word on the health of the creature named in [QueryHealth].
type UpdateHealth struct {
	EventHeader
	Object ObjectID
	Health float32 // from 0 to 1
}

func (m *UpdateHealth) code(c *coder) {
	u32(c, &m.Object)
	f32(c, &m.Health)
}

// CombatCommenceAttack is the server's word that a repeated attack has begun.
type CombatCommenceAttack struct{ EventHeader }

func (*CombatCommenceAttack) code(*coder) {}

// AttackDone is the server's word that an attack is over. The last of a series has [CodeCancelled], even after a kill.
type AttackDone struct {
	EventHeader
	Code ErrorCode
}

func (m *AttackDone) code(c *coder) { u32(c, &m.Code) }

// AttackerNotification is the server's word that the player hit.
type AttackerNotification struct {
	EventHeader
	Defender   string
	DamageType DamageType
	Fraction   float64 // of the defender's full health
	Damage     uint32
	Critical   bool
	Conditions AttackConditions
}

func (m *AttackerNotification) code(c *coder) {
	text(c, &m.Defender)
	u32(c, &m.DamageType)
	f64(c, &m.Fraction)
	u32(c, &m.Damage)
	bool32(c, &m.Critical)
	u64(c, &m.Conditions)
}

// DefenderNotification is the server's word that the player was hit.
type DefenderNotification struct {
	EventHeader
	Attacker   string
	DamageType DamageType
	Fraction   float64 // of the player's full health
	Damage     uint32
	Location   BodyPart
	Critical   bool
	Conditions AttackConditions
}

func (m *DefenderNotification) code(c *coder) {
	text(c, &m.Attacker)
	u32(c, &m.DamageType)
	f64(c, &m.Fraction)
	u32(c, &m.Damage)
	u32(c, &m.Location)
	bool32(c, &m.Critical)
	u64(c, &m.Conditions)
}

// EvasionAttackerNotification is the server's word that the player's attack was evaded.
type EvasionAttackerNotification struct {
	EventHeader
	Defender string
}

func (m *EvasionAttackerNotification) code(c *coder) { text(c, &m.Defender) }

// EvasionDefenderNotification is the server's word that the player evaded an attack.
type EvasionDefenderNotification struct {
	EventHeader
	Attacker string
}

func (m *EvasionDefenderNotification) code(c *coder) { text(c, &m.Attacker) }

// KillerNotification is the server's text for a kill by the player.
type KillerNotification struct {
	EventHeader
	Text string
}

func (m *KillerNotification) code(c *coder) { text(c, &m.Text) }

// VictimNotification is the server's text for the player's death.
type VictimNotification struct {
	EventHeader
	Text string
}

func (m *VictimNotification) code(c *coder) { text(c, &m.Text) }

// PlayerKilled is the server's text for those near a player's death.
type PlayerKilled struct {
	Text   string
	Victim ObjectID
	Killer ObjectID
}

func (m *PlayerKilled) code(c *coder) {
	text(c, &m.Text)
	u32(c, &m.Victim)
	u32(c, &m.Killer)
}

// CombatMode is how a player is ready to fight.
type CombatMode uint32

// The values of [CombatMode].
const (
	ModeNonCombat CombatMode = 1
	ModeMelee     CombatMode = 2
	ModeMissile   CombatMode = 4
	ModeMagic     CombatMode = 8
)

// AttackHeight is where an attack is aimed.
type AttackHeight uint32

// The values of [AttackHeight].
const (
	AttackHigh   AttackHeight = 1
	AttackMedium AttackHeight = 2
	AttackLow    AttackHeight = 3
)

// DamageType is a set of kinds of damage.
type DamageType uint32

// The flags of [DamageType].
const (
	DamageSlash    DamageType = 0x1
	DamagePierce   DamageType = 0x2
	DamageBludgeon DamageType = 0x4
	DamageCold     DamageType = 0x8
	DamageFire     DamageType = 0x10
	DamageAcid     DamageType = 0x20
	DamageElectric DamageType = 0x40
	DamageHealth   DamageType = 0x80
	DamageStamina  DamageType = 0x100
	DamageMana     DamageType = 0x200
	DamageNether   DamageType = 0x400
)

// BodyPart is where a blow landed.
type BodyPart uint32

// The values of [BodyPart].
const (
	BodyHead     BodyPart = 0
	BodyChest    BodyPart = 1
	BodyAbdomen  BodyPart = 2
	BodyUpperArm BodyPart = 3
	BodyLowerArm BodyPart = 4
	BodyHand     BodyPart = 5
	BodyUpperLeg BodyPart = 6
	BodyLowerLeg BodyPart = 7
	BodyFoot     BodyPart = 8
)

// AttackConditions is a set of things that changed a blow.
type AttackConditions uint64

// The flags of [AttackConditions].
const (
	ConditionCriticalProtection AttackConditions = 0x1
	ConditionRecklessness       AttackConditions = 0x2
	ConditionSneakAttack        AttackConditions = 0x4
	ConditionOverpower          AttackConditions = 0x8
)
