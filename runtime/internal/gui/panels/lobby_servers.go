package panels

import (
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/servers"
	"github.com/derethkit/derethkit/runtime/client"
)

// knownServers is the lobby's use of the list of servers that the start screen shows.
type knownServers struct {
	file       string
	dats       string // of the cache that is being played; "" if it does not say
	chosenFor  string // the server for which that cache was chosen
	remembered string // the login that was last saved
}

// checkDats refuses a server that was typed into the login screen, if it is played with other dats.
func (k *knownServers) checkDats(server string) error {
	if server == k.chosenFor || k.dats == "" {
		return nil
	}
	list, err := servers.Load(k.file)
	if err != nil {
		return err
	}
	own := list.DatsOf(server)
	if own != "" && !install.SameFolder(own, k.dats) {
		return fmt.Errorf("%s is played with the dats in %s, and this window has those in %s; start acplay again and pick that server", server, own, k.dats)
	}
	return nil
}

// remember saves a login that the server has accepted, without its password.
func (k *knownServers) remember(login client.Login) error {
	if k.remembered == login.String() {
		return nil
	}
	k.remembered = login.String()
	_, err := servers.Update(k.file, func(l *servers.List) error {
		return l.Remember(login.Server, strings.TrimSpace(login.Account), k.dats)
	})
	return err
}
