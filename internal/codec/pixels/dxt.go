package pixels

import (
	"encoding/binary"
	"image"
)

// texels is a block of four by four, each as its RGBA bytes in little-endian order.
type texels [16]uint32

func decodeDXT(out *image.NRGBA, m Image) {
	data, blockSize, width, height := m.Data, m.Format.Size(4, 4), int(m.Width), int(m.Height)
	var block texels
	for top := 0; top < height; top += 4 {
		for left := 0; left < width; left += 4 {
			block.setColors(data[blockSize-8:blockSize], m.Format == DXT1)
			if m.Format != DXT1 {
				block.setAlpha(binary.LittleEndian.Uint64(data), m.Format)
			}
			for y := range min(4, height-top) { // the rest overhangs the edge
				row := out.Pix[(top+y)*out.Stride+4*left:]
				for x, texel := range block[4*y:][:min(4, width-left)] {
					binary.LittleEndian.PutUint32(row[4*x:], texel)
				}
			}
			data = data[blockSize:]
		}
	}
}

// setColors expands two end colours and sixteen 2-bit choices. Only DXT1 has the mode with a transparent choice.
func (t *texels) setColors(block []byte, mayPunch bool) {
	first, second := binary.LittleEndian.Uint16(block), binary.LittleEndian.Uint16(block[2:])
	a, b := from565(first), from565(second)
	opaque := func(r, g, b uint8) uint32 { return uint32(r) | uint32(g)<<8 | uint32(b)<<16 | 0xFF<<24 }
	choices := [4]uint32{
		opaque(a.R, a.G, a.B), opaque(b.R, b.G, b.B),
		opaque(mix(a.R, b.R, 2, 1), mix(a.G, b.G, 2, 1), mix(a.B, b.B, 2, 1)),
		opaque(mix(a.R, b.R, 1, 2), mix(a.G, b.G, 1, 2), mix(a.B, b.B, 1, 2)),
	}
	if mayPunch && first <= second {
		choices[2], choices[3] = opaque(mix(a.R, b.R, 1, 1), mix(a.G, b.G, 1, 1), mix(a.B, b.B, 1, 1)), 0
	}
	bits := binary.LittleEndian.Uint32(block[4:])
	for i := range t {
		t[i], bits = choices[bits&3], bits>>2
	}
}

func (t *texels) setAlpha(bits uint64, format Format) {
	const colorOnly = 0xFFFFFF
	if format == DXT3 {
		for i := range t {
			t[i], bits = t[i]&colorOnly|uint32(bits&15)*17<<24, bits>>4
		}
		return
	}
	a, b := uint8(bits), uint8(bits>>8)
	choices := [8]uint8{0: a, 1: b, 7: 255}
	steps := 5
	if a > b {
		steps = 7
	}
	for i := 1; i < steps; i++ {
		choices[i+1] = mix(a, b, steps-i, i)
	}
	bits >>= 16
	for i := range t {
		t[i], bits = t[i]&colorOnly|uint32(choices[bits&7])<<24, bits>>3
	}
}

func mix(a, b uint8, weightA, weightB int) uint8 {
	return uint8((int(a)*weightA + int(b)*weightB) / (weightA + weightB))
}
