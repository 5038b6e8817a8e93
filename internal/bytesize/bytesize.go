// Package bytesize writes amounts of memory as people say them.
package bytesize

import (
	"fmt"
	"strings"
)

// Format returns "12 bytes", "1.5 MiB" or "2.00 GiB".
func Format(n int64) string {
	number, unit := split(n)
	return number + " " + unit
}

// Brief is Format without zeros after the point, which suits limits: "256 MiB".
func Brief(n int64) string {
	number, unit := split(n)
	if strings.Contains(number, ".") {
		number = strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
	}
	return number + " " + unit
}

func split(n int64) (number, unit string) {
	switch {
	case n >= 1<<30:
		return fmt.Sprintf("%.2f", float64(n)/(1<<30)), "GiB"
	case n >= 1<<20:
		return fmt.Sprintf("%.1f", float64(n)/(1<<20)), "MiB"
	case n >= 1<<10:
		return fmt.Sprintf("%.1f", float64(n)/(1<<10)), "KiB"
	case n == 1:
		return "1", "byte"
	}
	return fmt.Sprint(n), "bytes"
}
