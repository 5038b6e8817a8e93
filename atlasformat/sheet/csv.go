package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// table is CSV from its header row on.
type table struct {
	text    string
	comma   rune
	skipped int // lines above the header
}

func (t table) rows() *csv.Reader {
	rows := csv.NewReader(strings.NewReader(t.text))
	rows.Comma, rows.FieldsPerRecord = t.comma, -1
	rows.TrimLeadingSpace = t.comma != '\t' // where it would swallow empty cells
	return rows
}

// crowded reports whether a row has more than mostFields cells. Package csv
// would take some 200 bytes for each, even an empty one.
func (t table) crowded() bool {
	cells, quoted := 0, false
	for _, c := range t.text {
		switch {
		case c == '"':
			quoted = !quoted
		case c == '\n' && !quoted:
			cells = 0
		case c == t.comma && !quoted:
			cells++
			if cells == mostFields {
				return true
			}
		}
	}
	return false
}

// findTable looks for the header, below any title or "sep=" line that a
// spreadsheet left, and learns the separator from it.
func findTable(text string) (table, bool) {
	const mostSkipped, leastKnown = 50, 3
	for skipped := 0; skipped < mostSkipped && text != ""; skipped++ {
		line, rest, _ := strings.Cut(text, "\n")
		for _, comma := range ",;\t|" {
			first := table{text: line, comma: comma}
			if first.crowded() {
				continue
			}
			cells, _ := first.rows().Read()
			if len(missingColumns(cells)) <= len(neededColumns)-leastKnown {
				return table{text, comma, skipped}, true
			}
		}
		text = rest
	}
	return table{}, false
}

var (
	wholeColumns  = []string{"page", "x", "y", "width", "height", "offsetX", "offsetY", "originalWidth", "originalHeight"}
	neededColumns = []string{"name", "page", "file", "x", "y", "width", "height", "rotated", "offsetX", "offsetY", "originalWidth", "originalHeight"}
)

func missingColumns(header []string) []string {
	return slices.DeleteFunc(slices.Clone(neededColumns), func(name string) bool { return hasColumn(header, name) })
}

func hasColumn(header []string, name string) bool {
	return slices.ContainsFunc(header, func(cell string) bool { return jsondoc.SameName(strings.TrimSpace(cell), name) })
}

func (r *reader) readCSV(t table) Format {
	rows := t.rows()
	header, _ := rows.Read() // as findTable did
	for _, name := range missingColumns(header) {
		r.problem("line %d: the header has no %s column; add it", t.skipped+1, name)
	}
	if t.crowded() {
		r.tooManyFields("a row ")
	}
	r.halted = len(r.problems) > 0
	var sprites []record
	firstOnPage := map[int]record{}
	for !r.halted && len(sprites) <= r.limits.Frames {
		cells, err := rows.Read()
		if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
			r.halt(`line %d: %v; put the cell in double quotes, and double each quote within it`, t.skipped+syntax.StartLine, syntax.Err)
		}
		if errors.Is(err, io.EOF) || r.halted {
			break
		}
		line, _ := rows.FieldPos(0)
		switch row := r.row(t.skipped+line, header, cells); {
		case len(row.members) == 0 || slices.Equal(cells, header):
		case !row.has("file"):
			r.problem("%sthe row has no file, so it is no sprite; fill it in, or remove the row if it is a total or a note", row.where)
		default:
			sprites = append(sprites, row)
			if index := row.whole("page", 0); firstOnPage[index].reader == nil {
				firstOnPage[index] = row
			}
		}
	}
	pages := pageTable{}
	for _, index := range slices.Sorted(maps.Keys(firstOnPage)) {
		row := firstOnPage[index]
		page := Page{File: row.name("file"), Premultiplied: row.premultiplied()}
		pages[index] = listedPage{r.addPage(row.where+"file", page), page.File}
	}
	for _, row := range sprites {
		pages.readSprite(row)
	}
	return CSV
}

// row pairs the cells that are not blank with their columns.
func (r *reader) row(line int, header, cells []string) record {
	row := record{reader: r, where: fmt.Sprintf("line %d: ", line)}
	for i, cell := range cells {
		if cell = strings.TrimSpace(cell); cell == "" {
			continue
		}
		if i >= len(header) {
			r.problem("%sthere are more cells than the header has; put a cell that holds the separator in double quotes", row.where)
			break
		}
		column := strings.TrimSpace(header[i])
		if hasColumn(wholeColumns, column) {
			cell = row.plainNumber(column, cell)
		}
		row.members = append(row.members, textMember(column, cell))
	}
	return row
}

// plainNumber undoes a spreadsheet's display of a whole number: a decimal
// comma, or spaces between thousands. Three digits after a comma or a point
// could be either, so they are refused.
func (r record) plainNumber(column, cell string) string {
	number := strings.Map(func(c rune) rune {
		switch c {
		case '\u00a0', '\u202f', '\'', '’':
			return -1
		case ',':
			return '.'
		case '−':
			return '-'
		}
		return c
	}, cell)
	if before, after, ok := strings.Cut(number, "."); ok && len(after) == 3 && before != "0" {
		r.problem("%s%s is %q, which could hold thousands or decimals; format the column as plain whole numbers", r.where, column, cell)
		return "1"
	}
	if _, ok := textMember(column, number).value.Number(); !ok {
		return cell // so that the message shows what is in the file
	}
	return number
}

// csvFault says why text cannot be a cell.
func csvFault(cell string) string {
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
		return "a spreadsheet would run it as a formula"
	}
	return spaceFault(cell)
}

func writeCSV(s *Sheet) []byte {
	var file bytes.Buffer
	w := csv.NewWriter(&file)
	anyPremultiplied := slices.ContainsFunc(s.Pages, func(p Page) bool { return p.Premultiplied })
	for i, sprite := range s.Sprites {
		columns := spriteColumns(s, sprite)
		if anyPremultiplied {
			columns = append(columns, flag("premultiplied", s.pageOf(i).Premultiplied))
		}
		var header, cells []string
		for _, column := range columns {
			header, cells = append(header, column.name), append(cells, column.plain())
		}
		if i == 0 {
			_ = w.Write(header) // a Buffer does not fail
		}
		_ = w.Write(cells)
	}
	w.Flush()
	return file.Bytes()
}
