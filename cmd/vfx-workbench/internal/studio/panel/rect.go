package panel

// Point is a place in the window, in layout pixels from the top left.
type Point struct{ X, Y float32 }

// Rect is an area of the window. Layout is done by cutting pieces off one.
type Rect struct{ X, Y, W, H float32 }

// Around returns a rectangle of that size centred on p.
func Around(p Point, w, h float32) Rect { return Rect{p.X - w/2, p.Y - h/2, w, h} }

// Center returns the middle of r.
func (r Rect) Center() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Contains reports whether p lies in r.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H
}

// Inset shrinks r by x at the sides and y at the top and bottom.
func (r Rect) Inset(x, y float32) Rect {
	return Rect{r.X + x, r.Y + y, max(r.W-2*x, 0), max(r.H-2*y, 0)}
}

// Intersect returns what r and s share.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{x, y, max(min(r.X+r.W, s.X+s.W)-x, 0), max(min(r.Y+r.H, s.Y+s.H)-y, 0)}
}

// Left cuts a piece off the left of r and returns it.
func (r *Rect) Left(w float32) Rect {
	w = min(w, r.W)
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

// Right cuts a piece off the right of r and returns it.
func (r *Rect) Right(w float32) Rect {
	w = min(w, r.W)
	r.W -= w
	return Rect{r.X + r.W, r.Y, w, r.H}
}

// Top cuts a piece off the top of r and returns it.
func (r *Rect) Top(h float32) Rect {
	h = min(h, r.H)
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

// Bottom cuts a piece off the bottom of r and returns it.
func (r *Rect) Bottom(h float32) Rect {
	h = min(h, r.H)
	r.H -= h
	return Rect{r.X, r.Y + r.H, r.W, h}
}

// Column returns piece i of n equal pieces side by side, a Gap apart.
func (r Rect) Column(i, n int) Rect {
	w := (r.W - Gap*float32(n-1)) / float32(n)
	return Rect{r.X + float32(i)*(w+Gap), r.Y, w, r.H}
}
