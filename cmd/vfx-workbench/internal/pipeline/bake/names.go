package bake

import (
	"regexp"
)

// notOnWindows matches a path with a character that Windows forbids, a name that
// ends in a dot or a space, or a device's name, whatever its extension.
var notOnWindows = regexp.MustCompile(`(?i)[<>:"|?*\x00-\x1f]|[. ]/|(^|/)(con|prn|aux|nul|(com|lpt)[1-9¹²³]) *[./]`)

// addNameTrouble warns of an image's name that will fail somewhere else.
func (n *notices) addNameTrouble(name string) {
	if notOnWindows.MatchString(name) {
		n.add("Windows cannot hold a file called %s, so a checkout there will fail; remove the layer, and bake it under another name", name)
	}
}
