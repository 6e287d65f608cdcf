package wire

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
)

// LoginVersion is the client version that ACE demands.
const LoginVersion = "1802"

// LoginMethod says how a LoginRequest proves its account.
type LoginMethod uint32

// The methods of logging in. ACE accepts only a password.
const (
	LoginByAccount  LoginMethod = 1
	LoginByPassword LoginMethod = 2
	LoginByTicket   LoginMethod = 0x40000002
)

// Secret is bytes that hold a password. No verb of package fmt shows them, nor does a text or JSON encoder.
type Secret []byte

const hiddenSecret = "[hidden]"

// Format implements fmt.Formatter.
func (Secret) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, hiddenSecret) }

// MarshalText implements encoding.TextMarshaler.
func (Secret) MarshalText() ([]byte, error) { return []byte(hiddenSecret), nil }

// LoginRequest is the body of a client's first packet. It crosses the network unencrypted.
type LoginRequest struct {
	Version   string
	Method    LoginMethod
	Flags     uint32
	Timestamp uint32
	Account   string
	ActAs     string // another account, for administrators
	Password  Secret // or the ticket
}

// ParseLoginRequest reads a packet's Login. The password points into body.
func ParseLoginRequest(body Secret) (LoginRequest, error) {
	var r LoginRequest
	c := packetCursor{data: body}
	r.layOut(&c)
	if len(c.data) > 0 {
		var size uint32
		c.u32(&size)
		// The size covers a second, packed length, which ACE takes to be two bytes long only in a long field.
		prefix := min(size, 1)
		if size > math.MaxUint8+1 {
			prefix = 2
		}
		c.take(int(prefix))
		r.Password = c.take(int(size - prefix))
	}
	if c.failed {
		return LoginRequest{}, fmt.Errorf("%w: the login request is cut short", ErrBadPacket)
	}
	return r, nil
}

// Body returns the request as a packet's Login. The password may have 255 bytes.
func (r LoginRequest) Body() (Secret, error) {
	c := packetCursor{writing: true}
	lengthAt := r.layOut(&c)
	if c.failed || len(r.Password) > math.MaxUint8 {
		return nil, fmt.Errorf("%w: the account or the password is too long", ErrBadPacket)
	}
	if size := len(r.Password); size > 0 {
		c.data = binary.LittleEndian.AppendUint32(c.data, uint32(size)+1)
		c.data = append(append(c.data, byte(size)), r.Password...)
	} else if r.Method != LoginByAccount {
		c.data = binary.LittleEndian.AppendUint32(c.data, 0)
	}
	binary.LittleEndian.PutUint32(c.data[lengthAt:], uint32(len(c.data)-lengthAt-4))
	return c.data, nil
}

// layOut covers all but the password. When writing, it returns the place for the length of what follows that place.
func (r *LoginRequest) layOut(c *packetCursor) (lengthAt int) {
	var length uint32
	c.text(&r.Version)
	lengthAt = len(c.data)
	c.u32(&length)
	c.u32((*uint32)(&r.Method))
	c.u32(&r.Flags)
	c.u32(&r.Timestamp)
	c.text(&r.Account)
	c.text(&r.ActAs)
	return lengthAt
}

// blankLogin writes a LoginRequest anew with an empty password, so that neither its length nor its checksum tells
// anything. A damaged one loses its whole body.
func blankLogin(datagram []byte) []byte {
	var p Packet
	_ = p.Parse(datagram) // whatever it could not read is left out
	blank := Packet{Sequence: p.Sequence, Flags: PacketLoginRequest, Sender: p.Sender, Time: p.Time, Iteration: p.Iteration}
	if request, err := ParseLoginRequest(p.Login); err == nil {
		request.Password = nil
		blank.Login, _ = request.Body() // it was read, so it fits
	}
	safe, _ := blank.AppendBinary(nil)
	return safe
}
