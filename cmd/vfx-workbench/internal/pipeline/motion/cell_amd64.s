//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// In a Y register the low half is of frame A and the high half of frame B, with a channel in each lane.

DATA stepAcross<>+0(SB)/8, $0x000000003f800000
DATA stepAcross<>+8(SB)/8, $0x000000003f800000
GLOBL stepAcross<>(SB), RODATA|NOPTR, $16

DATA stepDown<>+0(SB)/8, $0x3f80000000000000
DATA stepDown<>+8(SB)/8, $0x3f80000000000000
GLOBL stepDown<>(SB), RODATA|NOPTR, $16

#define left 0(SP)
#define span 16(SP)
#define rowStart 32(SP)
#define place 48(SP)
#define moved 64(SP)
#define whole 80(SP)

// func linearizeVectors(out *[16]products, c *cell)
TEXT ·linearizeVectors(SB), NOSPLIT, $96-16
	MOVQ    out+0(FP), DI
	MOVQ    c+8(FP), SI
	MOVQ    cell_stride(SI), R8
	SHLQ    $4, R8                  // bytes in a row
	MOVQ    cell_first(SI), R9
	SHLQ    $4, R9                  // the pixel's offset in a plane
	VMOVUPS cell_origin(SI), X8
	VMOVUPS X8, rowStart
	XORL    R10, R10                // y

row:
	LEAQ         ·shares(SB), AX
	VBROADCASTSS (AX)(R10*4), X8
	VMOVUPS      cell_corners+0(SI), X9
	VMOVUPS      cell_corners+16(SI), X10
	VMOVUPS      cell_corners+32(SI), X11
	VMOVUPS      cell_corners+48(SI), X12
	VSUBPS       X9, X11, X11
	VSUBPS       X10, X12, X12
	VFMADD231PS  X8, X11, X9
	VFMADD231PS  X8, X12, X10
	VSUBPS       X9, X10, X10
	VMOVUPS      X9, left
	VMOVUPS      X10, span
	VMOVUPS      rowStart, X8
	VMOVUPS      X8, place
	VADDPS       stepDown<>(SB), X8, X8
	VMOVUPS      X8, rowStart
	XORL         R11, R11           // x

pixel:
	LEAQ         ·shares(SB), AX
	VBROADCASTSS (AX)(R11*4), X8
	VMOVUPS      left, X9
	VFMADD231PS  span, X8, X9
	VMOVUPS      X9, moved
	VXORPS       Y0, Y0, Y0
	VXORPS       Y1, Y1, Y1
	VXORPS       Y2, Y2, Y2
	VXORPS       Y3, Y3, Y3
	VXORPS       Y4, Y4, Y4
	VXORPS       Y5, Y5, Y5
	VXORPS       Y6, Y6, Y6
	VXORPS       Y7, Y7, Y7
	MOVQ         cell_terms(SI), R12
	MOVQ         cell_terms+8(SI), R13

