package capture

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/netip"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"github.com/derethkit/derethkit/formats/wire"
)

// Writer writes a classic pcap file of Ethernet frames. Each frame goes out in one write, so that a crash loses at
// most the last.
type Writer struct {
	out     io.Writer
	pending bytes.Buffer
	file    *pcapgo.Writer
	frame   gopacket.SerializeBuffer
}

// NewWriter writes the file's header.
func NewWriter(out io.Writer) (*Writer, error) {
	const longestFrame = 1 << 18 // as tcpdump has it
	w := &Writer{out: out, frame: gopacket.NewSerializeBuffer()}
	w.file = pcapgo.NewWriter(&w.pending)
	_ = w.file.WriteFileHeader(longestFrame, layers.LinkTypeEthernet) // to memory
	_, err := w.pending.WriteTo(out)
	return w, err
}

// Write adds a UDP datagram, with any password blanked.
func (w *Writer) Write(at time.Time, from, to netip.AddrPort, data []byte) error {
	source, target := from.Addr().Unmap(), to.Addr().Unmap()
	if !source.IsValid() || source.BitLen() != target.BitLen() {
		return fmt.Errorf("no datagram can go from %v to %v", from, to)
	}
	const hops = 64
	link := &layers.Ethernet{SrcMAC: hardwareOf(source), DstMAC: hardwareOf(target), EthernetType: layers.EthernetTypeIPv6}
	var ip interface {
		gopacket.NetworkLayer
		gopacket.SerializableLayer
	} = &layers.IPv6{Version: 6, HopLimit: hops, NextHeader: layers.IPProtocolUDP, SrcIP: source.AsSlice(), DstIP: target.AsSlice()}
	if source.Is4() {
		link.EthernetType = layers.EthernetTypeIPv4
		ip = &layers.IPv4{Version: 4, TTL: hops, Flags: layers.IPv4DontFragment, Protocol: layers.IPProtocolUDP, SrcIP: source.AsSlice(), DstIP: target.AsSlice()}
	}
	udp := &layers.UDP{SrcPort: layers.UDPPort(from.Port()), DstPort: layers.UDPPort(to.Port())}
	_ = udp.SetNetworkLayerForChecksum(ip) // it takes both kinds
	options := gopacket.SerializeOptions{FixLengths: true, ComputeChecksums: true}
	if err := gopacket.SerializeLayers(w.frame, options, link, ip, udp, gopacket.Payload(wire.WithoutPassword(data))); err != nil {
		return err
	}
	frame := w.frame.Bytes()
	w.pending.Reset()
	if err := w.file.WritePacket(gopacket.CaptureInfo{Timestamp: at, CaptureLength: len(frame), Length: len(frame)}, frame); err != nil {
		return err
	}
	_, err := w.pending.WriteTo(w.out)
	return err
}

// hardwareOf makes up a locally administered Ethernet address for a host.
func hardwareOf(host netip.Addr) net.HardwareAddr {
	ip := host.As16()
	return append(net.HardwareAddr{2, 0}, ip[12:]...)
}
