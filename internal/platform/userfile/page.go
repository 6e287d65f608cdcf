package userfile

import (
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/zeebo/xxh3"
)

// Page is a file that links to others, such as pictures, in a folder beside it. Each of those has a hash of its content
// in its name. So an earlier page keeps working until it is replaced, and a file that someone has edited is recognised.
type Page struct {
	to           Output
	path, folder string
}

// NewPage starts a page whose files go in the folder of that name beside it. It fails at once if the page must not be
// replaced.
func (o Output) NewPage(path, folder string) (*Page, error) {
	return &Page{o, path, folder}, o.Check(path)
}

// IsFile reports whether the page goes to a file of its own, and not to stdout, a pipe or a device.
func (p *Page) IsFile() bool {
	info, err := os.Stat(p.path)
	return err != nil || info.Mode().IsRegular() && !isStdout(info)
}

func hashInName(content []byte) string { return fmt.Sprintf("-%010x", xxh3.Hash(content)>>24) }

// Attach saves a file, given a plain name for it, and returns the link to it from the page.
func (p *Page) Attach(name string, content []byte) (link string, err error) {
	ending := path.Ext(name)
	name = strings.TrimSuffix(name, ending) + hashInName(content) + ending
	to := Output{Overwrite: p.to.Overwrite, Inputs: p.to.Inputs}
	return url.PathEscape(p.folder) + "/" + name, to.Save(p.pathOf(name), content)
}

func (p *Page) pathOf(name string) string { return filepath.Join(filepath.Dir(p.path), p.folder, name) }

// Save seals and writes the page. It then removes the files that only the page it replaced linked to, but for any that
// were edited.
func (p *Page) Save(content []byte) error {
	if !p.IsFile() {
		return p.to.Save(p.path, content)
	}
	earlier, _ := os.ReadFile(p.path) // there may be none
	if err := p.to.Save(p.path, Seal(content)); err != nil {
		return err
	}
	kept := p.linksIn(content)
	for name, hash := range p.linksIn(earlier) {
		if kept[name] != "" {
			continue
		}
		if held, err := os.ReadFile(p.pathOf(name)); err == nil && hashInName(held) == hash {
			_ = os.Remove(p.pathOf(name)) // one that stays does no harm
		}
	}
	return nil
}

// linksIn returns the names of the attached files that a page links to, each with the hash in it.
func (p *Page) linksIn(page []byte) map[string]string {
	link := regexp.MustCompile(regexp.QuoteMeta(url.PathEscape(p.folder)) + `/([\w-]+(-[0-9a-f]{10})\.\w+)`)
	names := map[string]string{}
	for _, match := range link.FindAllSubmatch(page, -1) {
		names[string(match[1])] = string(match[2])
	}
	return names
}
