package practice

import (
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

// DelaySuicides makes a player who asks to die live on for a while, as on ACE.
func (s *Server) DelaySuicides(wait time.Duration) { s.suicideTime = wait }

// AddWolf adds a copy of the wolf under another name, and returns its id.
func (s *Server) AddWolf(name string, at space.Position) wire.ObjectID {
	for _, o := range s.objects {
		if o.monster != nil {
			s.addMonster(name, o.monster.visuals, at)
			break
		}
	}
	id, _, _ := s.Find(name)
	return id
}

// Lock makes an object, such as a door, ignore every use.
func (s *Server) Lock(name string) {
	for _, o := range s.objects {
		if o.Weenie.Name == name {
			o.onUse = func(*player) {}
		}
	}
}

// AddWalker adds a villager who walks round some places, in the nth of the villagers' outfits.
func (s *Server) AddWalker(name string, n uint32, route ...space.Position) {
	s.addVillager(name, "Good day.", s.villagerVisuals(n), route...)
}
