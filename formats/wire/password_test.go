package wire

import (
	"bytes"
	"strings"
	"testing"
)

func TestPasswordsAreHiddenInEverySpelling(t *testing.T) {
	for _, command := range []string{
		"@passwd", "/passwd", "@PassWD", "@   passwd", "@@passwd", "@ /passwd", "\x01@passwd", "?@passwd", "@password",
		"@accountcreate", "@Set-AccountPassword", "@sudo passwd", "@/SUDO  accountcreate", `@sudo "account"create"`,
	} {
		if got := HidePasswords(command + ` "old one" new`); got != command+" [hidden]" || HidePasswords(got) != got {
			t.Errorf("%q gives %q", command, got)
		}
	}
	for _, line := range []string{"", "@", "@passwd", "passwd is a command", "@acehelp passwd", "@tele inn", "try @passwd to change it"} {
		if got := HidePasswords(line); got != line {
			t.Errorf("%q gives %q", line, got)
		}
	}
}

// filtered sends a line through a filter, one fragment to a datagram, and returns the datagrams and what they say.
func filtered(t *testing.T, line string) (datagrams []byte, said string) {
	t.Helper()
	message, err := Encode(&Talk{ActionHeader{7}, line})
	if err != nil {
		t.Fatal(err)
	}
	var filter PasswordFilter
	var whole []byte
	for fragment := range SplitIntoFragments(3, QueueWeenie, message) {
		p := Packet{Flags: PacketFragments | PacketEncryptedChecksum, Key: 99, Fragments: []Fragment{fragment}}
		sent, _ := p.AppendBinary(nil)
		before := bytes.Clone(sent)
		kept := filter.Datagram(sent)
		if err := p.Parse(kept); err != nil || p.Key != 99 || !bytes.Equal(sent, before) {
			t.Fatalf("the key is %d, or what is sent has changed: %v", p.Key, err)
		}
		datagrams, whole = append(datagrams, kept...), append(whole, p.Fragments[0].Data...)
	}
	m, err := Decode(ToServer, whole)
	if err != nil {
		t.Fatal(err)
	}
	return datagrams, m.(*Talk).Text
}

func TestADatagramTellsNothingOfAPassword(t *testing.T) {
	one, said := filtered(t, "@passwd a b")
	if other, _ := filtered(t, "@passwd swordfish mackerel"); !bytes.Equal(one, other) || said != "@passwd [hidden]" {
		t.Errorf("%q and %q", one, other)
	}
	speech := strings.Repeat("Hello. ", 200)
	if _, said := filtered(t, speech); said != speech {
		t.Errorf("speech became %q", said)
	}
}

func TestAPasswordIsHiddenWhereverFragmentsDivideIt(t *testing.T) {
	for spaces := range 2 * MaxFragmentData {
		gap := strings.Repeat(" ", spaces)
		for _, line := range []string{"@" + gap + "passwd QQQ QQQ", "@passwd QQQ " + gap + "QQQ", "@sudo " + gap + "accountcreate QQQ QQQ", "@" + gap + "passwd Q"} {
			if _, said := filtered(t, line); strings.Contains(said, "Q") {
				t.Fatalf("%q became %q", line, said)
			}
		}
	}
}
