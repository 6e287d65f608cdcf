package wire

import "encoding/binary"

// Hash32 is the sum from which packet checksums are made. It catches accidents, and is no protection against forgery.
func Hash32(data []byte) uint32 {
	sum := uint32(len(data)) << 16
	for ; len(data) >= 4; data = data[4:] {
		sum += binary.LittleEndian.Uint32(data)
	}
	var tail [4]byte
	copy(tail[:], data)
	return sum + binary.BigEndian.Uint32(tail[:])
}

const (
	checksumOffset      = 8
	checksumPlaceholder = 0xBADD70DD
)

// packetHashes returns the two halves of the checksum of a well-formed datagram, whose fragments start at fragmentsAt.
func packetHashes(datagram []byte, fragmentsAt int) (header, payload uint32) {
	header = Hash32(datagram[:PacketHeaderSize]) - binary.LittleEndian.Uint32(datagram[checksumOffset:]) + checksumPlaceholder
	payload = Hash32(datagram[PacketHeaderSize:fragmentsAt])
	for rest := datagram[fragmentsAt:]; len(rest) > 0; {
		size := binary.LittleEndian.Uint16(rest[fragmentSizeOffset:])
		payload += Hash32(rest[:FragmentHeaderSize]) + Hash32(rest[FragmentHeaderSize:size])
		rest = rest[size:]
	}
	return header, payload
}
