//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// These go over the births, the particles and the notes together. Two short loops are faster than one
// long one, since the processor can then work on more particles at a time.
#define FIRST MOVQ run_births(AX), SI; MOVQ run_births+8(AX), CX; MOVQ run_out(AX), DI; LEAQ run_notes(AX), R8
#define NEXT(loop) ADDQ $birth__size, SI; ADDQ $Particle__size, DI; ADDQ $note__size, R8; DECQ CX; JNE loop

// A Vec3 is read and written as four floats. The writes go in the order of Particle's fields,
// so each spare float is written over, or falls into padding.
TEXT ·evaluateAVX2(SB), NOSPLIT, $0-8
	MOVQ    r+0(FP), AX
	MOVQ    run_drags(AX), R9
	MOVQ    run_now(AX), R10
	MOVQ    run_e(AX), R11
	MOVQ    emitter_curves(R11), R12
	VMOVUPS run_gravity(AX), X13
	VMOVUPS run_right(AX), X12
	VMOVUPS run_down(AX), X11
	VMOVSS  run_drag(AX), X10
	MOVSS   $64.0, X9
	VMULSS  X10, X9, X9           // steps of the table in a second
	MOVSS   $1e-9, X8
	MOVSS   $1024.0, X7
	MOVSS   $255.999, X6
	MOVSS   $1.0, X14
	VSHUFPS $0, X14, X14, X14
	FIRST
	TESTQ   CX, CX
	JEQ     done

particle:
	MOVQ       R10, BX
	SUBQ       birth_born(SI), BX
	MOVQ       BX, Particle_Age(DI)
	VCVTSI2SSQ BX, X8, X0
	VMULSS     X8, X0, X0           // t
	VMULSS     birth_perSecond(SI), X0, X5
	VMOVSS     X5, note_share(R8)
	VMULSS     X6, X5, X5
	VCVTTPS2DQ X5, X5
	VMOVD      X5, note_cell(R8)

	// X1 becomes glide and fall; see dragTable.at.
	VMULSS      X9, X0, X2
	VUCOMISS    X7, X2
	JCC         settled
	VCVTTSS2SI  X2, BX
	VROUNDSS    $11, X2, X2, X1
	VSUBSS      X1, X2, X2
	SHLL        $4, BX
	VMOVSLDUP   X2, X2
	VMOVSD      (R9)(BX*1), X1
	VMOVSD      8(R9)(BX*1), X3
	VFMADD231PS X3, X2, X1
	VMULSS      X0, X0, X2
	VUNPCKLPS   X2, X0, X2
	VMULPS      X2, X1, X1

move:
	VMOVSS       X1, note_glide(R8)
	VMOVSHDUP    X1, X2
	VMULSS       birth_scale(SI), X2, X2
	VBROADCASTSS X1, X1
	VBROADCASTSS X2, X2
	VMOVUPS      birth_origin(SI), X4
	VFMADD231PS  birth_velocity(SI), X1, X4
	VFMADD231PS  X13, X2, X4
	VMOVUPS      X4, Particle_Position(DI)

	NEXT(particle)

	FIRST
	MOVQ run_coming(AX), R10

curves:
	// This loop waits for no memory, so it fetches the next run's births. An address that is past them does no harm.
	PREFETCHT0 (R10)
	PREFETCHT0 64(R10)
	ADDQ       $birth__size, R10

	// BX becomes the segment; see emitter.segmentAt.
	VMOVSS  note_share(R8), X0
	MOVL    note_cell(R8), BX
	ANDL    $(const_curveCells-1), BX
	MOVWLZX emitter_cells(R11)(BX*2), BX
	IMULQ   $segment__size, BX
	ADDQ    R12, BX

search:
	VUCOMISS segment_end(BX), X0
	JCC      later

	VSUBSS       segment_start(BX), X0, X0
	VBROADCASTSS X0, X0
	VMOVUPS      segment_base(BX), X1
	VFMADD231PS  segment_slope(BX), X0, X1    // r, g, b, a
	VMOVUPS      segment_base+16(BX), X2
	VFMADD231PS  segment_slope+16(BX), X0, X2 // glow, erode, size, fade
	VBLENDPS     $7, X14, X2, X3
	VMULPS       X3, X1, X1
	VMOVUPS      X1, Particle_Color(DI)
	VMOVSD       X2, Particle_Glow(DI)

	VPERMILPS    $0xaa, X2, X2
	VMULPS       birth_size(SI), X2, X2 // the first is the size
	VMOVSS       X2, note_size(R8)
	VBROADCASTSS X2, X2
	VBROADCASTSS birth_cos(SI), X0
	VBROADCASTSS birth_sin(SI), X1
	VBROADCASTSS birth_mirror(SI), X3
	VMULPS       X2, X0, X0
	VMULPS       X2, X1, X1
	VMULPS       X12, X0, X4
	VFMADD231PS  X11, X1, X4
	VMULPS       X3, X4, X4
	VMOVUPS      X4, Particle_Across(DI)
	VMULPS       X11, X0, X4
	VFNMADD231PS X12, X1, X4
	VMOVUPS      X4, Particle_Down(DI)

	NEXT(curves)

done:
	RET

later:
	ADDQ $segment__size, BX
	JMP  search

settled:
	VDIVSS    X10, X14, X1
	VSUBSS    X1, X0, X2
	VDIVSS    X10, X2, X2
	VUNPCKLPS X2, X1, X1
	JMP       move

TEXT ·prefetchBytes(SB), NOSPLIT, $0-16
	MOVQ  start+0(FP), SI
	MOVQ  size+8(FP), CX
	ADDQ  SI, CX

line:
	PREFETCHT0 (SI)
	ADDQ       $64, SI
	CMPQ       SI, CX
	JCS        line
	RET
