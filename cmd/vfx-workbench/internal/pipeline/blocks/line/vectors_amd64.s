//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A register holds one channel of all 16 texels, as words. kernels.go says what each function does.

#define NEED_AVX2(plain) \
	CMPB ·vectors(SB), $0; \
	JNE  2(PC);            \
	JMP  plain(SB)

// SUM4 adds up the doublewords within each half of a, b, c and d, into the four of that half of a.
#define SUM4(a, b, c, d) \
	VPHADDD b, a, a; \
	VPHADDD d, c, c; \
	VPHADDD c, a, a

// STORE_SUMS adds the halves of y, whose low half is x, and stores the four results.
#define STORE_SUMS(y, x, to) \
	VEXTRACTI128 $1, y, X14; \
	VPADDD       X14, x, x;  \
	VMOVDQU      x, to

// FOLD reduces the doublewords of y, whose low half is x, leaving the result in all of x.
#define FOLD(op, y, x) \
	VEXTRACTI128 $1, y, X14;    \
	op           X14, x, x;     \
	VPSHUFD      $0x4e, x, X14; \
	op           X14, x, x;     \
	VPSHUFD      $0xb1, x, X14; \
	op           X14, x, x

// PAIR interleaves two channels, for VPMADDWD. Packing low and high again restores the texels' order.
#define PAIR(first, second, low, high) \
	VMOVDQU    first, high;       \
	VPUNPCKLWD second, high, low; \
	VPUNPCKHWD second, high, high

// STORE_BYTES stores the words of Y0 as bytes.
#define STORE_BYTES(to) \
	VEXTRACTI128 $1, Y0, X14; \
	VPACKUSWB    X14, X0, X0; \
	VMOVDQU      X0, to

DATA  bitOfWord<>+0(SB)/8, $0x0008000400020001
DATA  bitOfWord<>+8(SB)/8, $0x0080004000200010
DATA  bitOfWord<>+16(SB)/8, $0x0800040002000100
DATA  bitOfWord<>+24(SB)/8, $0x8000400020001000
GLOBL bitOfWord<>(SB), RODATA|NOPTR, $32

// GATHER masks channel c by Y4 and by its bit in Y5, leaving its values in y.
#define GATHER(c, y) \
	VPSLLW  $(15-c), Y5, Y6;                  \
	VPSRAW  $15, Y6, Y6;                      \
	VPAND   Y4, Y6, Y6;                       \
	VPAND   (Block_values+32*c)(SI), Y6, y;   \
	VPAND   (Block_weights+32*c)(SI), Y6, Y6; \
	VMOVDQU y, (Target_values+32*c)(DI);      \
	VMOVDQU Y6, (Target_weights+32*c)(DI)

// PRODUCTS stores the sums of the products of Y0 to Y3 with a to d.
#define PRODUCTS(a, b, c, d, to) \
	VPMADDWD a, Y0, Y6;   \
	VPMADDWD b, Y1, Y7;   \
	VPMADDWD c, Y2, Y8;   \
	VPMADDWD d, Y3, Y9;   \
	SUM4(Y6, Y7, Y8, Y9); \
	STORE_SUMS(Y6, X6, to)

// func gather(t *Target, b *Block, texels Set, channels Channels)
TEXT ·gather(SB), NOSPLIT, $0-19
	NEED_AVX2(·gatherPlain)
	MOVQ         t+0(FP), DI
	MOVQ         b+8(FP), SI
	MOVWLZX      texels+16(FP), AX
	MOVBLZX      channels+18(FP), BX
	VMOVD        AX, X4
	VMOVD        BX, X5
	VPBROADCASTW X4, Y4
	VPBROADCASTW X5, Y5
	VPAND        bitOfWord<>(SB), Y4, Y4
	VPCMPEQW     bitOfWord<>(SB), Y4, Y4
	VMOVDQU      Y4, Target_inside(DI)
	GATHER(0, Y0)
	GATHER(1, Y1)
	GATHER(2, Y2)
	GATHER(3, Y3)
	VPSRLW       $15, Y4, Y4
	VPXOR        Y5, Y5, Y5
	PRODUCTS(Y4, Y4, Y4, Y4, Target_moments(DI))
	PRODUCTS(Y0, Y1, Y2, Y3, (Target_moments+16)(DI))
	PRODUCTS(Y1, Y2, Y3, Y0, (Target_moments+32)(DI))
	PRODUCTS(Y2, Y3, Y5, Y5, (Target_moments+48)(DI))
	VZEROUPPER
	RET

