package practice

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
)

// The ids and heights that docs/operators/demo-world.md gives.
const (
	doorSetup      space.ID = 0x02008001
	portalSetup    space.ID = 0x02008002
	lifestoneSetup space.ID = 0x02008003
	wolfSetup      space.ID = 0x02008004

	villageBlock space.Landblock = 0xA9B4
	villageLevel                 = 48
	dungeonCell  space.CellID    = 0x99A40100
	dungeonLevel                 = -12
)

// The names of what the server places. A cache that is not the demo's has only a villager and the sparring partner.
const (
	Door          = "Inn Door"
	DungeonPortal = "Portal to the Dungeon"
	VillagePortal = "Portal to the Village"
	Lifestone     = "Lifestone"
	Wolf          = "Grey Wolf"
	CaveWolf      = "Cave Wolf"
	VaultWolf     = "Vault Wolf"
	Partner       = "Sparring Partner"
	Carter        = "Carter"
	Lamplighter   = "Lamplighter"
	Gardener      = "Gardener"
)

func position(cell space.CellID, x, y, z float32, heading float64) space.Position {
	return space.Position{Cell: cell, Frame: space.Frame{Origin: mgl32.Vec3{x, y, z}, Orientation: facing(heading)}}
}

func inVillage(x, y float32, heading float64) space.Position {
	return position(villageBlock.CellAt(x, y), x, y, villageLevel, heading)
}

func (s *Server) populate() error {
	var err error
	plain := func(setup space.ID) visuals {
		v, errVisuals := setupVisuals(s.world.Cache, setup)
		err = cmp.Or(err, errVisuals)
		return v
	}
	door, portal, lifestone, wolf := plain(doorSetup), plain(portalSetup), plain(lifestoneSetup), plain(wolfSetup)
	if door.setup == 0 || portal.setup == 0 || lifestone.setup == 0 || wolf.setup == 0 {
		s.populateFallback()
		return err
	}
	village, dungeon := inVillage(96, 96, 0), position(dungeonCell, 151, 40, dungeonLevel, 90)
	s.places = []place{
		{"village", village}, {"inn", inVillage(92, 109, 270)}, {"lifestone", inVillage(94, 101, 290)}, {"portal", inVillage(96, 100, 30)},
		{"wolf", inVillage(96, 119, 0)}, {"dungeon", dungeon},
	}
	threshold := inVillage(88.56, 109, 270) // on the wall's outer face, so that it opens into the street
	threshold.Origin[2] += 0.08
	s.addDoor(Door, door, threshold)
	s.addLifestone(Lifestone, lifestone, inVillage(89.8, 100, 0))
	s.addPortal(DungeonPortal, portal, inVillage(100, 106, 0), dungeon)
	s.addPortal(VillagePortal, portal, position(dungeonCell, 147, 40, dungeonLevel, 0), village)
	s.addMonster(Wolf, wolf, inVillage(96, 128, 180))
	s.addVillager(Carter, "The wolf up the road leaves you alone unless you strike it.", s.villagerVisuals(0),
		inVillage(93, 112, 180), inVillage(93, 70, 0), inVillage(99, 70, 0), inVillage(98, 102, 0))
	s.addVillager(Lamplighter, "The portal by the well leads to the dungeon, and one there leads back.", s.villagerVisuals(1),
		inVillage(104, 94, 90), inVillage(140, 94, 0), inVillage(140, 97, 0), inVillage(120, 95, 0))
	s.addVillager(Gardener, "Use the lifestone, and you will wake beside it if you die.", s.villagerVisuals(2),
		inVillage(88, 97, 270), inVillage(60, 97, 0), inVillage(60, 94, 0), inVillage(90, 94, 0))
	if err != nil {
		return err
	}
	s.addMonster(CaveWolf, wolf, position(dungeonCell+4, 178, 44.5, dungeonLevel-4, 270))
	s.addMonster(CaveWolf, wolf, position(dungeonCell+8, 198, 30, dungeonLevel-4, 0))
	s.addMonster(VaultWolf, wolf, position(dungeonCell+10, 223, 36, dungeonLevel-9, 270))
	if err := s.addMarket(); err != nil {
		return err
	}
	return s.addArmory()
}

// villagerVisuals takes the nth choice of each option of character creation. The setup is 0 if there are no choices.
func (s *Server) villagerVisuals(n uint32) visuals {
	var genders []*cache.Gender
	for _, heritage := range s.rules.charGen.HeritageGroups {
		for i := range heritage.Value.Genders {
			genders = append(genders, &heritage.Value.Genders[i].Value)
		}
	}
	if len(genders) == 0 {
		return visuals{}
	}
	nth := func(choices int) uint32 { return n % uint32(max(1, choices)) }
	g, hue := genders[nth(len(genders))], float64(n%3)/2
	a := wire.Appearance{
		HairStyle: nth(len(g.HairStyles)), HairColor: nth(len(g.HairColors)), SkinHue: hue, HeadgearStyle: wire.NoHeadgear,
		ShirtStyle: (n + 1) % uint32(max(1, len(g.Shirts))), ShirtColor: 1 + (n+1)%3, PantsStyle: nth(len(g.Pants)), PantsColor: 1 + n%3,
	}
	if n == 0 {
		a.HeadgearStyle, a.HeadgearColor = 0, 2
	}
	v, _ := characterVisuals(s.world.Cache, g, a) // a damaged garment is only left off
	return v
}
