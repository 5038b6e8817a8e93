package jsondoc

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSyntaxErrorsNameThePlaceAndTheSlip(t *testing.T) {
	for doc, want := range map[string]string{
		" \n":                               "the file is empty; save or bake it again",
		"{\n \"a\": [1,\n":                  "line 2, column 10: the file ends too early",
		"{\r\n\"é\": 1,\r\n}":               "line 2, column 7: JSON allows no comma after the last item",
		"{\r\"a\": 1\r\"b\": 2}":            "line 3, column 1: a comma is missing before this",
		"\ufeff{} {}":                       "line 1, column 4: more text follows the end",
		"{\"a\": \"b\n}":                    "line 1, column 9: the text has no closing quote",
		`{"a": "c:\data"}`:                  "line 1, column 11: a backslash in text must be doubled",
		"{\n<<<<<<< HEAD\n}":                "line 2, column 1: this is a merge conflict marker",
		"{ // note\n}":                      "line 1, column 3: JSON has no comments",
		`{“a”: 1}`:                          `line 1, column 2: JSON text needs straight double quotes ("), not “`,
		`{"a": "\u12"}`:                     "line 1, column 12: a backslash in text must be doubled",
		`{"a": tru`:                         "line 1, column 10: the file ends too early",
		`{"a": 1, b: 2}`:                    "line 1, column 10: expected a field name in double quotes",
		`{"a" "b"}`:                         `line 1, column 6: '"' is not valid JSON here`,
		`["a,\"" ["b"]]`:                    "line 1, column 9: a comma is missing before this",
		`{a: 1}`:                            "line 1, column 2: expected a field name in double quotes",
		`{"a": NaN}`:                        "line 1, column 7: JSON has no NaN or Infinity",
		`[-Infinity]`:                       "line 1, column 3: JSON has no NaN or Infinity",
		"```json\n{}\n```":                  "line 1, column 1: this is a Markdown code fence",
		`{"a": None}`:                       "line 1, column 7: 'N' is not valid JSON here",
		`["[[[", [[]]]`:                     "line 1, column 10: nested more than 2 deep",
		"{\n\"\xe9\": 1}":                   "line 2, column 2: the text is not UTF-8",
		"\xff\xfe\x00\x00{\x00":             "UTF-32 or not text",
		"\xff\xfe{\x00}":                    "line 1, column 2: the text is not UTF-8 (Windows-1252, perhaps) or is damaged",
		"\xff\xfe\"\x00a\x00\x01\xd8\"\x00": "line 1, column 3: the text is not UTF-8 (Windows-1252, perhaps) or is damaged",
		"{\x00}\x00":                        "UTF-16 with no byte-order mark",
		"\"\ufffd\" 1":                      "more text follows the end",
	} {
		_, err := Parse([]byte(doc), 2)
		assert.ErrorContains(t, err, want, "%q", doc)
	}
}