// func project(t *Target, axis *Axis)
TEXT ·project(SB), NOSPLIT, $0-16
	NEED_AVX2(·projectPlain)
	MOVQ         t+0(FP), DI
	MOVQ         axis+8(FP), SI
	PAIR(Target_values(DI), (Target_values+32)(DI), Y0, Y1)
	PAIR((Target_values+64)(DI), (Target_values+96)(DI), Y2, Y3)
	VPBROADCASTD (SI), Y4
	VPBROADCASTD 4(SI), Y5
	VPMADDWD     Y4, Y0, Y0
	VPMADDWD     Y4, Y1, Y1
	VPMADDWD     Y5, Y2, Y2
	VPMADDWD     Y5, Y3, Y3
	VPADDD       Y2, Y0, Y0
	VPADDD       Y3, Y1, Y1

	// Texels outside the target have a product of 0, and are moved far out of the way.
	VPCMPEQW Y4, Y4, Y4
	VPXOR    Target_inside(DI), Y4, Y4
	PAIR(Y4, Y4, Y2, Y3)
	VPSRLD   $2, Y2, Y2
	VPSRLD   $2, Y3, Y3
	VPADDD   Y2, Y0, Y4
	VPADDD   Y3, Y1, Y5
	VPMINSD  Y5, Y4, Y4
	VPSUBD   Y2, Y0, Y5
	VPSUBD   Y3, Y1, Y6
	VPMAXSD  Y6, Y5, Y5
	FOLD(VPMINSD, Y4, X4)
	FOLD(VPMAXSD, Y5, X5)

	VPSUBD       X4, X5, X5
	VMOVD        X5, CX
	INCL         CX
	MOVL         $(const_One<<16), AX
	XORL         DX, DX
	DIVL         CX
	VMOVD        AX, X5
	VPBROADCASTD X4, Y4
	VPBROADCASTD X5, Y5
	VPSUBD       Y4, Y0, Y0
	VPSUBD       Y4, Y1, Y1
	VPMULLD      Y5, Y0, Y0
	VPMULLD      Y5, Y1, Y1
	VPSRLD       $16, Y0, Y0
	VPSRLD       $16, Y1, Y1
	VPACKUSDW    Y1, Y0, Y0
	VPAND        Target_inside(DI), Y0, Y0
	VMOVDQU      Y0, Target_along(DI)
	VZEROUPPER
	RET

// VPMULHRSW of twice a difference and a position is the rounded product in Between.

// func spread(t *Target, span, first int16, index *[16]uint8)
TEXT ·spread(SB), NOSPLIT, $0-24
	NEED_AVX2(·spreadPlain)
	MOVQ         t+0(FP), DI
	MOVQ         index+16(FP), SI
	MOVWLZX      span+8(FP), AX
	MOVWLZX      first+10(FP), BX
	VMOVD        AX, X0
	VMOVD        BX, X1
	VPBROADCASTW X0, Y0
	VPBROADCASTW X1, Y1
	VPADDW       Y0, Y0, Y0
	VPMULHRSW    Target_along(DI), Y0, Y0
	VPADDW       Y1, Y0, Y0
	STORE_BYTES((SI))
	VZEROUPPER
	RET

