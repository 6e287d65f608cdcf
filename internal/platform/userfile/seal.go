package userfile

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"github.com/zeebo/xxh3"
)

const jsonStart = `{"`

// Seal ends a report or a page with a checksum, by which IsSealed knows it. In HTML and Markdown that is a comment, and in JSON
// one more key of the last line.
func Seal(report []byte) []byte {
	sum := uint32(xxh3.Hash(report))
	report = slices.Clip(report)
	switch {
	case len(report) == 0:
		return report
	case bytes.HasPrefix(report, []byte(jsonStart)):
		return fmt.Appendf(bytes.Clone(bytes.TrimSuffix(report, []byte("}\n"))), `,"checksum":"%08x"}`+"\n", sum)
	case report[0] == '<' || report[0] == '#':
		return fmt.Appendf(report, "\n<!-- checksum %08x -->\n", sum)
	}
	return fmt.Appendf(report, "\nchecksum %08x\n", sum)
}

// IsSealed reports whether a file is as Seal left it, but for the line ends that a checkout on Windows changes.
func IsSealed(file []byte) bool {
	file = bytes.ReplaceAll(file, []byte("\r\n"), []byte("\n"))
	const longestSeal = 32
	tail := max(0, len(file)-longestSeal)
	seal := regexp.MustCompile(`(\n<!-- |\n|,")checksum\b`).FindIndex(file[tail:])
	if seal == nil {
		return false
	}
	report := bytes.Clone(file[:tail+seal[0]])
	if bytes.HasPrefix(report, []byte(jsonStart)) {
		report = append(report, "}\n"...)
	}
	return bytes.Equal(Seal(report), file)
}
