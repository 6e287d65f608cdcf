package chat

import "fmt"

// Outgoing returns a player's words as they can be sent, which may be empty, or why they cannot be.
func Outgoing(line string) (string, error) {
	if err := CheckLength(line); err != nil {
		return "", err
	}
	return toASCII(OneLine(line))
}

// CheckLength refuses a line that would be cut.
func CheckLength(line string) error {
	if len(line) >= longestText {
		return fmt.Errorf("a line of %d KiB or more is not sent; split it", longestText>>10)
	}
	return nil
}
