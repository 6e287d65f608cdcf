package wire

// Highlight says which figures of a profile are changed by enchantments.
type Highlight struct {
	Enchanted Figures
	Raised    Figures // those of Enchanted that are better for it
}

func highlight(c *coder, m *Highlight) {
	u16(c, &m.Enchanted)
	u16(c, &m.Raised)
}

// Figures is a set of the figures of one profile. Each of the four highlights gives the bits its own meaning.
type Figures uint16

// The figures of [IdentifyObjectResponse.ArmorHighlight].
const (
	FigureArmorLevel    Figures = 0x1
	FigureArmorSlash    Figures = 0x2
	FigureArmorPierce   Figures = 0x4
	FigureArmorBludgeon Figures = 0x8
	FigureArmorCold     Figures = 0x10
	FigureArmorFire     Figures = 0x20
	FigureArmorAcid     Figures = 0x40
	FigureArmorElectric Figures = 0x80
)

// The figures of [IdentifyObjectResponse.WeaponHighlight].
const (
	FigureWeaponOffense      Figures = 0x1
	FigureWeaponDefense      Figures = 0x2
	FigureWeaponTime         Figures = 0x4
	FigureWeaponDamage       Figures = 0x8
	FigureWeaponVariance     Figures = 0x10
	FigureWeaponDamageFactor Figures = 0x20
)

// The figures of [IdentifyObjectResponse.ResistHighlight].
const (
	FigureResistSlash        Figures = 0x1
	FigureResistPierce       Figures = 0x2
	FigureResistBludgeon     Figures = 0x4
	FigureResistFire         Figures = 0x8
	FigureResistCold         Figures = 0x10
	FigureResistAcid         Figures = 0x20
	FigureResistElectric     Figures = 0x40
	FigureResistHealthBoost  Figures = 0x80
	FigureResistStaminaDrain Figures = 0x100
	FigureResistStaminaBoost Figures = 0x200
	FigureResistManaDrain    Figures = 0x400
	FigureResistManaBoost    Figures = 0x800
	FigureManaConversion     Figures = 0x1000
	FigureElementalDamage    Figures = 0x2000
	FigureResistNether       Figures = 0x4000
)

// The figures of [CreatureProfile.Highlight].
const (
	FigureStrength     Figures = 0x1
	FigureEndurance    Figures = 0x2
	FigureQuickness    Figures = 0x4
	FigureCoordination Figures = 0x8
	FigureFocus        Figures = 0x10
	FigureSelf         Figures = 0x20
	FigureHealth       Figures = 0x40
	FigureStamina      Figures = 0x80
	FigureMana         Figures = 0x100
)
