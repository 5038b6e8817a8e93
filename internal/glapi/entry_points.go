//go:build cgo

package glapi

/*
#cgo linux LDFLAGS: -ldl
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>

// Where go-gl itself looks, which it does not export.
#ifdef _WIN32
#include <windows.h>
static void *lookUp(const char *name) {
	HMODULE library = LoadLibraryA("opengl32.dll");
	PROC (WINAPI *ask)(LPCSTR) = (void *)GetProcAddress(library, "wglGetProcAddress");
	void *found = ask ? (void *)ask(name) : NULL;
	return found ? found : (void *)GetProcAddress(library, name);
}
static int lacksCGLContext(void) { return 0; }
#else
#include <dlfcn.h>
static void *lookUp(const char *name) {
	void *(*ask)(const char *) = NULL;
#ifndef __APPLE__
	ask = dlsym(RTLD_DEFAULT, "glXGetProcAddress");
	if (!ask)
		ask = dlsym(RTLD_DEFAULT, "eglGetProcAddress");
#endif
	return ask ? ask(name) : dlsym(RTLD_DEFAULT, name);
}
static int lacksCGLContext(void) {
	void *(*current)(void) = dlsym(RTLD_DEFAULT, "CGLGetCurrentContext");
	return current && !current();
}
#endif

static void absent(void) {
	fputs("the program called an OpenGL function that this driver lacks\n", stderr);
	abort();
}

static void *standIn(void) { return absent; }
*/
import "C"

import (
	"sync"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

var entryPoints struct {
	sync.Mutex
	loaded bool
}

// loadEntryPoints has go-gl find its functions, once, and reports whether those of
// OpenGL 3.3 are there.
func loadEntryPoints() bool {
	entryPoints.Lock()
	defer entryPoints.Unlock()
	if !entryPoints.loaded {
		entryPoints.loaded = gl.Init() == nil || loadWhatThereIs()
	}
	return entryPoints.loaded
}

// loadWhatThereIs is for a driver that stops at 3.3. go-gl gives up at the first
// function that is missing, so those get a stand-in, which we never call.
func loadWhatThereIs() bool {
	if lookUp("glVertexAttribDivisor") == nil { // new in 3.3
		return false
	}
	return nil == gl.InitWithProcAddrFunc(func(name string) unsafe.Pointer {
		if found := lookUp(name); found != nil {
			return found
		}
		return C.standIn()
	})
}

func lookUp(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.lookUp(text)
}

// lacksCGLContext reports that this is macOS, and no context is current. Any GL call would crash there.
func lacksCGLContext() bool { return C.lacksCGLContext() != 0 }
