package client

import "time"

// Idle is as if real time had passed with nobody stepping the client.
func (c *Client) Idle(length time.Duration) { c.paced = c.paced.Add(-length) }
