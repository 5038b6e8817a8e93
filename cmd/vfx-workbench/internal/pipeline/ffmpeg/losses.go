package ffmpeg

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
)

// This file refuses the videos of which ffmpeg would give only a part, and say nothing.

// checkLength compares the frames that a file has with the length that its container states.
func checkLength(s stream, packets []packet) error {
	first, last := slices.MinFunc(packets, byTime).PTS, slices.MaxFunc(packets, byTime)
	tick, has := float64(s.Tick), last.PTS+last.Duration-first
	stated := float64(s.Length) * tick
	var hours, minutes, seconds float64
	if n, _ := fmt.Sscanf(s.Tags.Duration, "%f:%f:%f", &hours, &minutes, &seconds); n == 3 {
		stated = 3600*hours + 60*minutes + seconds - float64(first)*tick
	}
	// A container may round, or leave the last frame's length out.
	const slack = 0.002
	frame := float64(last.Duration) * tick / 2
	if last.Duration == 0 {
		frame = 2 * float64(has) * tick / float64(len(packets))
	}
	if stated > float64(has)*tick+frame+slack && has > 0 {
		return fmt.Errorf("the video is cut short: it states %.3g s, and ends after %.3g s; export or copy it again", stated, float64(has)*tick)
	}
	return nil
}

// alphaDecoders are those that keep the alpha which ffmpeg's own drop.
var alphaDecoders = map[string]string{"vp8": "libvpx", "vp9": "libvpx-vp9"}

func (v *Video) checkAlpha(ctx context.Context, s stream) error {
	if strings.HasPrefix(s.PixelFormat, "yuva") || strings.Contains(s.PixelFormat, "rgba") || strings.Contains(s.PixelFormat, "gbrap") {
		return nil
	}
	dropped := s.Tags.AlphaMode == "1" && alphaDecoders[s.Codec] == "" && strings.HasPrefix(s.PixelFormat, "yuv")
	if s.Codec == "hevc" {
		report, err := v.probe(ctx, "-show_entries", "stream=extradata:packet=data", "-show_data", "-read_intervals", "%+#1")
		if err != nil {
			return err
		}
		dropped = len(report.Packets) > 0 && statesAlpha(undump(report.stream().Extra), undump(report.Packets[0].Data))
	}
	if dropped {
		return fmt.Errorf("the video is %s with alpha, which this ffmpeg would drop; export it as ProRes 4444, or as PNG frames", strings.ToUpper(s.Codec))
	}
	return nil
}

// undump reads ffprobe's rows of an offset, 16 bytes in hexadecimal, and their letters.
func undump(dump string) (data []byte) {
	const from, to = 10, 50
	for line := range strings.Lines(dump) {
		row, _ := hex.DecodeString(strings.ReplaceAll(line[min(from, len(line)):min(to, len(line))], " ", ""))
		data = append(data, row...)
	}
	return data
}

// statesAlpha looks for HEVC's message of alpha channel information, in the stream's setup and in its first frame.
func statesAlpha(setup, frame []byte) bool {
	const prefixSEI, alphaInformation = 39, 165
	hasIt := func(unit []byte) bool {
		if len(unit) < 2 || unit[0]>>1&63 != prefixSEI {
			return false
		}
		for rest := unit[2:]; len(rest) > 2; rest = rest[min(2+int(rest[1]), len(rest)):] {
			if rest[0] == alphaInformation {
				return true
			}
		}
		return false
	}
	// units walks those that each follow their length, and returns what is left.
	found := false
	units := func(data []byte, lengthBytes, count int) []byte {
		for ; count > 0 && len(data) > lengthBytes; count-- {
			length := 0
			for _, b := range data[:lengthBytes] {
				length = min(length<<8|int(b), len(data)-lengthBytes)
			}
			found, data = found || hasIt(data[lengthBytes:][:length]), data[lengthBytes+length:]
		}
		return data
	}
	const lengthSize, arrays = 21, 23 // where the setup has them
	if len(setup) < arrays {
		return false
	}
	units(frame, int(setup[lengthSize]&3)+1, len(frame))
	for rest := setup[arrays:]; len(rest) > 3; {
		rest = units(rest[3:], 2, int(binary.BigEndian.Uint16(rest[1:])))
	}
	return found
}
