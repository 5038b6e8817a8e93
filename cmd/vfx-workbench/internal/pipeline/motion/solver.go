package motion

import (
	"image"
	"math"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// problem is what a field is to do at one level of detail. The solver minimises its energy: the squared
// errors of the terms, plus the priors. The unknowns are the stored vectors themselves, one for each 4x4
// pixels, so nothing is lost by shrinking a finer flow afterwards. An estimate compares only shapes, since
// fire that dims would be taken for fire that moves. Each pair of frames is solved on one core, which keeps
// the result the same on any number of them.
type problem struct {
	a, b  plane
	terms []term
	free  image.Rectangle // the vectors that may move; the rest are zero
	priors
}

// priors say what is believed of a field where the pictures leave it open. Each is the cost of
// a squared pixel, in units of the mean squared error that is left, so none depends on contrast.
type priors struct {
	smooth  float32 // between neighbouring vectors
	edge    float32 // the difference in pixels past which that cost grows only linearly
	fold    float32 // more again, once they differ enough to fold the art over
	agree   float32 // between u and v
	rest    float32 // of moving at all
	outlier float32 // the squared error past which a pixel counts only linearly; 0 for never
}

// solver improves a field by Gauss-Newton steps. Its grid has a ring around the field, which
// repeats the field's edge.
type solver struct {
	problem
	size    image.Point // with the ring
	vectors []vector
	links   []products // on a grid twice as fine: a vector's own, and between neighbours
	nodes   []node
	steps   []vector
}

// node is one vector's row of the equations for a step.
type node struct {
	inverse matrix
	pull    vector
	ties    [2]float32 // the smoothing toward the next across, and the next down
}

func newSolver(p problem) *solver {
	size := atlasformat.MotionCanvas(p.a.size).Add(image.Pt(2, 2))
	n := size.X * size.Y
	return &solver{p, size, make([]vector, n), make([]products, 4*n), make([]node, n), make([]vector, n)}
}

// startFrom takes the field of a level half the size.
func (s *solver) startFrom(coarse Field) {
	s.eachFree(func(i, x, y int) {
		s.vectors[i] = coarse.filtered((float32(x)-0.5)*scale/2, (float32(y)-0.5)*scale/2, coarse.rect.Max).times(2)
	})
	s.repeatEdges()
}

func (s *solver) eachFree(visit func(i, x, y int)) {
	for y := s.free.Min.Y + 1; y <= s.free.Max.Y; y++ {
		for x := s.free.Min.X + 1; x <= s.free.Max.X; x++ {
			visit(y*s.size.X+x, x, y)
		}
	}
}

func (s *solver) repeatEdges() {
	w := s.size.X
	for row := w; row < len(s.vectors)-w; row += w {
		s.vectors[row], s.vectors[row+w-1] = s.vectors[row+1], s.vectors[row+w-2]
	}
	copy(s.vectors[:w], s.vectors[w:])
	copy(s.vectors[len(s.vectors)-w:], s.vectors[len(s.vectors)-2*w:])
}

func (s *solver) field() Field {
	f := newField(s.free)
	s.eachFree(func(i, x, y int) { f.vectors[f.index(x-1, y-1)] = s.vectors[i] })
	return f
}

// misfit is how far a field is from doing its job.
type misfit struct {
	total float64 // the squared error
	mean  float32 // over the pixels that have any to speak of
}

// linearize fills in the links for the field as it is. Pixels are judged against the mean error before.
func (s *solver) linearize(before misfit) (m misfit) {
	linearize, gather := linearizePlainly, gatherPlainly
	if vectors {
		linearize, gather = linearizeVectors, gatherVectors
	}
	const belowOne = 1.0 / 256 // so that the pixel after is still in the plane
	right, bottom := float32(s.a.stride-1)-belowOne, float32(s.a.rows()-1)-belowOne
	c := &cell{a: s.a.pixels, b: s.b.pixels, terms: s.terms, stride: s.a.stride, last: vector{right, bottom, right, bottom}}
	pixels, weights, count, w := new([scale * scale]products), new([scale * scale]float32), 0, s.size.X
	clear(s.links)
	for y := s.free.Min.Y; y <= s.free.Max.Y; y++ {
		for x := s.free.Min.X; x <= s.free.Max.X; x++ {
			i, left, top := y*w+x, float32(scale*x), float32(scale*y)
			c.corners = [4]vector{s.vectors[i], s.vectors[i+1], s.vectors[i+w], s.vectors[i+w+1]}
			c.origin, c.first = vector{left, top, left, top}, scale*(y*c.stride+x)
			linearize(pixels, c)
			var squares, slopes float32
			for n := range pixels {
				p := &pixels[n]
				squares, slopes, weights[n] = squares+p[rr], slopes+p[pp]+p[qq]+p[ss]+p[tt], 1
				if s.outlier > 0 && before.mean > 0 {
					weights[n] = 1 / float32(math.Sqrt(float64(1+p[rr]/(s.outlier*before.mean))))
				}
			}
			if squares+slopes > 1 {
				m.total, count = m.total+float64(squares), count+len(pixels)
				gather(s.links[2*y*2*w+2*x:], 2*w, pixels, weights)
			}
		}
	}
	const rounding = 4.0 / 12 // what 8 bits leave in four channels, however good the field
	m.mean = float32(m.total)/float32(max(count, 1)) + rounding*float32(len(s.terms))
	return m
}

// prepare sets up each free vector's equations, with the priors in units of that error.
func (s *solver) prepare(unit float32) {
	w, agree := s.size.X, unit*s.agree
	const damping, leastDamping = 0.03, 0.01 // keep a step within where the slopes hold
	tie := func(i, j int) float32 {
		d := s.vectors[j].minus(s.vectors[i])
		const mostFolded = 8
		folded := held(d.dot(d)/(scale*scale)-1, 0, mostFolded)
		return unit * (s.smooth/float32(math.Sqrt(float64(1+d.dot(d)/(s.edge*s.edge)))) + s.fold*folded)
	}
	s.eachFree(func(i, x, y int) {
		n, f, at := &s.nodes[i], s.vectors[i], 2*y*2*w+2*x
		n.ties = [2]float32{}
		if x < s.free.Max.X {
			n.ties[0] = tie(i, i+1)
		}
		if y < s.free.Max.Y {
			n.ties[1] = tie(i, i+w)
		}
		ties := s.tiesOf(i)
		tied := ties.dot(all(1))
		pull := s.around(s.vectors, i, ties).minus(f.times(tied + unit*s.rest + agree)).plus(vector{f.z, f.w, f.x, f.y}.times(agree))
		for row := at - 2*w; row <= at+2*w; row += 2 * w {
			for link := row - 1; link <= row+1; link++ {
				l := &s.links[link]
				pull = pull.minus(vector{l[pr], l[qr], l[sr], l[tr]})
			}
		}
		own := &s.links[at]
		d := tied + agree + unit*(s.rest+leastDamping) + damping*(own[pp]+own[qq]+own[ss]+own[tt])
		n.pull, n.inverse = pull, (&matrix{
			{own[pp] + d, own[pq], own[ps] - agree, own[pt]}, {own[pq], own[qq] + d, own[qs], own[qt] - agree},
			{own[ps] - agree, own[qs], own[ss] + d, own[st]}, {own[pt], own[qt] - agree, own[st], own[tt] + d},
		}).inverse()
	})
}

// tiesOf returns the smoothing toward the left, the right, the top and the bottom.
func (s *solver) tiesOf(i int) vector {
	return vector{s.nodes[i-1].ties[0], s.nodes[i].ties[0], s.nodes[i-s.size.X].ties[1], s.nodes[i].ties[1]}
}

// around sums the neighbours of values[i], each by its tie.
func (s *solver) around(values []vector, i int, ties vector) vector {
	w := s.size.X
	return values[i-1].times(ties.x).plus(values[i+1].times(ties.y)).plus(values[i-w].times(ties.z)).plus(values[i+w].times(ties.w))
}

// relax is one Gauss-Seidel sweep over the equations.
func (s *solver) relax() {
	const overshoot = 1.2
	w := s.size.X
	neighbours := [8][2]int{{-1, -1}, {1, 1}, {-w, -2 * w}, {w, 2 * w}, {-w - 1, -2*w - 1}, {-w + 1, -2*w + 1}, {w - 1, 2*w - 1}, {w + 1, 2*w + 1}}
	s.eachFree(func(i, x, y int) {
		n, at := &s.nodes[i], 2*y*2*w+2*x
		pull := n.pull.plus(s.around(s.steps, i, s.tiesOf(i)))
		for _, to := range &neighbours {
			pull = pull.minus(s.links[at+to[1]].times(s.steps[i+to[0]]))
		}
		s.steps[i] = lerp(s.steps[i], n.inverse.times(pull), overshoot)
	})
}

// improve takes that many steps.
func (s *solver) improve(steps int) {
	var m misfit
	if s.outlier > 0 {
		m = s.linearize(m)
	}
	const sweeps, momentum, longest = 2, 0.6, 3 // the last in pixels
	last := make([]vector, len(s.steps))
	for range steps {
		m = s.linearize(m)
		s.prepare(m.mean)
		clear(s.steps)
		for range sweeps {
			s.relax()
		}
		s.eachFree(func(i, _, _ int) {
			last[i] = s.steps[i].plus(last[i].times(momentum)).within(longest)
			s.vectors[i] = s.vectors[i].plus(last[i])
		})
		s.repeatEdges()
	}
}
