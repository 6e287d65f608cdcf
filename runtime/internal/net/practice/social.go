package practice

import "github.com/derethkit/derethkit/formats/wire"

// social is what a character keeps about other players.
type social struct {
	options wire.PlayerOptions
}

func newSocial() social {
	return social{options: wire.PlayerOptions{Options: wire.DefaultOptions, MoreOptions: wire.DefaultMoreOptions}}
}

func (p *player) hasOption(o wire.Option) bool { return p.character.options.Has(o) }

func (p *player) handleSocial(message wire.Message) {
	if m, ok := message.(*wire.SetOption); ok {
		p.character.options.Set(m.Option, m.Value)
	}
}
