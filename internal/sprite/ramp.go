package sprite

// RampWidth is how many texels a ramp has, and the most colours that it is made from.
const RampWidth = 256

// PaintRamp returns the texels of a gradient through evenly spaced colours. Their values are from 0 to 1, and not premultiplied.
func PaintRamp(colors [][4]float32) []byte {
	texels := make([]byte, 0, 4*RampWidth)
	for x := range RampWidth {
		at := float32(x*(len(colors)-1)) / (RampWidth - 1)
		i := min(int(at), len(colors)-2)
		for channel, from := range colors[i] {
			texels = append(texels, byte((from+(colors[i+1][channel]-from)*(at-float32(i)))*255+0.5))
		}
	}
	return texels
}
