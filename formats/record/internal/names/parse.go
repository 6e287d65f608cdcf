package names

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/internal/platform/suggest"
)

// Integer is the types that have names.
type Integer interface {
	~uint8 | ~uint16 | ~uint32 | ~int32
}

// SetEnum reads what Enum writes, in any case.
func SetEnum[T Integer](v *T, text string, list List) error {
	text = strings.TrimSpace(text)
	var known []string
	for value, name := range list.all() {
		if strings.EqualFold(name, text) {
			*v = T(value)
			return nil
		}
		known = append(known, name)
	}
	digits, isHex := strings.CutPrefix(strings.ToLower(text), "0x")
	base := 10
	if isHex {
		base = 16
	}
	n, err := strconv.ParseUint(digits, base, 32)
	switch {
	case err != nil:
		return fmt.Errorf("%.40q is not a name for this; %s", text, suggest.Among(text, known))
	case uint64(uint32(T(n))) != n:
		return fmt.Errorf("%s does not fit; write a smaller number or a name", text)
	}
	*v = T(n)
	return nil
}

// SetFlags reads what Flags writes, in any case.
func SetFlags[T Integer](v *T, text string, list List) error {
	var all T
	for name := range strings.SplitSeq(text, "|") {
		if strings.EqualFold(strings.TrimSpace(name), "None") {
			continue
		}
		var bits T
		if err := SetEnum(&bits, name, list); err != nil {
			return err
		}
		all |= bits
	}
	*v = all
	return nil
}
