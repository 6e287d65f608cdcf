package online

// Ready reports whether the player's character takes orders.
func (s *Session) Ready() bool { return s.canAct() }

// Fail ends the session over a problem.
func (s *Session) Fail(problem error) { s.end(problem) }

// Halt tells the server at once that no key is held, since a later report would cancel a walk that it has ordered.
func (s *Session) Halt() { s.reportKeys(keys{run: true}) }
