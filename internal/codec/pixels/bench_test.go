package pixels

import (
	"math/rand/v2"
	"testing"
)

func BenchmarkDecodeDXT(b *testing.B) {
	for name, format := range map[string]Format{"DXT1": DXT1, "DXT5": DXT5} {
		b.Run(name, func(b *testing.B) {
			m := Image{Format: format, Width: 512, Height: 512, Data: make([]byte, format.Size(512, 512))}
			_, _ = rand.NewChaCha8([32]byte{}).Read(m.Data)
			for b.Loop() {
				if _, err := Decode[Color](m, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
