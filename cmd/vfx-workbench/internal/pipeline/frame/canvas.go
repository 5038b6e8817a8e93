package frame

import "image"

// Canvas returns the smallest size that holds each of sizes.
func Canvas(sizes []image.Point) (canvas image.Point) {
	for _, size := range sizes {
		canvas = image.Pt(max(canvas.X, size.X), max(canvas.Y, size.Y))
	}
	return canvas
}

// Centre returns where something of that size lies in the middle of canvas.
func Centre(size, canvas image.Point) image.Rectangle {
	return image.Rectangle{Max: size}.Add(canvas.Sub(size).Div(2))
}
