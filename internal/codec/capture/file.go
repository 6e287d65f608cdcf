package capture

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"
)

const pcapngMagic = "\n\r\r\n"

// eachFrame shows visit every frame of a file. A frame's data lasts only for the call.
func eachFrame(r io.Reader, visit func(frame)) error {
	next, err := openFrames(bufio.NewReader(r))
	if err != nil {
		return err
	}
	var link layers.LinkType
	for count, understood := 0, false; ; count++ {
		f, err := next()
		switch {
		case errors.Is(err, io.ErrUnexpectedEOF):
			return fmt.Errorf("%w after %d frames", ErrCutShort, count)
		case errors.Is(err, io.EOF) && count > 0 && !understood:
			return fmt.Errorf("%w (link type %d): capture on Ethernet or loopback", ErrLink, link)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("%w after %d frames: %w", ErrDamaged, count, err)
		}
		_, known := f.ipPacket()
		link, understood = f.link, understood || known
		visit(f)
	}
}

func openFrames(r *bufio.Reader) (next func() (frame, error), err error) {
	magic, err := r.Peek(len(pcapngMagic))
	switch {
	case errors.Is(err, io.EOF):
		return nil, ErrFormat
	case err != nil:
		return nil, err
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		return nil, fmt.Errorf("%w: it is compressed with gzip, so unpack it first", ErrFormat)
	case string(magic) == pcapngMagic:
		next, err = openPcapng(r)
	default:
		next, err = openPcap(r)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrFormat, err)
	}
	return next, nil
}

func openPcap(r io.Reader) (func() (frame, error), error) {
	file, err := pcapgo.NewReader(r)
	return func() (frame, error) {
		data, info, err := file.ZeroCopyReadPacketData()
		if errors.Is(err, io.EOF) && info.CaptureLength > 0 {
			err = io.ErrUnexpectedEOF // a frame's header with nothing after it
		}
		return frame{info.Timestamp, file.LinkType(), data}, err
	}, err
}

func openPcapng(r io.Reader) (func() (frame, error), error) {
	file, err := pcapgo.NewNgReader(r, pcapgo.NgReaderOptions{WantMixedLinkType: true})
	return func() (frame, error) {
		data, info, err := file.ZeroCopyReadPacketData()
		if err != nil {
			return frame{}, err
		}
		source, err := file.Interface(info.InterfaceIndex)
		return frame{info.Timestamp, source.LinkType, data}, err
	}, err
}
