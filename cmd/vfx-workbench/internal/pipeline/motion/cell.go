package motion

// A cell is the square of pixels between four vectors. This file has the work that is done for
// each of its pixels, in plain Go. cell_amd64.s does the same several times as fast.

// term is one thing that the vectors should make small at every pixel x:
//
//	weight[0] * A(x + shift[0]*u) + weight[1] * B(x + shift[1]*v) - target(x)
//
// Each number is repeated across a vector, which is how the assembly reads them.
type term struct {
	shift         vector
	weight, slope [2]vector // the slope is weight times shift
	target        []vector  // a plane's pixels
}

func newTerm(weight, shift [2]float32, target plane) term {
	return term{
		shift: vector{shift[0], shift[0], shift[1], shift[1]}, target: target.pixels,
		weight: [2]vector{all(weight[0]), all(weight[1])}, slope: [2]vector{all(weight[0] * shift[0]), all(weight[1] * shift[1])},
	}
}

// products are those of a residual r and its slopes by the four parts of a vector, which are
// called p, q, s and t here. They are summed over the channels and the terms.
type products [16]float32

// Where each lies, which follows from how the assembly adds them up.
const (
	pp, ss, ps, pt = 0, 1, 2, 3
	qq, tt, qt, qs = 4, 5, 6, 7
	pq, pr, sr, rr = 8, 9, 10, 11
	st, qr, tr     = 12, 13, 14
)

// cell is the input of linearize.
type cell struct {
	corners [4]vector // by rows
	origin  vector    // its first pixel in the planes: x, y, x, y
	last    vector    // the furthest place that can be filtered, in the same form
	a, b    []vector
	terms   []term
	stride  int
	first   int // the index of its first pixel
}

// shares are how far each pixel of a cell's side lies from one vector to the next.
var shares = [scale]float32{1.0 / 8, 3.0 / 8, 5.0 / 8, 7.0 / 8}

// linearizePlainly gives the products of each pixel of a cell.
func linearizePlainly(out *[scale * scale]products, c *cell) {
	for i := range out {
		x, y := i%scale, i/scale
		v := lerp(lerp(c.corners[0], c.corners[2], shares[y]), lerp(c.corners[1], c.corners[3], shares[y]), shares[x])
		left, top, sum := c.origin.x+float32(x), c.origin.y+float32(y), &out[i]
		*sum = products{}
		for k := range c.terms {
			term := &c.terms[k]
			a, ax, ay := c.filter(c.a, left+term.shift.x*v.x, top+term.shift.y*v.y)
			b, bx, by := c.filter(c.b, left+term.shift.z*v.z, top+term.shift.w*v.w)
			r := a.times(term.weight[0].x).plus(b.times(term.weight[1].x)).minus(term.target[c.first+y*c.stride+x])
			p, q, s, t := ax.times(term.slope[0].x), ay.times(term.slope[0].x), bx.times(term.slope[1].x), by.times(term.slope[1].x)
			sum.add(&products{
				pp: p.dot(p), pq: p.dot(q), ps: p.dot(s), pt: p.dot(t), pr: p.dot(r),
				qq: q.dot(q), qs: q.dot(s), qt: q.dot(t), qr: q.dot(r),
				ss: s.dot(s), st: s.dot(t), sr: s.dot(r),
				tt: t.dot(t), tr: t.dot(r), rr: r.dot(r),
			}, 1)
		}
	}
}

// filter returns a plane's colour at a place, and its slopes across and down.
func (c *cell) filter(pixels []vector, x, y float32) (color, across, down vector) {
	x, y = held(x, 0, c.last.x), held(y, 0, c.last.y)
	left, top := int(x), int(y)
	x, y = x-float32(left), y-float32(top)
	upper, lower := pixels[top*c.stride+left:][:2], pixels[(top+1)*c.stride+left:][:2]
	above, below := lerp(upper[0], upper[1], x), lerp(lower[0], lower[1], x)
	return lerp(above, below, y), lerp(upper[1].minus(upper[0]), lower[1].minus(lower[0]), y), below.minus(above)
}

// pairShares has, for each pixel of a cell's side, the product of the shares of two of its
// vectors: the first with itself, the first with the second, and the second with itself.
var pairShares = func() (pairs [scale][3]float32) {
	for i, s := range shares {
		pairs[i] = [3]float32{(1 - s) * (1 - s), (1 - s) * s, s * s}
	}
	return pairs
}()

// gatherPlainly adds a cell's weighted products to the links among its four vectors. The links
// lie on a grid twice as fine as the vectors, and the cell's are the first three of three rows.
func gatherPlainly(links []products, stride int, pixels *[scale * scale]products, weights *[scale * scale]float32) {
	for y := range scale {
		var row [3]products
		for x := range scale {
			for pair, share := range pairShares[x] {
				row[pair].add(&pixels[y*scale+x], share*weights[y*scale+x])
			}
		}
		for down, share := range pairShares[y] {
			for across := range row {
				links[down*stride+across].add(&row[across], share)
			}
		}
	}
}

func (p *products) add(q *products, share float32) {
	for i := range p {
		p[i] += q[i] * share
	}
}

// times multiplies a vector by the symmetric matrix of the slopes' products.
func (p *products) times(v vector) vector {
	return vector{
		vector{p[pp], p[pq], p[ps], p[pt]}.dot(v), vector{p[pq], p[qq], p[qs], p[qt]}.dot(v),
		vector{p[ps], p[qs], p[ss], p[st]}.dot(v), vector{p[pt], p[qt], p[st], p[tt]}.dot(v),
	}
}
