package bulk

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"math/bits"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// The markers of a JPEG stream (ITU-T T.81, table B.1).
const (
	progressiveFrame, huffmanTables = 0xC2, 0xC4
	startOfImage, endOfImage        = 0xD8, 0xD9
	startOfScan, quantizationTables = 0xDA, 0xDB
)

const (
	quantum = 12 // by which every coefficient is divided
	// Every Huffman code of a table has the same length, and is the symbol's place in the table.
	dcCodeBits, dcSymbols = 4, 12
	acCodeBits, acSizes   = 8, 10
)

// coefficients is the transform of 8 by 8 samples, in zigzag order.
type coefficients [64]int

// progressiveJPEG encodes a picture whose sides are multiples of 8. Go's encoder writes only baseline streams.
// Each channel has three scans: the means, the low frequencies and the rest.
func progressiveJPEG(picture *image.NRGBA) []byte {
	w := &jpegWriter{stream: []byte{0xFF, startOfImage}}
	table := []byte{0}
	for range len(coefficients{}) {
		table = append(table, quantum)
	}
	w.segment(quantizationTables, table...)
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	w.segment(progressiveFrame, 8, byte(height>>8), byte(height), byte(width>>8), byte(width), 3, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0)
	w.huffmanTables()

	channels := transform(picture)
	for _, band := range [][2]int{{0, 0}, {1, 5}, {6, 63}} {
		for channel, blocks := range channels {
			w.segment(startOfScan, 1, byte(channel+1), 0, byte(band[0]), byte(band[1]), 0)
			if band[0] == 0 {
				w.means(blocks)
			} else {
				w.frequencies(blocks, band[0], band[1])
			}
			w.bits(0xFF, (8-w.count)%8)
		}
	}
	return append(w.stream, 0xFF, endOfImage)
}

// transform returns the blocks of Y, Cb and Cr. It works in integers, which are the same on every CPU.
func transform(picture *image.NRGBA) (channels [3][]coefficients) {
	const one = 1 << 12
	var basis [8][8]int // by frequency, then by sample
	for frequency := range basis {
		for i := range basis[frequency] {
			_, cos := exact.SinCos(exact.Mul(float64((2*i+1)*frequency), math.Pi/16))
			if frequency == 0 {
				cos = 1 / math.Sqrt2
			}
			basis[frequency][i] = int(exact.Mul(cos, one/2))
		}
	}
	order := zigzag()
	for top := 0; top < picture.Rect.Dy(); top += 8 {
		for left := 0; left < picture.Rect.Dx(); left += 8 {
			var sums [3]coefficients
			for i := range 8 * 8 {
				pixel := picture.NRGBAAt(left+i%8, top+i/8)
				y, cb, cr := color.RGBToYCbCr(pixel.R, pixel.G, pixel.B)
				for k, frequency := range order {
					weight := basis[frequency.X][i%8] * basis[frequency.Y][i/8] / one
					sums[0][k] += weight * (int(y) - 128)
					sums[1][k] += weight * (int(cb) - 128)
					sums[2][k] += weight * (int(cr) - 128)
				}
			}
			for channel, block := range sums {
				for k := range block {
					block[k] /= one * quantum
				}
				channels[channel] = append(channels[channel], block)
			}
		}
	}
	return channels
}

// zigzag lists the frequencies of a block along its diagonals, which run up and down by turns.
func zigzag() (order []image.Point) {
	for diagonal := range 15 {
		for i := max(0, diagonal-7); i <= min(7, diagonal); i++ {
			if diagonal%2 == 0 {
				order = append(order, image.Pt(i, diagonal-i))
			} else {
				order = append(order, image.Pt(diagonal-i, i))
			}
		}
	}
	return order
}

type jpegWriter struct {
	stream  []byte
	pending uint // the low count bits are not written yet
	count   int
	acCodes map[byte]int
}

func (w *jpegWriter) segment(marker byte, content ...byte) {
	w.stream = binary.BigEndian.AppendUint16(append(w.stream, 0xFF, marker), uint16(len(content)+2))
	w.stream = append(w.stream, content...)
}

// The symbols of the frequencies that carry no number. The others are a count of zeros and a size, four bits each.
const endOfBand, sixteenZeros = 0x00, 0xF0

func (w *jpegWriter) huffmanTables() {
	write := func(class byte, codeBits int, symbols []byte) {
		header := [17]byte{class << 4}
		header[codeBits] = byte(len(symbols))
		w.segment(huffmanTables, append(header[:], symbols...)...)
	}
	var sizes []byte
	for size := range byte(dcSymbols) {
		sizes = append(sizes, size)
	}
	write(0, dcCodeBits, sizes)

	symbols := []byte{endOfBand, sixteenZeros}
	for zeros := range byte(16) {
		for size := range byte(acSizes) {
			symbols = append(symbols, zeros<<4|(size+1))
		}
	}
	write(1, acCodeBits, symbols)
	w.acCodes = map[byte]int{}
	for code, symbol := range symbols {
		w.acCodes[symbol] = code
	}
}

// bits writes the low bits of a value. A byte that would start a marker is followed by a zero.
func (w *jpegWriter) bits(value, count int) {
	w.pending, w.count = w.pending<<count|uint(value)&(1<<count-1), w.count+count
	for w.count >= 8 {
		w.count -= 8
		next := byte(w.pending >> w.count)
		w.stream = append(w.stream, next)
		if next == 0xFF {
			w.stream = append(w.stream, 0)
		}
	}
}

// signed returns the bits that stand for a number, and how many they are.
func signed(number int) (value, size int) {
	if number < 0 {
		return number - 1, bits.Len(uint(-number))
	}
	return number, bits.Len(uint(number))
}

func (w *jpegWriter) means(blocks []coefficients) {
	previous := 0
	for _, block := range blocks {
		value, size := signed(block[0] - previous)
		w.bits(size, dcCodeBits)
		w.bits(value, size)
		previous = block[0]
	}
}

func (w *jpegWriter) frequencies(blocks []coefficients, first, last int) {
	for _, block := range blocks {
		zeros := 0
		for _, number := range block[first : last+1] {
			if number == 0 {
				zeros++
				continue
			}
			for ; zeros >= 16; zeros -= 16 {
				w.bits(w.acCodes[sixteenZeros], acCodeBits)
			}
			value, size := signed(number)
			w.bits(w.acCodes[byte(zeros<<4|size)], acCodeBits)
			w.bits(value, size)
			zeros = 0
		}
		if zeros > 0 {
			w.bits(w.acCodes[endOfBand], acCodeBits)
		}
	}
}
