package wire

import (
	"encoding/binary"
	"slices"
)

// gameplay codes the window settings in a PlayerDescription.
func gameplay(c *coder, v *[]byte) {
	if c.writing {
		c.rest(v)
	} else {
		*v = slices.Clone(c.take(gameplaySize(c.data[c.at:])))
	}
}

// gameplaySize finds the end of the window settings, which have no length, in the rest of a PlayerDescription. A
// setting of a form not known here must not keep a player out, so after one it takes the first place from which the
// inventory would end the message. It returns -1 if there is no end.
func gameplaySize(data []byte) int {
	c := &coder{data: data}
	c.take(4) // a version
	known := skipSettings(c, 0)
	if known {
		c.align()
	}
	if c.err != nil {
		return -1
	}
	for size := c.at; size < len(data); size++ {
		if known || isInventory(data[size:]) {
			return size
		}
	}
	return -1
}

// isInventory reports whether data is exactly a list of contained items and one of equipped items. It looks into only
// the first of each.
func isInventory(data []byte) bool {
	contained, data, ok := cutList(data, 8)
	if !ok || len(contained) > 0 && ContainerKind(binary.LittleEndian.Uint32(contained[4:])) > ContainerFocus {
		return false
	}
	equipped, data, ok := cutList(data, 12)
	return ok && len(data) == 0 && (len(equipped) == 0 || binary.LittleEndian.Uint32(equipped[4:]) != 0)
}

func cutList(data []byte, itemSize uint64) (content, rest []byte, ok bool) {
	if len(data) < 4 {
		return nil, nil, false
	}
	end := 4 + itemSize*uint64(binary.LittleEndian.Uint32(data))
	if end > uint64(len(data)) {
		return nil, nil, false
	}
	return data[4:end], data[end:], true
}

// skipSettings passes a bucket byte, a count and that many settings, each a key and then a value that repeats the key.
func skipSettings(c *coder, depth int) (known bool) {
	var buckets, count uint8
	each(c, u8, &buckets, &count)
	for range count {
		c.take(4)
		if !skipSetting(c, depth) {
			return false
		}
	}
	return true
}

func skipSetting(c *coder, depth int) (known bool) {
	const maxDepth = 2 // the list of windows, and a window
	var key, count uint32
	u32(c, &key)
	switch {
	case key == 0x1000008A: // whether a window shows
		c.take(1)
	case key == 0x10000080, key == 0x10000081, key >= 0x10000086 && key <= 0x10000089: // opacity, place and size
		c.take(4)
	case key == 0x1000007F: // a chat filter
		c.take(8)
	case key == 0x1000008B && depth < maxDepth: // a window
		return skipSettings(c, depth+1)
	case key == 0x1000008C && depth < maxDepth: // the list of windows
		for u32(c, &count); count > 0; count-- {
			if !skipSetting(c, depth+1) {
				return false
			}
		}
	default:
		return false
	}
	return true
}
