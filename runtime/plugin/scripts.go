package plugin

import "errors"

type scripts struct{}

// Load starts a Lua file.
func (h *Host) Load(string) error { return errors.New("this build cannot run Lua") }

// LoadFolder starts every Lua file in a folder.
func (h *Host) LoadFolder(string) error { return nil }

func (h *Host) reload()       {}
func (h *Host) stopWatching() {}
