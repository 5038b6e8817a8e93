package workbench

import (
	"fmt"
	"regexp"
	"strconv"
)

// numbered matches a name that ends in a small count. A larger number is more likely a size or a year.
var numbered = regexp.MustCompile(`^(.*)_(0*\d\d?)$`)

// freeName returns the name, or if that is taken the next that is not: "fire_2" after "fire", and "fire_02" after "fire_01".
func freeName(name string, taken func(string) bool) string {
	stem, digits := name, "1"
	if parts := numbered.FindStringSubmatch(name); parts != nil {
		stem, digits = parts[1], parts[2]
	}
	for n, _ := strconv.Atoi(digits); taken(name); n++ {
		name = fmt.Sprintf("%s_%0*d", stem, len(digits), n+1)
	}
	return name
}
