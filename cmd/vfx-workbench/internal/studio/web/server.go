package web

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/web/index"
	"github.com/vfxatlas/vfxatlas/internal/filestamp"
)

// pagePolicy lets the pages load nothing but their own files.
const pagePolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; object-src 'none'; frame-ancestors 'none'"

// contentTypes does not ask the system, whose table Windows programs alter.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8",
	".wasm": "application/wasm", ".json": "application/json", ".svg": "image/svg+xml", ".txt": "text/plain; charset=utf-8",
}

// Serve answers requests on listener until ctx ends. The name is the host that
// the user asked to listen on.
func Serve(ctx context.Context, listener net.Listener, name string, pages Pages, shelf *Shelf) error {
	s := &server{pages: pages, tags: map[string]string{}, shelf: shelf, names: []string{"localhost", name}}
	if address, ok := listener.Addr().(*net.TCPAddr); ok && !address.IP.IsLoopback() {
		machine, _ := os.Hostname()
		s.shared, s.names = true, append(s.names, machine, machine+".local")
	}
	for name, data := range pages {
		s.tags[name] = contentTag(data)
	}
	h := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { h.Close() })()
	if err := h.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

type server struct {
	pages  Pages
	tags   map[string]string
	shelf  *Shelf
	names  []string
	shared bool // it listens beyond loopback
}

// knows keeps out a foreign site whose own name has been pointed at this machine.
func (s *server) knows(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	if ip, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return s.shared || ip.IsLoopback()
	}
	return host != "" && slices.ContainsFunc(s.names, func(name string) bool { return strings.EqualFold(name, host) })
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	w.Header().Set("Content-Security-Policy", pagePolicy)
	w.Header().Set("Cache-Control", "no-cache")
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	switch file, ofAtlas := strings.CutPrefix(name, index.Folder+"/"); {
	case !s.knows(r.Host):
		http.Error(w, "unknown host name; use the address that serve printed", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "this server is read-only", http.StatusMethodNotAllowed)
	case ofAtlas:
		s.serveAtlasFile(w, r, file)
	case name == index.File:
		list := s.shelf.index(s.shelf.find())
		list.Live = true
		data, _ := json.Marshal(list)
		send(w, r, contentTypes[".json"], contentTag(data), bytes.NewReader(data))
	case s.pages[name] != nil:
		send(w, r, contentTypes[path.Ext(name)], s.tags[name], bytes.NewReader(s.pages[name]))
	case s.pages[name+"/index.html"] != nil:
		http.Redirect(w, r, "/"+name+"/", http.StatusFound)
	default:
		http.NotFound(w, r)
	}
}

func (s *server) serveAtlasFile(w http.ResponseWriter, r *http.Request, name string) {
	body, err := s.shelf.open(r.Context(), name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer body.Close()
	w.Header().Set("Content-Security-Policy", "sandbox") // a user's file is never a page
	if f, ok := body.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() && filestamp.Settled(info.ModTime(), time.Now()) {
			send(w, r, "", contentTag([]byte(filestamp.Of(info))), f)
			return
		}
	}
	data, err := guarded.Image.Rest(name, body)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	send(w, r, "", contentTag(data), bytes.NewReader(data))
}

func contentTag(data []byte) string { return fmt.Sprintf(`"%.12x"`, sha256.Sum256(data)) }

func send(w http.ResponseWriter, r *http.Request, contentType, tag string, content io.ReadSeeker) {
	w.Header().Set("Content-Type", cmp.Or(contentType, "application/octet-stream"))
	w.Header().Set("ETag", tag)
	http.ServeContent(w, r, "", time.Time{}, content)
}
