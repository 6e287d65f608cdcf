package scene

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/platform/userfile"
)

// maxText is the size of the largest OBJ or MTL file.
const maxText = 64 << 20

// eachStatement calls visit with each line's keyword, in lower case, and the rest of the line. It gives visit's error
// the file and the line.
func eachStatement(path string, visit func(keyword, rest string) error) error {
	text, err := userfile.ReadUTF8(path, maxText)
	if err != nil {
		return err
	}
	number := 0
	var continued strings.Builder
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))) {
		number++
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "#") {
			continue
		}
		if start, continues := strings.CutSuffix(line, `\`); continues {
			continued.WriteString(start + " ")
			continue
		}
		keyword, rest := cutWord(continued.String() + line)
		continued.Reset()
		if err := visit(strings.ToLower(keyword), rest); err != nil {
			return fmt.Errorf("%s, line %d: %w", path, number, err)
		}
	}
	return nil
}

func cutWord(text string) (word, rest string) {
	if end := strings.IndexAny(text, " \t"); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// values returns the words before any comment. Names are not read with it, since they may have a # in them.
func values(text string) []string {
	text, _, _ = strings.Cut(text, "#")
	return strings.Fields(text)
}

// parseNumbers reads the first three numbers, of which there must be at least so many.
func parseNumbers(text string, least int) (v vector, err error) {
	words := values(text)
	if len(words) < least {
		return v, fmt.Errorf("it has %d of %d numbers; export the file again", len(words), least)
	}
	for i, word := range words[:min(len(words), len(v))] {
		if v[i], err = strconv.ParseFloat(word, 64); err != nil || !exact.Finite(v[i]) {
			return v, fmt.Errorf("%.20q is not a number; write one like -1.5", word)
		}
	}
	return v, nil
}
