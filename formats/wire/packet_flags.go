package wire

import (
	"fmt"
	"strings"
)

// PacketFlags says how a packet is sent and which of its optional parts are there.
type PacketFlags uint32

// The flags of a packet. Those that bring a field of Packet are named there.
const (
	PacketRetransmission     PacketFlags = 0x00000001
	PacketEncryptedChecksum  PacketFlags = 0x00000002
	PacketFragments          PacketFlags = 0x00000004
	PacketServerSwitch       PacketFlags = 0x00000100
	PacketLogonServer        PacketFlags = 0x00000200
	PacketReferral           PacketFlags = 0x00000800
	PacketRequestRetransmit  PacketFlags = 0x00001000
	PacketRejectRetransmit   PacketFlags = 0x00002000
	PacketAck                PacketFlags = 0x00004000
	PacketDisconnect         PacketFlags = 0x00008000
	PacketLoginRequest       PacketFlags = 0x00010000
	PacketWorldLoginRequest  PacketFlags = 0x00020000
	PacketConnectRequest     PacketFlags = 0x00040000
	PacketConnectResponse    PacketFlags = 0x00080000
	PacketNetError           PacketFlags = 0x00100000
	PacketNetErrorDisconnect PacketFlags = 0x00200000
	PacketCommand            PacketFlags = 0x00400000
	PacketTimeSync           PacketFlags = 0x01000000
	PacketEchoRequest        PacketFlags = 0x02000000
	PacketEchoResponse       PacketFlags = 0x04000000
	PacketFlow               PacketFlags = 0x08000000
)

// Has reports whether any of some flags is set.
func (f PacketFlags) Has(some PacketFlags) bool { return f&some != 0 }

// String lists the flags by the names that ACE gives them, with a bar between.
func (f PacketFlags) String() string {
	if f == 0 {
		return "None"
	}
	byBit := [32]string{
		0: "Retransmission", "EncryptedChecksum", "BlobFragments",
		8: "ServerSwitch", "LogonServerAddr",
		11: "Referral", "RequestRetransmit", "RejectRetransmit", "AckSequence", "Disconnect", "LoginRequest",
		"WorldLoginRequest", "ConnectRequest", "ConnectResponse", "NetError", "NetErrorDisconnect", "CICMDCommand",
		24: "TimeSync", "EchoRequest", "EchoResponse", "Flow",
	}
	var names []string
	for bit, name := range byBit {
		if f.Has(1 << bit) {
			if name == "" {
				name = fmt.Sprintf("%#x", uint32(1)<<bit)
			}
			names = append(names, name)
		}
	}
	return strings.Join(names, "|")
}
