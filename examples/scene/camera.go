//go:build cgo

package main

import (
	"math"
	"time"

	"github.com/vfxatlas/vfxatlas/gpu"
)

const width, height = 960, 480

type camera struct {
	eye            gpu.Vec3
	viewProjection [16]float32
}

// orbit returns a camera that sways before the scene, looking a little down.
func orbit(age time.Duration) camera {
	const distance, pitch, zoom, near, far = 11, 0.25, 2.8, 0.5, 100
	yaw := 0.5 * math.Sin(age.Seconds()/4)
	right := [3]float64{math.Cos(yaw), 0, -math.Sin(yaw)}
	back := [3]float64{math.Sin(yaw) * math.Cos(pitch), math.Sin(pitch), math.Cos(yaw) * math.Cos(pitch)}
	up := [3]float64{-math.Sin(yaw) * math.Sin(pitch), math.Cos(pitch), -math.Cos(yaw) * math.Sin(pitch)}
	eye := [3]float64{distance * back[0], distance*back[1] + 1.5, distance * back[2]}

	c := camera{eye: gpu.Vec3{X: float32(eye[0]), Y: float32(eye[1]), Z: float32(eye[2])}}
	for row, r := range []struct {
		axis  [3]float64
		scale float64
	}{{right, zoom * height / width}, {up, zoom}, {back, -(far + near) / (far - near)}, {back, -1}} {
		for i, v := range r.axis {
			c.viewProjection[4*i+row] = float32(r.scale * v)
			c.viewProjection[12+row] -= float32(r.scale * v * eye[i])
		}
	}
	c.viewProjection[14] -= 2 * far * near / (far - near)
	return c
}
