// Package egl makes an OpenGL core context with no display, on Linux. It loads
// libEGL when asked, so a program that never asks does not need it.
package egl
