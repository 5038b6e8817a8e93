package imagefile

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
)

func isGIF(data []byte) bool { return bytes.HasPrefix(data, []byte("GIF8")) }

func gifSize(data []byte) (image.Point, error) {
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	if _, whole := gifDurations(data); err == nil && !whole {
		return image.Point{}, errors.New("the GIF is malformed: it lacks the mark that ends one; open it in an image editor and save it again")
	}
	return image.Pt(config.Width, config.Height), damaged("GIF", err)
}

// gifDurations walks a GIF's blocks without decoding them. It returns each frame's
// milliseconds, and whether the blocks lead to the trailer.
func gifDurations(data []byte) (durations []float64, whole bool) {
	const (
		header, descriptor          = 13, 10
		graphicControl, application = 0xf9, 0xff
	)
	if !isGIF(data) || len(data) < header {
		return nil, false
	}
	palette := func(flags byte) int { return int(flags>>7) * (6 << (flags & 7)) }
	delay := 0
	for at := header + palette(data[10]); at < len(data); at++ {
		switch block := data[at:]; {
		case block[0] == '!' && len(block) > 5 && block[1] == graphicControl:
			at, delay = at+2, int(block[4])|int(block[5])<<8
		case block[0] == '!' && len(block) > 2 && block[1] == application:
			at += 3 + int(block[2])
		case block[0] == '!':
			at += 2
		case block[0] == ',' && len(block) > descriptor:
			if delay <= 1 {
				delay = 10 // what browsers make of it, and so what the artist saw
			}
			durations, delay = append(durations, float64(10*delay)), 0
			at += descriptor + palette(block[descriptor-1]) + 1
		default:
			return durations, block[0] == ';'
		}
		for at < len(data) && data[at] != 0 {
			at += int(data[at]) + 1
		}
	}
	return durations, false
}

// CountGIFFrames is 0 for any other kind of file.
func CountGIFFrames(data []byte) int {
	durations, _ := gifDurations(data)
	return len(durations)
}
