package sheet

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// element is an XML element below the root, with its attributes.
type element struct {
	tag string
	record
}

// readXML reads our own XML or Starling's, as the root element says.
func (r *reader) readXML(text string) Format {
	elements := r.elements(text)
	if len(r.problems) > 0 {
		return ""
	}
	root, children := elements[0], elements[1:]
	switch root.tag {
	case "textureatlas":
		return r.readStarling(root.record, children)
	case "atlas":
		root.readOrigin()
		pages := pageTable{}
		for _, e := range children {
			if e.tag == "page" {
				pages.readPage(e.record)
			}
		}
		for _, e := range children {
			if e.tag == "sprite" {
				pages.readSprite(e.record)
			}
		}
		return XML
	}
	return r.foreign(fmt.Sprintf("its XML starts with <%.30s>", root.tag))
}

// elements returns the root element and all within it, with tags in lower case.
func (r *reader) elements(text string) (found []element) {
	for tag := range strings.SplitSeq(text, "<") { // the decoder gathers every attribute before it returns
		if len(tag) > mostFields && strings.Count(tag, "=") > mostFields {
			r.tooManyFields("an element ")
		}
	}
	d := xml.NewDecoder(strings.NewReader(text))
	d.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // it is decoded already
	for depth := 0; !r.halted; {
		line, _ := d.InputPos()
		token, err := d.Token()
		if errors.Is(err, io.EOF) && len(found) > 0 {
			break
		}
		if err != nil {
			r.halt("%v; correct the XML there, or export it again", err)
		}
		switch token := token.(type) {
		case xml.EndElement:
			depth--
		case xml.StartElement:
			depth++
			switch {
			case depth == 1 && len(found) > 0:
				r.halt("line %d: a second root element follows the first; keep one sheet to a file", line)
			case depth > r.limits.Depth:
				r.haltAtLimit("Depth", "line %d: nested more than %d deep; flatten it", line, r.limits.Depth)
			case len(found)-r.limits.Layers > r.limits.Frames:
				r.haltAtLimit("Frames", "there are more elements than the limit of %d sprites; split the sheet", r.limits.Frames)
			}
			e := element{strings.ToLower(token.Name.Local), record{reader: r, where: fmt.Sprintf("line %d: ", line)}}
			for _, attribute := range token.Attr {
				e.members = append(e.members, textMember(attribute.Name.Local, attribute.Value))
			}
			found = append(found, e)
		}
	}
	return found
}

func writeXML(s *Sheet) []byte {
	file := appendTag(nil, xml.Header+"<atlas", ">", text("uvOrigin", string(cmp.Or(s.UVOrigin, TopLeft))))
	for i, page := range s.Pages {
		file = appendTag(file, "  <page", "/>", pageColumns(i, page)...)
	}
	for _, sprite := range s.Sprites {
		file = appendTag(file, "  <sprite", "/>", spriteColumns(s, sprite)...)
	}
	return append(file, "</atlas>\n"...)
}

// appendTag adds a line that has the attributes between start and end.
func appendTag(file []byte, start, end string, attributes ...member) []byte {
	file = append(file, start...)
	for _, attribute := range attributes {
		var value bytes.Buffer
		_ = xml.EscapeText(&value, []byte(attribute.plain())) // a Buffer does not fail
		file = fmt.Appendf(file, ` %s="%s"`, attribute.name, &value)
	}
	return append(file, end+"\n"...)
}