// func regress(t *Target, ramp *ramp, index *[16]uint8, r *regression)
TEXT ·regress(SB), NOSPLIT, $0-32
	NEED_AVX2(·regressPlain)
	MOVQ        t+0(FP), DI
	MOVQ        ramp+8(FP), SI
	MOVQ        index+16(FP), AX
	MOVQ        r+24(FP), BX
	VMOVDQU     ramp_lowBytes(SI), X0
	VMOVDQU     ramp_highBytes(SI), X1
	VPSHUFB     (AX), X0, X0
	VPSHUFB     (AX), X1, X1
	VPUNPCKLBW  X1, X0, X4
	VPUNPCKHBW  X1, X0, X5
	VINSERTI128 $1, X5, Y4, Y4
	VMOVDQU     Target_inside(DI), Y5
	VPAND       Y5, Y4, Y4
	VMOVDQU     Y4, regression_positions(BX)
	VPSRLW      $6, Y4, Y4
	VPMADDWD    Target_values(DI), Y4, Y0
	VPMADDWD    (Target_values+32)(DI), Y4, Y1
	VPMADDWD    (Target_values+64)(DI), Y4, Y2
	VPMADDWD    (Target_values+96)(DI), Y4, Y3
	SUM4(Y0, Y1, Y2, Y3)
	STORE_SUMS(Y0, X0, regression_sums(BX))
	VPSRLW      $15, Y5, Y5
	VPMADDWD    Y5, Y4, Y0
	VPMADDWD    Y4, Y4, Y1
	VPXOR       Y2, Y2, Y2
	VPHADDD     Y1, Y0, Y0
	VPHADDD     Y2, Y0, Y0
	STORE_SUMS(Y0, X0, (regression_sums+16)(BX))
	VZEROUPPER
	RET

// In settle a doubleword is one pair of endpoints, and its words are two texels.
// These shuffles put lows[0] and lows[1] in a half each, and all highs in both.
DATA  lowOfPair<>+0(SB)/8, $0x0100010001000100
DATA  lowOfPair<>+8(SB)/8, $0x0100010001000100
DATA  lowOfPair<>+16(SB)/8, $0x0302030203020302
DATA  lowOfPair<>+24(SB)/8, $0x0302030203020302
GLOBL lowOfPair<>(SB), RODATA|NOPTR, $32

