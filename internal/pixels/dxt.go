package pixels

import (
	"encoding/binary"
	"image"
	"image/color"
)

func decodeDXT(out *image.NRGBA, m Image) {
	data, blockSize := m.Data, m.Format.Size(4, 4)
	for top := 0; top < int(m.Height); top += 4 {
		for left := 0; left < int(m.Width); left += 4 {
			texels := blockColors(data[blockSize-8:blockSize], m.Format == DXT1)
			if m.Format != DXT1 {
				applyBlockAlpha(&texels, binary.LittleEndian.Uint64(data), m.Format)
			}
			for i, texel := range texels {
				out.SetNRGBA(left+i%4, top+i/4, texel) // ignores what overhangs the edge
			}
			data = data[blockSize:]
		}
	}
}

// blockColors expands two end colours and sixteen 2-bit choices. Only DXT1 has the mode with a transparent choice.
func blockColors(block []byte, mayPunch bool) (texels [16]color.NRGBA) {
	first, second := binary.LittleEndian.Uint16(block), binary.LittleEndian.Uint16(block[2:])
	a, b := from565(first), from565(second)
	choices := [4]color.NRGBA{a, b, mixColors(a, b, 2, 1), mixColors(a, b, 1, 2)}
	if mayPunch && first <= second {
		choices[2], choices[3] = mixColors(a, b, 1, 1), color.NRGBA{}
	}
	bits := binary.LittleEndian.Uint32(block[4:])
	for i := range texels {
		texels[i] = choices[bits>>(2*i)&3]
	}
	return texels
}

func applyBlockAlpha(texels *[16]color.NRGBA, bits uint64, format Format) {
	if format == DXT3 {
		for i := range texels {
			texels[i].A = uint8(bits>>(4*i)&15) * 17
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
	for i := range texels {
		texels[i].A = choices[bits>>(16+3*i)&7]
	}
}

func mix(a, b uint8, weightA, weightB int) uint8 {
	return uint8((int(a)*weightA + int(b)*weightB) / (weightA + weightB))
}

func mixColors(a, b color.NRGBA, wa, wb int) color.NRGBA {
	return color.NRGBA{mix(a.R, b.R, wa, wb), mix(a.G, b.G, wa, wb), mix(a.B, b.B, wa, wb), 255}
}
