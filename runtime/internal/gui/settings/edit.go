package settings

import (
	"regexp"
	"strings"
)

// edit is a new value for a line of the file.
type edit struct {
	section, name string
	value         string // as TOML; "" takes the line out
}

func (e edit) path() string { return e.section + "." + e.name }

func (f Field) edit() edit { return edit{f.Section, f.Name, f.text()} }

// valueAfterName matches a setting's value, which may be a list of several lines with comments.
var valueAfterName = regexp.MustCompile(`^\s*=\s*(\[(?:"[^"]*"|'[^']*'|#[^\n]*|[^\]"'#])*\]|"[^"]*"|'[^']*'|[^\s#]+)`)

// with returns the text with one setting's value replaced, added or taken out.
func (d *document) with(e edit) string {
	at, present := d.offsets[e.path()]
	if present {
		old := valueAfterName.FindStringSubmatchIndex(d.text[at:])
		if e.value != "" {
			return d.text[:at+old[2]] + e.value + d.text[at+old[3]:]
		}
		rest := strings.TrimPrefix(strings.TrimPrefix(d.text[at+old[3]:], "\r"), "\n")
		return d.text[:strings.LastIndex(d.text[:at], "\n")+1] + rest
	}
	if e.value == "" {
		return d.text
	}
	lineEnd := "\n"
	if strings.Contains(d.text, "\r\n") {
		lineEnd = "\r\n"
	}
	text, line := d.text, e.name+" = "+e.value+lineEnd
	if !strings.HasSuffix(text, "\n") {
		text += lineEnd
	}
	if at, present := d.offsets[e.section]; present {
		at += strings.Index(text[at:], "\n") + 1
		return text[:at] + line + text[at:]
	}
	return text + lineEnd + "[" + e.section + "]" + lineEnd + line
}
