package wav

import "testing"

func TestFormatAgainstBytesWrittenByHand(t *testing.T) {
	const header = "\x01\x00\x02\x00\x44\xAC\x00\x00\x10\xB1\x02\x00\x04\x00\x10\x00" + "\x01\x00x"
	want := Format{Encoding: PCM, Channels: 2, Rate: 44100, BytesPerSecond: 176400, BlockSize: 4, Bits: 16}
	if got, ok := ParseFormat([]byte(header[:FormatSize])); got != want || !ok {
		t.Errorf("read %+v, %v", got, ok)
	}
	if got := want.Bytes([]byte("x")); string(got) != header {
		t.Errorf("wrote %q", got)
	}
	if got, ok := ParseFormat([]byte(header[:FormatSize-1])); got != (Format{}) || ok {
		t.Errorf("a short header gives %+v, %v", got, ok)
	}
}
