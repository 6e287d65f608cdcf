package demo

import (
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/land"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// checkLights wants at most 8 lights in a cell, each inside it, and every corner of the cell within reach of a light
// that it can see. The game lights rooms by their vertices, out to 1.3 times a light's falloff.
func (w *world) checkLights(t *testing.T) {
	lights := func(id space.ID) (reaches []record.Sphere) {
		for _, stab := range w.cells[id].(*record.EnvCell).StaticObjects {
			if s, ok := w.assets[stab.ID].(*record.Setup); ok && len(s.Lights) > 0 {
				light := s.Lights[0].Value
				reaches = append(reaches, record.Sphere{Origin: stab.Frame.Apply(light.ViewSpaceLocation.Origin), Radius: 1.3 * light.Falloff})
			}
		}
		return reaches
	}
	for _, cell := range all[*record.EnvCell](w.cells) {
		seen := lights(cell.ID)
		if len(seen) > 8 || slices.ContainsFunc(seen, func(s record.Sphere) bool { return !w.holds(cell, s.Origin) }) {
			t.Errorf("%v has too many lights, or one outside it: %v", cell.ID, seen)
		}
		for _, other := range cell.VisibleCells {
			seen = append(seen, lights(cell.ID&^0xFFFF|space.ID(other))...)
		}
		for _, vertex := range w.room(cell).VertexArray.Vertices {
			at := cell.Position.Apply(vertex.Value.Origin)
			if !slices.ContainsFunc(seen, func(s record.Sphere) bool { return at.Sub(s.Origin).Len() < s.Radius }) {
				t.Errorf("%v is dark at %v", cell.ID, at)
			}
		}
	}
}

func (w *world) checkWeather(t *testing.T) {
	const weather, keepsHeight, pinnedZ = 4, 8, -120
	var names []string
	for _, group := range w.assets[record.RegionID].(*record.Region).SkyInfo.DayGroups {
		names = append(names, group.DayName)
		objects := slices.DeleteFunc(slices.Clone(group.SkyObjects), func(o record.SkyObject) bool { return o.Properties&weather == 0 })
		if (len(objects) > 0) != (group.DayName == "Rainy") {
			t.Errorf("%s has %d weather objects", group.DayName, len(objects))
		}
		for _, o := range objects {
			if rain, ok := w.assets[o.DefaultGfxObjectID].(*record.GfxObj); ok && o.Properties&keepsHeight == 0 {
				var top float32
				for _, vertex := range rain.VertexArray.Vertices {
					top = max(top, pinnedZ+vertex.Value.Origin[2])
				}
				if top < land.HeightTable()[255] {
					t.Errorf("the rain ends at %v m, below the highest land", top)
				}
			}
		}
	}
	if want := []string{"Clear", "Sunny", "Rainy", "Cloudy", "Sunny", "Sunny", "Storm", "Snow"}; !slices.Equal(names, want) {
		t.Errorf("the day groups are %v, want %v", names, want)
	}
}

// checkExhibition wants the particle types in the order that the manual gives.
func (w *world) checkExhibition(t *testing.T) {
	var types []record.ParticleType
	var last shape.Vec
	for _, stab := range w.cells[land.VillageBlock.InfoID()].(*record.LandBlockInfo).Objects {
		s, ok := w.assets[stab.ID].(*record.Setup)
		if !ok || stab.Frame.Origin[0] < 150 || s.DefaultScript == 0 || s.DefaultAnimation != 0 {
			continue
		}
		if stab.Frame.Origin[0] <= last[0] {
			t.Errorf("the pedestal at %v is not east of the one before", stab.Frame.Origin)
		}
		emitter := w.assets[s.DefaultScript].(*record.PhysicsScript).ScriptData[0].Hook.ID
		types, last = append(types, w.assets[emitter].(*record.ParticleEmitter).ParticleType), stab.Frame.Origin
	}
	if !slices.Equal(types, []record.ParticleType{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}) {
		t.Errorf("the pedestals show the types %v", types)
	}
}
