package client

import "slices"

func (c *Client) addSocialFeatures(b base) {
	c.options = options{base: b}
	c.options.reset()
	c.all = append(c.all, &c.options)
}

func socialAPI() []Entry { return slices.Concat(optionsAPI()) }
