package panel

// Color is 0xRRGGBBAA, not premultiplied.
type Color uint32

// Faded returns c at a share of its opacity.
func (c Color) Faded(share float32) Color { return c&^0xff | Color(float32(c&0xff)*share) }

func (c Color) premultiplied() [4]float32 {
	a := float32(c&0xff) / 255
	return [4]float32{float32(c>>24) / 255 * a, float32(c>>16&0xff) / 255 * a, float32(c>>8&0xff) / 255 * a, a}
}

// The theme's colours.
const (
	Sunken   Color = 0x0f1115ff
	Surface  Color = 0x191c22ff
	Raised   Color = 0x272b34ff
	Hovered  Color = 0x343a46ff
	Chosen   Color = 0x424958ff
	Border   Color = 0x2b303aff
	Ink      Color = 0xe6e9efff
	Muted    Color = 0x99a1b1ff
	Disabled Color = 0x596070ff
	Accent   Color = 0xffa24aff
	Cool     Color = 0x5cc8ffff
	Good     Color = 0x6fdc8cff
	Caution  Color = 0xf2cc5aff
	Danger   Color = 0xff7373ff
	Shade    Color = 0x000000a0
)

// The theme's measures, in layout pixels.
const (
	Gap        float32 = 6  // between controls
	Margin     float32 = 12 // around a group of them
	RowHeight  float32 = 28
	LineHeight float32 = 18
	Radius     float32 = 5
	Knob       float32 = 14 // of a slider, whose track ends at its middle
)

// Font is a size and weight of text.
type Font uint8

// The fonts.
const (
	Body Font = iota
	Small
	Strong
	Title
)

// Align places text across its rectangle.
type Align float32

// The alignments.
const (
	Start  Align = 0
	Middle Align = 0.5
	End    Align = 1
)
