package vtank

import (
	"time"

	"github.com/dlclark/regexp2/v2"
)

// pattern is a regular expression of .NET.
type pattern struct{ compiled *regexp2.Regexp } // nil for one that cannot be read

func (r *profileReader) compile(text string) *pattern {
	if r.padded && endsInSpace(text) {
		r.fail("spaces have been added to the ends of lines, which changes the pattern %.40q; remove them", text)
	}
	p := r.patterns[text]
	if p == nil {
		p = new(pattern)
		if compiled, err := regexp2.Compile(text); err == nil {
			compiled.MatchTimeout = time.Second / 4
			p.compiled = compiled
		}
		r.patterns[text] = p
	}
	if p.compiled == nil {
		r.noteUnsupported("the faulty pattern %.40q", text)
	}
	return p
}

func (p *pattern) match(text string) verdict {
	if p.compiled == nil {
		return unknowable
	}
	matches, err := p.compiled.MatchString(text)
	if err != nil {
		return timedOut
	}
	return metIf(matches)
}
