package grid

// axis is how a grid divides a sheet in one direction.
type axis struct {
	size, count     int
	spacing, margin int
	cell            int // 0 if the cells share all that the gaps leave
}

// bounds returns where cell i starts and ends. Where cells are not whole pixels,
// their edges are rounded.
func (a axis) bounds(i int) (from, to int) {
	if a.cell > 0 {
		from = a.margin + i*(a.cell+a.spacing)
		return from, from + a.cell
	}
	span := a.size - 2*a.margin + a.spacing // as if each cell had spacing after it
	return a.margin + cut(i, a.count, span), a.margin + cut(i+1, a.count, span) - a.spacing
}

func cut(i, cells, size int) int { return (2*i*size + cells) / (2 * cells) }

// room returns the pixels of all the cells together.
func (a axis) room() int {
	if a.cell > 0 {
		return a.count * a.cell
	}
	return a.size - 2*a.margin - (a.count-1)*a.spacing
}

func (a axis) largest() int { return (a.room() + a.count - 1) / a.count }

func (a axis) whole() bool { return a.room()%a.count == 0 }

// fits reports whether every cell has a pixel, and lies on the sheet.
func (a axis) fits() bool {
	if a.count < 1 || a.count > a.size || a.room() < a.count {
		return false
	}
	_, end := a.bounds(a.count - 1)
	return end <= a.size
}

// capacity returns how many cells of the stated size the sheet holds.
func (a axis) capacity() int { return (a.size - a.margin + a.spacing) / (a.cell + a.spacing) }
