// Command worker is the layout editor's session, compiled to WebAssembly for
// site/pack/worker.js.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"runtime/debug"
	"syscall/js"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/web/editor"
)

func main() {
	debug.SetMemoryLimit(2 << 30) // by default the heap may double, and there are only 4 GiB
	session := editor.New()
	js.Global().Set("handle", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go func() { args[2].Invoke(handle(session, args[0].String(), args[1])) }()
		return nil
	}))
	select {}
}

func handle(session *editor.Session, text string, sources js.Value) map[string]any {
	var request editor.Request
	reply := editor.Reply{Refusal: &editor.Refusal{Reason: "give a whole number"}} // all else in a request is the page's own
	if json.Unmarshal([]byte(text), &request) == nil {
		for i := range sources.Length() {
			request.Sources = append(request.Sources, source(sources.Index(i)))
		}
		reply = session.Handle(context.Background(), request)
	}
	data, _ := json.Marshal(reply) // plain data always encodes
	var files []any
	for _, file := range reply.Files {
		files = append(files, map[string]any{"name": file.Name, "bytes": toJS(file.Data)})
	}
	answer := map[string]any{"json": string(data), "files": files}
	if m := reply.Picture; m != nil {
		answer["picture"] = js.Global().Get("ImageData").New(toJS(m.Pix), m.Rect.Dx())
	}
	return answer
}

func source(v js.Value) editor.Source {
	read := func() ([]byte, error) {
		bytes := v.Call("read")
		if bytes.IsNull() {
			return nil, errors.New("the browser cannot read it; check that it is still there")
		}
		data := make([]byte, bytes.Length())
		js.CopyBytesToGo(data, bytes)
		return data, nil
	}
	return editor.Source{Name: v.Get("name").String(), InFolder: v.Get("inFolder").Bool(), Size: int64(v.Get("size").Float()), Read: read}
}

func toJS(data []byte) js.Value {
	bytes := js.Global().Get("Uint8ClampedArray").New(len(data))
	js.CopyBytesToJS(bytes, data)
	return bytes
}
