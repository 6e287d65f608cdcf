package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// PacketHeaderSize is the length of the fixed part of every datagram.
const PacketHeaderSize = 20

const packetSizeOffset = 16

// ErrBadPacket is wrapped by every error about the form of a packet or a fragment.
var ErrBadPacket = errors.New("malformed packet")

// Packet is one UDP datagram, in either direction. An optional field counts only if its flag is set.
type Packet struct {
	Sequence uint32
	Flags    PacketFlags
	// Key stands for the checksum: it is the key under which the checksum holds. A packet with
	// PacketEncryptedChecksum is sound if that is an unspent key of its sender's ISAAC; any other, if it is 0.
	Key       uint32
	Sender    uint16 // a client gives the id from ConnectRequest
	Time      uint16 // the sender's clock, which ACE does not check
	Iteration uint16

	ServerSwitch       [8]byte        // PacketServerSwitch; not used by ACE
	LogonServer        [16]byte       // PacketLogonServer; not used by ACE
	Referral           [32]byte       // PacketReferral; not used by ACE
	Requested          []uint32       // PacketRequestRetransmit: sequences to send again
	Rejected           []uint32       // PacketRejectRetransmit: sequences that are no longer kept
	Ack                uint32         // PacketAck: everything up to this sequence has arrived
	Login              Secret         // PacketLoginRequest: the rest of the packet; see ParseLoginRequest
	WorldLogin         uint64         // PacketWorldLoginRequest; not used by ACE
	Connect            ConnectRequest // PacketConnectRequest
	Cookie             uint64         // PacketConnectResponse: the cookie of ConnectRequest
	NetError           [8]byte        // PacketNetError; not used by ACE
	NetErrorDisconnect [8]byte        // PacketNetErrorDisconnect; not used by ACE
	Command            [8]byte        // PacketCommand; ignored by ACE
	TimeSync           float64        // PacketTimeSync: the server's clock, in seconds
	EchoRequest        float32        // PacketEchoRequest: the client's clock, in seconds
	EchoResponse       EchoResponse   // PacketEchoResponse
	Flow               FlowReport     // PacketFlow
	Fragments          []Fragment     // PacketFragments
}

// ConnectRequest is the server's answer to a LoginRequest.
type ConnectRequest struct {
	ServerTime float64 // seconds
	Cookie     uint64
	ClientID   uint32
	ServerSeed uint32 // for the keys of the server's packets
	ClientSeed uint32
	Padding    uint32
}

// EchoResponse answers an echo request.
type EchoResponse struct {
	ClientTime float32 // as in the request
	Offset     float32 // from ACE, its own clock less ClientTime
}

// FlowReport says how much a peer received in one interval of the header's Time.
type FlowReport struct {
	Bytes    uint32
	Interval uint16
}

// Parse fills p from a datagram. It cannot judge the checksum: see Key. Login and the fragments' data point into the
// datagram, and p's lists are reused, so parsing into the same Packet again allocates nothing.
func (p *Packet) Parse(datagram []byte) error {
	*p = Packet{Requested: p.Requested[:0], Rejected: p.Rejected[:0], Fragments: p.Fragments[:0]}
	if len(datagram) < PacketHeaderSize {
		return fmt.Errorf("%w: %d bytes are too few for a header", ErrBadPacket, len(datagram))
	}
	if size := int(binary.LittleEndian.Uint16(datagram[packetSizeOffset:])); size != len(datagram)-PacketHeaderSize {
		return fmt.Errorf("%w: its header promises %d bytes and %d follow", ErrBadPacket, size, len(datagram)-PacketHeaderSize)
	}
	c := packetCursor{data: datagram}
	p.layOut(&c)
	fragmentsAt := len(datagram) - len(c.data)
	for p.Flags.Has(PacketFragments) && len(c.data) > 0 && !c.failed {
		var f Fragment
		f.layOut(&c)
		p.Fragments = append(p.Fragments, f)
	}
	if c.failed || len(c.data) > 0 {
		return fmt.Errorf("%w: its contents do not match the flags %v", ErrBadPacket, p.Flags)
	}
	header, payload := packetHashes(datagram, fragmentsAt)
	p.Key = (binary.LittleEndian.Uint32(datagram[checksumOffset:]) - header) ^ payload
	return nil
}

// AppendBinary appends the datagram to dst, with its size and with its checksum under Key.
func (p *Packet) AppendBinary(dst []byte) ([]byte, error) {
	c := packetCursor{data: dst, writing: true}
	p.layOut(&c)
	fragmentsAt := len(c.data) - len(dst)
	if p.Flags.Has(PacketFragments) {
		for i := range p.Fragments {
			p.Fragments[i].layOut(&c)
		}
	}
	datagram := c.data[len(dst):]
	size := len(datagram) - PacketHeaderSize
	if c.failed || size > math.MaxUint16 {
		return dst, fmt.Errorf("%w: it or one of its fragments is too long", ErrBadPacket)
	}
	binary.LittleEndian.PutUint16(datagram[packetSizeOffset:], uint16(size))
	header, payload := packetHashes(datagram, fragmentsAt)
	binary.LittleEndian.PutUint32(datagram[checksumOffset:], header+(payload^p.Key))
	return c.data, nil
}

// layOut reads or writes all that comes before the fragments.
func (p *Packet) layOut(c *packetCursor) {
	var checksum uint32 // these two depend on the rest
	var size uint16
	c.u32(&p.Sequence)
	c.u32((*uint32)(&p.Flags))
	c.u32(&checksum)
	c.u16(&p.Sender)
	c.u16(&p.Time)
	c.u16(&size)
	c.u16(&p.Iteration)

	has := p.Flags.Has
	if has(PacketServerSwitch) {
		c.fixed(p.ServerSwitch[:])
	}
	if has(PacketLogonServer) {
		c.fixed(p.LogonServer[:])
	}
	if has(PacketReferral) {
		c.fixed(p.Referral[:])
	}
	if has(PacketRequestRetransmit) {
		c.sequences(&p.Requested)
	}
	if has(PacketRejectRetransmit) {
		c.sequences(&p.Rejected)
	}
	if has(PacketAck) {
		c.u32(&p.Ack)
	}
	if has(PacketLoginRequest) {
		c.view((*[]byte)(&p.Login), len(c.data))
	}
	if has(PacketWorldLoginRequest) {
		c.u64(&p.WorldLogin)
	}
	if has(PacketConnectRequest) {
		c.f64(&p.Connect.ServerTime)
		c.u64(&p.Connect.Cookie)
		c.u32(&p.Connect.ClientID)
		c.u32(&p.Connect.ServerSeed)
		c.u32(&p.Connect.ClientSeed)
		c.u32(&p.Connect.Padding)
	}
	if has(PacketConnectResponse) {
		c.u64(&p.Cookie)
	}
	if has(PacketNetError) {
		c.fixed(p.NetError[:])
	}
	if has(PacketNetErrorDisconnect) {
		c.fixed(p.NetErrorDisconnect[:])
	}
	if has(PacketCommand) {
		c.fixed(p.Command[:])
	}
	if has(PacketTimeSync) {
		c.f64(&p.TimeSync)
	}
	if has(PacketEchoRequest) {
		c.f32(&p.EchoRequest)
	}
	if has(PacketEchoResponse) {
		c.f32(&p.EchoResponse.ClientTime)
		c.f32(&p.EchoResponse.Offset)
	}
	if has(PacketFlow) {
		c.u32(&p.Flow.Bytes)
		c.u16(&p.Flow.Interval)
	}
}
