package space

import "testing"

// Whatever is accepted must lie in the world, and be read again from the text that we write for it.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"A9B4", "0x06000042", "A7B2-ACB7", "0xA9B40100", "42.1N, 33.6E", "101,9s 101,9w",
		"[12:30] Your location is: 0xA9B40019 [84 7.1 94] 1 0 0 0", "@teleloc FEFE0040 191.99999 -1e-5 NaN",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if id, err := ParseID(text); err == nil {
			if again, err := ParseID(id.String()); again != id || err != nil {
				t.Errorf("the id %v came back as %v (%v)", id, again, err)
			}
		}
		if area, err := ParseArea(text); err == nil {
			if again, err := ParseArea(area.String()); again != area || err != nil || !area.Contains(area.Max) {
				t.Errorf("the area %v came back as %v (%v)", area, again, err)
			}
		}
		place, err := ParsePlace(text)
		if err != nil {
			return
		}
		if !WholeWorld().Contains(place.Cell.Landblock()) || !place.Cell.Outdoors() && !place.Cell.Indoors() {
			t.Errorf("%v is not in the world", place)
		}
		again, err := ParsePlace(place.String())
		moved := again.Origin.Add(Offset(place.Cell.Landblock(), again.Cell.Landblock())).Sub(place.Origin).Len()
		if err != nil || !(moved < 0.001) {
			t.Errorf("the place %v came back as %v (%v)", place, again, err)
		}
	})
}
