package usertext

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestTextIsReadByItsMarkAndNeverGuessed(t *testing.T) {
	for saved, want := range map[string]error{
		"é\n": nil, "\uFEFFé\n": nil, "\xFF\xFE\xE9\x00\n\x00": nil, "\xFE\xFF\x00\xE9\x00\n": nil,
		"\xE9\n": ErrEncoding, "e\x00\n\x00": ErrEncoding, "\uFEFF\xE9\n": ErrEncoding,
	} {
		text, err := io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(saved))))
		if err != nil {
			t.Fatal(err)
		}
		if got := Check(text); !errors.Is(got, want) || want == nil && string(text) != "é\n" {
			t.Errorf("%q gave %q and %v", saved, text, got)
		}
	}
}

func TestAShortFirstLineDoesNotWaitForTheNext(t *testing.T) {
	typed := strings.NewReader("y\nmore")
	line := make([]byte, 2)
	if _, err := io.ReadFull(NewReader(iotest.OneByteReader(typed)), line); err != nil {
		t.Fatal(err)
	}
	if string(line) != "y\n" || typed.Len() != len("more") {
		t.Errorf("got %q, with %d bytes left unread", line, typed.Len())
	}
}
