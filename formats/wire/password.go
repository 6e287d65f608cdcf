package wire

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"strings"
)

// commandName finds the name in a command for the server. ACE takes spaces and a second @ or / before it, and after sudo
// quotes anywhere in it. It overlooks some invisible characters before the @, which reach a capture as anything but
// letters and digits.
var commandName = regexp.MustCompile(`(?i)^[^a-z0-9@/]*[@/][^a-z0-9]*(?:sudo[^a-z0-9]+)*([a-z0-9"-]*)`)

// findPassword returns where a command's name ends, or -1 for speech, and whether a password may follow. ACE's commands
// are passwd, set-accountpassword and accountcreate. The rule is wider, since "@password OLD NEW" is as secret.
func findPassword(line string) (nameEnd int, secret bool) {
	match := commandName.FindStringSubmatch(line)
	if match == nil {
		return -1, false
	}
	name := strings.ToLower(strings.ReplaceAll(match[1], `"`, ""))
	return len(match[0]), strings.Contains(name, "passw") || strings.Contains(name, "paswd") || name == "accountcreate"
}

// HidePasswords returns a line of chat that is safe to keep or print. If it is a command that takes a password, such as
// "@passwd OLD NEW", all its arguments become "[hidden]". Any other line is returned as it is.
func HidePasswords(line string) string {
	nameEnd, secret := findPassword(line)
	if !secret || nameEnd == len(line) {
		return line
	}
	return line[:nameEnd] + " " + hiddenSecret
}

// talkTextOffset is past the opcode, the sequence, the type and the length of a Talk.
const talkTextOffset = 14

// talkText returns as much of the text as there is in a Talk, or in the start of one. For other data it is "".
func talkText(data []byte) string {
	if len(data) < talkTextOffset {
		return ""
	}
	kind := Kind{Opcode: Opcode(binary.LittleEndian.Uint32(data)), Type: Opcode(binary.LittleEndian.Uint32(data[8:]))}
	if kind.Opcode != OpcodeAction || kind != KindOf(new(Talk)) {
		return ""
	}
	end := talkTextOffset + int(binary.LittleEndian.Uint16(data[talkTextOffset-2:]))
	return string(data[talkTextOffset:min(end, len(data))])
}

// MessageWithoutPassword returns an encoded message that is safe to keep. A [Talk] that [HidePasswords] would change is
// written anew, so that its length tells nothing. Any other message is returned as it is.
func MessageWithoutPassword(message []byte) []byte {
	text := talkText(message)
	hidden := HidePasswords(text)
	if hidden == text {
		return message
	}
	safe, err := Encode(&Talk{ActionHeader: ActionHeader{Sequence: binary.LittleEndian.Uint32(message[4:])}, Text: hidden})
	if err != nil {
		return bytes.Clone(message[:talkTextOffset])
	}
	return safe
}

// WithoutPassword returns a datagram with the password of a login or a command blanked. Any other datagram is returned
// as it is. The later fragments of a long command take a [PasswordFilter].
func WithoutPassword(datagram []byte) []byte { return new(PasswordFilter).Datagram(datagram) }

// PasswordFilter blanks the passwords in all that one client sends, given in the order of sending. The zero value is ready.
type PasswordFilter struct {
	packet Packet
	secret map[uint32]bool // long messages, by their sequences
}

// Datagram returns a datagram that is safe to keep, with a checksum that holds under the same key.
func (f *PasswordFilter) Datagram(datagram []byte) []byte {
	if len(datagram) < PacketHeaderSize {
		return datagram
	}
	flags := PacketFlags(binary.LittleEndian.Uint32(datagram[4:]))
	if flags.Has(PacketLoginRequest) {
		return blankLogin(datagram)
	}
	p := &f.packet
	if !flags.Has(PacketFragments) || p.Parse(datagram) != nil {
		return datagram
	}
	changed := false
	for i, fragment := range p.Fragments {
		p.Fragments[i].Data = f.fragmentData(fragment)
		changed = changed || !bytes.Equal(p.Fragments[i].Data, fragment.Data)
	}
	if !changed {
		return datagram
	}
	safe, _ := p.AppendBinary(nil) // no fragment has outgrown its limit
	return safe
}

// fragmentData blanks the pieces of a long message with spaces, since they must keep their sizes.
func (f *PasswordFilter) fragmentData(fragment Fragment) []byte {
	data := fragment.Data
	if fragment.Index > 0 {
		if f.secret[fragment.Sequence] {
			return spacesFrom(data, 0)
		}
		return data
	}
	text := talkText(data)
	nameEnd, secret := findPassword(text)
	if fragment.Count > 1 && (secret || nameEnd == len(text)) { // a name that is cut off could be any
		if f.secret == nil {
			f.secret = map[uint32]bool{}
		}
		f.secret[fragment.Sequence] = true
	}
	if !secret {
		return data
	}
	if safe := MessageWithoutPassword(data); fragment.Count == 1 && len(safe) <= MaxFragmentData {
		return safe
	}
	return spacesFrom(data, talkTextOffset+nameEnd)
}

func spacesFrom(data []byte, at int) []byte {
	return append(bytes.Clone(data[:at]), bytes.Repeat([]byte(" "), len(data)-at)...)
}
