package servers

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding/unicode"
)

const community = `<?xml version="1.0" encoding="utf-16"?>
<ArrayOfServerItem xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <ServerItem><id>AB-1</id><name> Fen &amp; Märch </name><description>Two
    lines</description><emu>ACE</emu><server_host>Fen.example.org </server_host><server_port>9050</server_port><type>PvE</type></ServerItem>
  <ServerItem><id>ab-2</id><name>Moor</name><emu>gdl</emu><server_host>moor.example.org</server_host></ServerItem>
  <ServerItem><name>Broken</name><server_host>broken.example.org</server_host><server_port>none</server_port></ServerItem>
</ArrayOfServerItem>`

const thwarg = `<ArrayOfServerItem>
  <ServerItem><id>ab-1</id><name>Fenmarch</name><connect_string>new.example.org:9000</connect_string><default_rodat>Off</default_rodat></ServerItem>
</ArrayOfServerItem>`

func save(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAnImportKeepsEachServersDatsAndAccounts(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(strings.ReplaceAll(community, "\n", "\r\n")))
	path := filepath.Join(t.TempDir(), "new", fileName)
	var first, second Imported
	_, err := Update(path, func(l *List) (err error) {
		first, err = l.Import(save(t, utf16))
		if err != nil {
			return err
		}
		if l.Servers[0].Name != "Fen & Märch" || l.Servers[0].Description != "Two lines" {
			t.Errorf("the first is %+v", l.Servers[0])
		}
		return errors.Join(l.Remember("FEN.example.org:9050", "wren", "/dats/fen"), l.Remember("fen.example.org:9050", "bram", ""), l.Remember("fen.example.org:9050", "Wren", ""))
	})
	if err != nil {
		t.Fatal(err)
	}
	list, err := Update(path, func(l *List) (err error) {
		second, err = l.Import(save(t, []byte(thwarg)))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	want := []Server{
		{ID: "ab-1", Name: "Fenmarch", Address: "new.example.org:9000", Dats: "/dats/fen", Accounts: []string{"Wren", "bram"}},
		{ID: "ab-2", Name: "Moor", Address: "moor.example.org:9000", Emulator: "GDL"},
	}
	if !reflect.DeepEqual(list.Servers, want) {
		t.Errorf("the servers are %+v", list.Servers)
	}
	if got := fmt.Sprint(first, second); !strings.HasPrefix(got, "{2 0 [Broken: ") || !strings.HasSuffix(got, "{0 1 []}") {
		t.Errorf("the imports gave %s", got)
	}
}

func TestWhatCannotBeReadIsNamedAndLeftAlone(t *testing.T) {
	for content, want := range map[string]string{
		`{"servers": [`: "unexpected EOF", `{"format": 2, "more": 1}`: "format 2", `{"servers": [{"host": "a"}]}`: "host",
		`{"servers": [{"address": "a b"}]}`: "not a server's address", `{} {}`: "more after",
	} {
		path := save(t, []byte(content))
		_, err := Update(path, func(l *List) error { return l.Remember("a", "", "") })
		kept, _ := os.ReadFile(path)
		if got := fmt.Sprint(err); !strings.Contains(got, want) || !strings.Contains(got, path) || string(kept) != content {
			t.Errorf("%s gives %v, and leaves %s", content, err, kept)
		}
	}
	for _, content := range []string{"", "<Other/>", "<ArrayOfServerItem><ServerItem>", "Name=wren,Password=x"} {
		if _, err := new(List).Import(save(t, []byte(content))); err == nil {
			t.Errorf("%q is imported", content)
		}
	}
}

func TestAddresses(t *testing.T) {
	for typed, want := range map[string]string{
		"  Play.Example.org  ": "play.example.org:9000", "10.0.0.1:09050": "10.0.0.1:9050", "::1": "[::1]:9000", "[::1]:9010": "[::1]:9010",
		"": "", "a:0": "", "a:70000": "", "http://a/b": "",
	} {
		if got, _ := Address(typed); got != want {
			t.Errorf("%q gives %q", typed, got)
		}
	}
}

func TestClientsThatLogInAtOnceAreAllRemembered(t *testing.T) {
	const clients = 8
	path := filepath.Join(t.TempDir(), "new", "servers.json")
	var group errgroup.Group
	for i := range clients {
		group.Go(func() error {
			_, err := Update(path, func(l *List) error { return l.Remember("marsh.example.org", strconv.Itoa(i), "") })
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	list, err := Load(path)
	if err != nil || len(list.Servers[0].Accounts) != clients {
		t.Errorf("the list is %v, %v", list, err)
	}
}

func TestAnEmptyFileIsAnEmptyListAndNoImport(t *testing.T) {
	path := filepath.Join(t.TempDir(), "empty")
	if err := os.WriteFile(path, []byte("\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	list, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := list.Import(path); err == nil || !strings.Contains(err.Error(), "no XML") {
		t.Errorf("importing it gives %v", err)
	}
}
