package link

import "github.com/derethkit/derethkit/formats/wire"

// keyWindow checks the keys of a peer whose packets come in any order. Each key works once.
type keyWindow struct {
	stream *wire.ISAAC
	unused map[uint32]int // a count, since a stream may repeat a key
	drawn  int            // the sum of those counts
	size   int
}

// newKeyWindow returns a window that accepts a key if at most skipped earlier ones are unused.
func newKeyWindow(seed uint32, skipped int) keyWindow {
	return keyWindow{stream: wire.NewISAAC(seed), unused: map[uint32]int{}, size: skipped + 1}
}

func (w *keyWindow) consume(key uint32) bool {
	for w.unused[key] == 0 {
		if w.drawn == w.size {
			return false
		}
		w.unused[w.stream.Next()]++
		w.drawn++
	}
	w.unused[key]--
	if w.unused[key] == 0 {
		delete(w.unused, key)
	}
	w.drawn--
	return true
}

// verify reports whether a packet's checksum is valid, and consumes its key if so.
func (w *keyWindow) verify(p *wire.Packet) bool {
	if p.Flags.Has(wire.PacketEncryptedChecksum) {
		return w.consume(p.Key)
	}
	return p.Key == 0
}
