package capture

import (
	"encoding/binary"
	"net/netip"
	"time"

	"github.com/gopacket/gopacket/layers"
)

// frame is what a network interface saw. Its headers are read by hand, because gopacket's decoders insist on lengths
// that game recorders and offloading network cards leave at 0.
type frame struct {
	time time.Time
	link layers.LinkType
	data []byte
}

func after(data []byte, size int) []byte { return data[min(size, len(data)):] }

// ipPacket returns nothing for a frame of another protocol, and false for an unknown kind of link.
func (f frame) ipPacket() (packet []byte, known bool) {
	var typeAt, size int
	switch f.link {
	case layers.LinkTypeRaw, layers.LinkTypeIPv4, layers.LinkTypeIPv6:
		return f.data, true
	case layers.LinkTypeNull, layers.LinkTypeLoop:
		return after(f.data, 4), true
	case layers.LinkTypeEthernet:
		typeAt, size = 12, 14
	case layers.LinkTypeLinuxSLL:
		typeAt, size = 14, 16
	case layers.LinkTypeLinuxSLL2:
		typeAt, size = 0, 20
	default:
		return nil, false
	}
	for size <= len(f.data) {
		switch layers.EthernetType(binary.BigEndian.Uint16(f.data[typeAt:])) {
		case layers.EthernetTypeIPv4, layers.EthernetTypeIPv6:
			return f.data[size:], true
		case layers.EthernetTypeDot1Q, layers.EthernetTypeQinQ:
			typeAt, size = size+2, size+4
		default:
			return nil, true
		}
	}
	return nil, true
}

// datagram returns the frame's addresses and UDP payload, if it has one.
func (f frame) datagram() (Datagram, bool) {
	const ipv4Size, ipv6Size, udpSize, fragmentBits = 20, 40, 8, 0x3FFF
	var from, to netip.Addr
	var udp []byte
	switch ip, _ := f.ipPacket(); {
	case len(ip) >= ipv4Size && ip[0]>>4 == 4 && layers.IPProtocol(ip[9]) == layers.IPProtocolUDP &&
		binary.BigEndian.Uint16(ip[6:])&fragmentBits == 0:
		from, to = netip.AddrFrom4([4]byte(ip[12:])), netip.AddrFrom4([4]byte(ip[16:]))
		udp = after(ip, max(int(ip[0]&0xF)*4, ipv4Size))
	case len(ip) >= ipv6Size && ip[0]>>4 == 6 && layers.IPProtocol(ip[6]) == layers.IPProtocolUDP:
		from, to = netip.AddrFrom16([16]byte(ip[8:])), netip.AddrFrom16([16]byte(ip[24:]))
		udp = ip[ipv6Size:]
	}
	if len(udp) < udpSize {
		return Datagram{}, false
	}
	if size := int(binary.BigEndian.Uint16(udp[4:])); size >= udpSize && size < len(udp) {
		udp = udp[:size]
	}
	return Datagram{
		From: netip.AddrPortFrom(from, binary.BigEndian.Uint16(udp)),
		To:   netip.AddrPortFrom(to, binary.BigEndian.Uint16(udp[2:])),
		Data: udp[udpSize:],
	}, true
}