term:
	// Where to read both frames. A NaN becomes 0, so no read leaves a plane.
	VMOVUPS     place, X8
	VMOVUPS     moved, X9
	VFMADD231PS term_shift(R12), X9, X8
	VXORPS      X9, X9, X9
	VMAXPS      X9, X8, X8
	VMINPS      cell_last(SI), X8, X8
	VCVTTPS2DQ  X8, X9
	VMOVDQU     X9, whole
	VCVTDQ2PS   X9, X9
	VSUBPS      X9, X8, X8
	VPERMPD     $0x50, Y8, Y8
	VMOVSHDUP   Y8, Y9              // the share down
	VMOVSLDUP   Y8, Y8              // the share across
	MOVL        80(SP), AX
	MOVL        84(SP), CX
	MOVL        88(SP), BX
	MOVL        92(SP), DX
	IMULQ       R8, CX
	IMULQ       R8, DX
	SHLQ        $4, AX
	SHLQ        $4, BX
	ADDQ        cell_a(SI), AX
	ADDQ        cell_b(SI), BX
	ADDQ        CX, AX
	ADDQ        DX, BX

	VMOVUPS     (AX), X10
	VINSERTF128 $1, (BX), Y10, Y10
	VMOVUPS     16(AX), X11
	VINSERTF128 $1, 16(BX), Y11, Y11
	VMOVUPS     (AX)(R8*1), X12
	VINSERTF128 $1, (BX)(R8*1), Y12, Y12
	VMOVUPS     16(AX)(R8*1), X13
	VINSERTF128 $1, 16(BX)(R8*1), Y13, Y13
	VSUBPS      Y10, Y11, Y11
	VSUBPS      Y12, Y13, Y13
	VFMADD231PS Y8, Y11, Y10
	VFMADD231PS Y8, Y13, Y12
	VSUBPS      Y10, Y12, Y12       // the slope down
	VFMADD231PS Y9, Y12, Y10        // the colour
	VSUBPS      Y11, Y13, Y13
	VFMADD231PS Y9, Y13, Y11        // the slope across

	MOVQ           term_target(R12), AX
	VBROADCASTF128 (AX)(R9*1), Y9
	VMULPS         term_weight(R12), Y10, Y10
	VPERM2F128     $1, Y10, Y10, Y8
	VADDPS         Y8, Y10, Y10
	VSUBPS         Y9, Y10, Y10          // r | r
	VMULPS         term_slope(R12), Y11, Y11 // p | s
	VMULPS         term_slope(R12), Y12, Y12 // q | t
	VINSERTF128    $1, X12, Y11, Y8      // p | q
	VPERM2F128     $0x31, Y12, Y11, Y9   // s | t
	VPERM2F128     $0x13, Y12, Y11, Y13  // t | s
	VFMADD231PS    Y8, Y8, Y0
	VFMADD231PS    Y9, Y9, Y1
	VFMADD231PS    Y8, Y9, Y2
	VFMADD231PS    Y8, Y13, Y3
	VFMADD231PS    Y11, Y12, Y4
	VFMADD231PS    Y8, Y10, Y5
	VFMADD231PS    Y9, Y10, Y6
	VFMADD231PS    Y10, Y10, Y7
	ADDQ           $term__size, R12
	DECQ           R13
	JNZ            term

	VHADDPS Y1, Y0, Y0
	VHADDPS Y3, Y2, Y2
	VHADDPS Y5, Y4, Y4
	VHADDPS Y7, Y6, Y6
	VHADDPS Y2, Y0, Y0
	VHADDPS Y6, Y4, Y4
	VMOVUPS Y0, (DI)
	VMOVUPS Y4, 32(DI)
	ADDQ    $64, DI
	VMOVUPS place, X8
	VADDPS  stepAcross<>(SB), X8, X8
	VMOVUPS X8, place
	ADDQ    $16, R9
	INCL    R11
	CMPL    R11, $4
	JNE     pixel

	LEAQ -64(R9)(R8*1), R9
	INCL R10
	CMPL R10, $4
	JNE  row
	VZEROUPPER
	RET

// SHARE adds Y6 and Y7, by one of the shares at CX, to two registers.
#define SHARE(pair, low, high) \
	VBROADCASTSS (4*pair)(CX), Y8; \
	VFMADD231PS  Y6, Y8, low;      \
	VFMADD231PS  Y7, Y8, high

// LINK adds a register, by the share in Y8, to half of a link in the row at R9.
#define LINK(half, sum) \
	VMOVUPS     (32*half)(R9), Y9; \
	VFMADD231PS sum, Y8, Y9;       \
	VMOVUPS     Y9, (32*half)(R9)

// func gatherVectors(links []products, stride int, pixels *[16]products, weights *[16]float32)
TEXT ·gatherVectors(SB), NOSPLIT, $0-48
	MOVQ links_base+0(FP), DI
	MOVQ stride+24(FP), R8
	SHLQ $6, R8
	MOVQ pixels+32(FP), SI
	MOVQ weights+40(FP), DX
	LEAQ ·pairShares(SB), BX // those of the row
	MOVL $4, R10

row:
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	VXORPS Y4, Y4, Y4
	VXORPS Y5, Y5, Y5
	LEAQ   ·pairShares(SB), CX
	MOVL   $4, R11

pixel:
	VBROADCASTSS (DX), Y8
	VMULPS       (SI), Y8, Y6
	VMULPS       32(SI), Y8, Y7
	SHARE(0, Y0, Y1)
	SHARE(1, Y2, Y3)
	SHARE(2, Y4, Y5)
	ADDQ         $12, CX
	ADDQ         $64, SI
	ADDQ         $4, DX
	DECL         R11
	JNZ          pixel

	MOVQ DI, R9
	MOVL $3, R11

links:
	VBROADCASTSS (BX), Y8
	LINK(0, Y0)
	LINK(1, Y1)
	LINK(2, Y2)
	LINK(3, Y3)
	LINK(4, Y4)
	LINK(5, Y5)
	ADDQ         R8, R9
	ADDQ         $4, BX
	DECL         R11
	JNZ          links

	DECL R10
	JNZ  row
	VZEROUPPER
	RET
