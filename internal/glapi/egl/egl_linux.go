//go:build cgo

package egl

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>

enum {
	NONE = 0x3038, OPENGL_API = 0x30A2, PLATFORM_DEVICE = 0x313F, PLATFORM_SURFACELESS = 0x31DD,
	MAJOR_VERSION = 0x3098, MINOR_VERSION = 0x30FB, PROFILE_MASK = 0x30FD, CORE_PROFILE = 1,
};

static void *(*getProcAddress)(const char *);
#define CALL(result, name, ...) ((result (*)(__VA_ARGS__))getProcAddress(#name))

typedef struct { void *display, *context; } headless;

static int load(void) {
	void *library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_GLOBAL);
	getProcAddress = library ? dlsym(library, "eglGetProcAddress") : NULL;
	return getProcAddress && getProcAddress("eglGetPlatformDisplayEXT");
}

static void destroy(headless h) {
	CALL(unsigned, eglMakeCurrent, void *, void *, void *, void *)(h.display, NULL, NULL, NULL);
	CALL(unsigned, eglDestroyContext, void *, void *)(h.display, h.context);
}

static void *createContext(void *display, int32_t major, int32_t minor) {
	const int32_t attributes[] = {MAJOR_VERSION, major, MINOR_VERSION, minor, PROFILE_MASK, CORE_PROFILE, NONE};
	return CALL(void *, eglCreateContext, void *, void *, void *, const int32_t *)(display, NULL, NULL, attributes);
}

static headless createOn(unsigned platform, void *device) {
	headless h = {CALL(void *, eglGetPlatformDisplayEXT, unsigned, void *, const int32_t *)(platform, device, NULL), NULL};
	if (!h.display || !CALL(unsigned, eglInitialize, void *, int32_t *, int32_t *)(h.display, NULL, NULL) ||
		!CALL(unsigned, eglBindAPI, unsigned)(OPENGL_API))
		return h;
	h.context = createContext(h.display, 4, 1);
	if (!h.context)
		h.context = createContext(h.display, 3, 3);
	if (h.context && !CALL(unsigned, eglMakeCurrent, void *, void *, void *, void *)(h.display, NULL, NULL, h.context)) {
		destroy(h);
		h.context = NULL;
	}
	return h;
}

// Devices come first: NVIDIA's driver is reached only so, and Mesa lists its
// software renderer as the last of them.
static headless create(void) {
	void *devices[16];
	int32_t count = 0;
	if (getProcAddress("eglQueryDevicesEXT"))
		CALL(unsigned, eglQueryDevicesEXT, int32_t, void **, int32_t *)(16, devices, &count);
	for (int i = 0; i < count; i++) {
		headless h = createOn(PLATFORM_DEVICE, devices[i]);
		if (h.context)
			return h;
	}
	return createOn(PLATFORM_SURFACELESS, NULL);
}
*/
import "C"

import (
	"errors"
	"runtime"
	"sync"
)

var load = sync.OnceValue(func() bool { return C.load() != 0 })

// Open makes a new context current, and holds the goroutine to its thread until
// release is called.
func Open() (release func(), err error) {
	const remedy = "install libegl1 and libgl1-mesa-dri (Debian, Ubuntu), or your system's EGL and Mesa"
	if !load() {
		return nil, errors.New("libEGL.so.1 cannot be loaded; " + remedy)
	}
	runtime.LockOSThread()
	h := C.create()
	if h.context == nil {
		runtime.UnlockOSThread()
		return nil, errors.New("EGL has no device with OpenGL 3.3; " + remedy)
	}
	return func() {
		C.destroy(h)
		runtime.UnlockOSThread()
	}, nil
}
