// Package place puts rectangles on pages. It knows nothing of pixels or
// padding: it places cells, which may touch. Ties go to the earlier cell.
//
// Each method runs on one goroutine, and is bounded by the work that it has done and never by the clock,
// which is why its result is the same everywhere.
//
// The search looks for the fewest pages, and then for the least area.
//
//  1. One run fills a page like a skyline: it finds the shallowest gap, and puts into it the cell that suits
//     it best.
//  2. Runs are made for many page widths, from the top and from the side, and preferring cells by height,
//     width, area or perimeter. Each run is allowed only the height that would beat the best page so far.
//  3. The runs that came closest are tried further, with cells swapped in their order of preference.
//  4. If there are several pages, they are filled one at a time. That is repeated for a few rounds, each of
//     which gives more weight to the cells that were left for last. Plain MaxRects is tried too.
//
// A page counts as 0.2% larger for each step of its aspect ratio, up to 2%, so the squarer of two nearly
// equal pages wins.
//
// More effort never gives a worse result, because each level first repeats those below it. Nor does rotation,
// because a search with it also runs the one without. That doubles its time. Under ListOrder, each cell in
// turn takes the topmost free place, and only the page's width is searched.
//
// The kurot method sorts the cells by area, then by longer side, then by name. It tries pages whose sides are
// powers of two, from the smallest up. Of two with the same area, it tries the squarer first, and then the
// narrower. On each it runs MaxRects by best short side, best area and best long side. The first run that
// places everything wins. Padding is kept at the page's right and bottom edges too.
//
// The maxrects method runs MaxRects by best short side on growing page sizes, and crops the first page that
// holds everything.
package place
