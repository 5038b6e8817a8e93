package glapi

// GL's own values, which WebGL shares.
const (
	OutOfMemory = 0x0505

	UnsignedInt = 0x1405
	Float       = 0x1406

	MaxTextureSize           = 0x0D33
	MaxArrayTextureLayers    = 0x88FF
	MaxUniformBufferBindings = 0x8A2F
	ViewportBox              = 0x0BA2
	ScissorTest              = 0x0C11

	RGBA8               = 0x8058
	SRGB8Alpha8         = 0x8C43
	TextureMagFilter    = 0x2800
	TextureMinFilter    = 0x2801
	TextureWrapS        = 0x2802
	TextureWrapT        = 0x2803
	TextureMaxLevel     = 0x813D
	Nearest             = 0x2600
	Linear              = 0x2601
	LinearMipmapNearest = 0x2701
	ClampToEdge         = 0x812F
	MirroredRepeat      = 0x8370

	ArrayBuffer = 0x8892

	FramebufferSRGB = 0x8DB9 // desktop only; WebGL always converts
)

// The state that is saved and put back.
const (
	activeTexture        = 0x84E0
	texture0             = 0x84C0
	samplerBinding       = 0x8919
	currentProgram       = 0x8B8D
	vertexArrayBinding   = 0x85B5
	arrayBufferBinding   = 0x8894
	uniformBufferBinding = 0x8A28

	pixelUnpackBuffer        = 0x88EC
	pixelUnpackBufferBinding = 0x88EF
	unpackSwapBytes          = 0x0CF0
	unpackRowLength          = 0x0CF2
	unpackSkipRows           = 0x0CF3
	unpackSkipPixels         = 0x0CF4
	unpackAlignment          = 0x0CF5
	unpackSkipImages         = 0x806D
	unpackImageHeight        = 0x806E
	unpackFlipY              = 0x9240
	unpackPremultiplyAlpha   = 0x9241

	blend                 = 0x0BE2
	depthTest             = 0x0B71
	cullFace              = 0x0B44
	rasterizerDiscard     = 0x8C89
	sampleAlphaToCoverage = 0x809E
	sampleAlphaToOne      = 0x809F
	colorLogicOp          = 0x0BF2
	polygonSmooth         = 0x0B41
	clipDistance0         = 0x3000

	blendEquationRGB   = 0x8009
	blendEquationAlpha = 0x883D
	blendDstRGB        = 0x80C8
	blendSrcRGB        = 0x80C9
	blendDstAlpha      = 0x80CA
	blendSrcAlpha      = 0x80CB
	funcAdd            = 0x8006
	one                = 1
	oneMinusSrcAlpha   = 0x0303
	colorWritemask     = 0x0C23
	depthWritemask     = 0x0B72
	polygonMode        = 0x0B40
	fill               = 0x1B02
	firstVertex        = 0x8E4D
)

// completionStatus is that of the extension for compiling in parallel.
const completionStatus = 0x91B1