DATA  pairTags<>+0(SB)/8, $0x0706050403020100
DATA  pairTags<>+8(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL pairTags<>(SB), RODATA|NOPTR, $16

#define SETTLE_PAIRS(lows, spans, sums) \
	VPMULHRSW Y6, spans, Y9; \
	VPSUBW    Y7, lows, Y10; \
	VPADDW    Y10, Y9, Y9;   \
	VPMULLW   Y8, Y9, Y10;   \
	VPMADDWD  Y10, Y9, Y9;   \
	VPADDD    Y9, sums, sums

#define SETTLE_TEXELS(offset) \
	VPBROADCASTD (regression_positions+offset)(SI), Y6; \
	VPBROADCASTD (Target_values+offset)(DI), Y7;        \
	VPBROADCASTD (Target_weights+offset)(DI), Y8;       \
	SETTLE_PAIRS(Y0, Y2, Y4);                           \
	SETTLE_PAIRS(Y1, Y3, Y5)

// func settle(t *Target, channel int, r *regression, lows, highs *[4]int16, best *[4]int32)
TEXT ·settle(SB), NOSPLIT, $0-48
	NEED_AVX2(·settlePlain)
	MOVQ         channel+8(FP), DI
	SHLQ         $5, DI
	ADDQ         t+0(FP), DI
	MOVQ         r+16(FP), SI
	MOVQ         lows+24(FP), AX
	MOVQ         highs+32(FP), BX
	MOVQ         best+40(FP), CX
	VPBROADCASTD (AX), Y0
	VPBROADCASTD 4(AX), Y1
	VPSHUFB      lowOfPair<>(SB), Y0, Y0
	VPSHUFB      lowOfPair<>(SB), Y1, Y1
	VPBROADCASTQ (BX), Y3
	VPUNPCKLWD   Y3, Y3, Y3
	VPSUBW       Y0, Y3, Y2
	VPSUBW       Y1, Y3, Y3
	VPADDW       Y2, Y2, Y2
	VPADDW       Y3, Y3, Y3
	VPMOVZXBD    pairTags<>(SB), Y4
	VPMOVZXBD    pairTags<>+8(SB), Y5
	SETTLE_TEXELS(0)
	SETTLE_TEXELS(4)
	SETTLE_TEXELS(8)
	SETTLE_TEXELS(12)
	SETTLE_TEXELS(16)
	SETTLE_TEXELS(20)
	SETTLE_TEXELS(24)
	SETTLE_TEXELS(28)
	VPMINSD      Y5, Y4, Y4
	VEXTRACTI128 $1, Y4, X5
	VPUNPCKLQDQ  X5, X4, X0
	VPUNPCKHQDQ  X5, X4, X1
	VPMINSD      X1, X0, X0
	VMOVDQU      X0, (CX)
	VZEROUPPER
	RET

// DISTANCE leaves in out the weighted squares of two channels' differences from color.
#define DISTANCE(color, values, weights, out) \
	VPSUBW   color, values, out; \
	VPMULLW  weights, out, Y14;  \
	VPMADDWD Y14, out, out

// NEARER lowers least to the tagged distance of eight texels from the step at SI, whose tag is Y10.
#define NEARER(rg, rgWeights, ba, baWeights, least) \
	VPBROADCASTD (SI), Y12;            \
	VPBROADCASTD 4(SI), Y13;           \
	DISTANCE(Y12, rg, rgWeights, Y12); \
	DISTANCE(Y13, ba, baWeights, Y13); \
	VPADDD       Y10, Y12, Y12;        \
	VPADDD       Y13, Y12, Y12;        \
	VPMINUD      Y12, least, least

// PALETTE stores the colours of four steps.
#define PALETTE(offset) \
	VPMULHRSW (ramp_positions+offset)(BX), Y1, Y2; \
	VPADDW    Y0, Y2, Y2;                          \
	VMOVDQU   Y2, offset(SI)

// func assign(t *Target, ramp *ramp, ends *[2][4]int16, index *[16]uint8) int32
TEXT ·assign(SB), NOSPLIT, $0-36
	NEED_AVX2(·assignPlain)
	MOVQ         t+0(FP), DI
	MOVQ         ramp+8(FP), BX
	MOVQ         ends+16(FP), AX
	MOVQ         ramp_count(BX), CX
	LEAQ         Target_palette(DI), SI
	VPBROADCASTQ (AX), Y0
	VPBROADCASTQ 8(AX), Y1
	VPSUBW       Y0, Y1, Y1
	VPADDW       Y1, Y1, Y1
	PALETTE(0)
	PALETTE(32)
	PALETTE(64)
	PALETTE(96)
	PAIR(Target_values(DI), (Target_values+32)(DI), Y0, Y1)
	PAIR((Target_values+64)(DI), (Target_values+96)(DI), Y2, Y3)
	PAIR(Target_weights(DI), (Target_weights+32)(DI), Y4, Y5)
	PAIR((Target_weights+64)(DI), (Target_weights+96)(DI), Y6, Y7)
	VPCMPEQD     Y11, Y11, Y11
	VMOVDQA      Y11, Y8
	VMOVDQA      Y11, Y9
	VPXOR        Y10, Y10, Y10

step:
	NEARER(Y0, Y4, Y2, Y6, Y8)
	NEARER(Y1, Y5, Y3, Y7, Y9)
	VPSUBD Y11, Y10, Y10
	ADDQ   $8, SI
	DECQ   CX
	JNZ    step

	VPSRLD    $(32-const_tagBits), Y11, Y11
	VPAND     Y11, Y8, Y0
	VPAND     Y11, Y9, Y1
	VPACKUSDW Y1, Y0, Y0
	MOVQ      index+24(FP), AX
	STORE_BYTES((AX))
	VPSRLD    $const_tagBits, Y8, Y8
	VPSRLD    $const_tagBits, Y9, Y9
	VPADDD    Y9, Y8, Y8
	FOLD(VPADDD, Y8, X8)
	VMOVD     X8, AX
	MOVL      AX, ret+32(FP)
	VZEROUPPER
	RET
