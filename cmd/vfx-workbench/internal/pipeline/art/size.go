package art

import "image"

// SizeOf returns the size of the image that [Decode] would give, from its header.
func SizeOf(name string, data []byte) (image.Point, error) {
	_, size, err := inspect(name, data)
	return size, err
}
