package loader

import (
	"fmt"
	"slices"
	"strings"
)

// isWebPage spots what single-page hosts and captive portals send for any path.
// Other XML, such as a property list with its own doctype, is not one.
func isWebPage(data []byte) bool {
	start := strings.ToLower(strings.TrimLeft(string(data[:min(len(data), 4096)]), "\ufeff \t\r\n"))
	if !strings.HasPrefix(start, "<") {
		return false
	}
	for tag := range strings.SplitSeq(start, "<") {
		words := strings.FieldsFunc(tag, func(r rune) bool { return r <= ' ' || r == '>' })
		if len(words) > 1 && words[0] == "!doctype" {
			return words[1] == "html"
		}
		if len(words) > 0 && slices.Contains(htmlTags, words[0]) {
			return true
		}
	}
	return false
}

var htmlTags = strings.Fields("html head body title meta script div h1 p pre center")

func webPageError(place, wanted string) error {
	return fmt.Errorf("%s is a web page, not %s; check the address, and that the file was deployed", place, wanted)
}
