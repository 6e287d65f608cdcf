package town

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/interior"
	"github.com/derethkit/derethkit/internal/demo/land"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// Place is somewhere worth going. It is the same for every seed and size.
type Place struct {
	Name     string
	Position space.Position
}

// Places lists the places, starting with the village.
func Places() []Place {
	doorstep := func(p plot) space.Position { return p.position(shape.V(0, enterableDepth/2+2.5, 0), 180) }
	cellar := innPlot().position(shape.V(1, -3, cellarFloor), -90)
	cellar.Cell = land.VillageBlock.Cell(interior.FirstCell + cellarCell)
	hall := innPlot().position(shape.V(2, 3, floorLevel), -110)
	hall.Cell = land.VillageBlock.Cell(interior.FirstCell + hallCell)
	vault := plot{dungeonX + 64, dungeonY - 3, 90}.position(shape.V(0, 0, dungeonZ+vaultFloor-land.VillageLevel), 0)
	vault.Cell = DungeonBlock.Cell(interior.FirstCell + vaultCell)
	return []Place{
		{"village", plot{96, 96, 0}.position(shape.Vec{}, 0)},
		{"inn", doorstep(innPlot())},
		{"cellar", cellar},
		{"cottage", doorstep(cottagePlot())},
		{"lodge", doorstep(lodgePlot())},
		{"steep roof", lodgePlot().position(shape.V(-lodgeWidth/4.0, 0, storeyHeight+lodgeRise/2+1.5), -90)},
		{"dungeon", space.Position{Cell: DungeonBlock.Cell(interior.FirstCell), Frame: dungeonOrigin()}},
		{"hall", hall},
		{"vault", vault},
		{"fountain", plot{109, 98, 0}.position(shape.Vec{}, 0)},
		{"panes", plot{114, 98.5, 0}.position(shape.Vec{}, 0)},
		{"exhibition", exhibitionPlot().position(shape.V(1.5, -9, 0), 0)},
		{"windmill", plot{60, 118, 0}.position(shape.Vec{}, 0)},
		{"crypt", cryptStart()},
	}
}

// cryptStart is beside the crypt's pillar. As in the game's starting places, it is 5 mm above the floor.
func cryptStart() space.Position {
	frame := space.Frame{Origin: shape.V(cryptX+2, cryptY-2, 0.005), Orientation: mgl32.QuatIdent()}
	return space.Position{Cell: CryptBlock.Cell(interior.FirstCell), Frame: frame}
}

// StartingAreas lists where new characters can start.
func StartingAreas() []record.StartingArea {
	area := func(name string, p plot) record.StartingArea {
		return record.StartingArea{Name: name, Locations: []space.Position{p.position(shape.Vec{}, 0)}}
	}
	return []record.StartingArea{
		area("The village", plot{96, 96, 0}), area("Windmill Hill", plot{60, 118, 0}), area("East Green", plot{160, 97, 270}),
		{Name: "The crypt", Locations: []space.Position{cryptStart()}},
	}
}
