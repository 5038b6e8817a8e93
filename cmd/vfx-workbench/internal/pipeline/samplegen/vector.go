package main

import "math"

const turn = 2 * math.Pi

type vec2 struct{ x, y float64 }

func polar(angle, radius float64) vec2 {
	sin, cos := math.Sincos(angle)
	return vec2{cos * radius, sin * radius}
}

func (a vec2) add(b vec2) vec2      { return vec2{a.x + b.x, a.y + b.y} }
func (a vec2) sub(b vec2) vec2      { return vec2{a.x - b.x, a.y - b.y} }
func (a vec2) scale(k float64) vec2 { return vec2{a.x * k, a.y * k} }
func (a vec2) dot(b vec2) float64   { return a.x*b.x + a.y*b.y }
func (a vec2) length() float64      { return math.Sqrt(a.dot(a)) }
func (a vec2) angle() float64       { return math.Atan2(a.y, a.x) }

func (a vec2) rotate(angle float64) vec2 {
	sin, cos := math.Sincos(angle)
	return vec2{a.x*cos - a.y*sin, a.x*sin + a.y*cos}
}

type vec3 struct{ x, y, z float64 }

func (a vec3) add(b vec3) vec3      { return vec3{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec3) sub(b vec3) vec3      { return vec3{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec3) scale(k float64) vec3 { return vec3{a.x * k, a.y * k, a.z * k} }
func (a vec3) length() float64      { return math.Sqrt(a.x*a.x + a.y*a.y + a.z*a.z) }
