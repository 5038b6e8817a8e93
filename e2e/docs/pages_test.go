package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// pages returns the text of the README and of every page, by path.
func pages(t *testing.T) map[string]string {
	files, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	texts := map[string]string{}
	for _, file := range append(files, "../../README.md", "../../CHANGELOG.md") {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		texts[file] = string(data)
	}
	return texts
}

// fence matches a code block's language and its text.
var fence = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

func blocks(text string, languages ...string) (found []string) {
	for _, match := range fence.FindAllStringSubmatch(text, -1) {
		if slices.Contains(languages, match[1]) {
			found = append(found, match[2])
		}
	}
	return found
}

func TestLinksLeadSomewhere(t *testing.T) {
	all := pages(t)
	for file, text := range all {
		for _, link := range regexp.MustCompile(`\]\(([^):\s]+)\)`).FindAllStringSubmatch(text, -1) {
			path, heading, _ := strings.Cut(link[1], "#")
			target := file
			if path != "" {
				target = filepath.Join(filepath.Dir(file), path)
			}
			_, err := os.Stat(target)
			assert.NoError(t, err, file)
			if heading != "" {
				title := regexp.MustCompile(`(?im)^#+ \W*` + strings.ReplaceAll(heading, "-", `\W+`) + `\W*$`)
				assert.True(t, title.MatchString(all[target]), "%s links to %s, which has no such heading", file, link[1])
			}
		}
	}
}

func TestREADMEListsEveryPage(t *testing.T) {
	all := pages(t)
	for file := range all {
		if page, ok := strings.CutPrefix(file, "../../docs/"); ok {
			assert.True(t, strings.Contains(all["../../README.md"], "(docs/"+page+")"), page)
		}
	}
}

func TestMakeTargetsExist(t *testing.T) {
	makefile, err := os.ReadFile("../../Makefile")
	require.NoError(t, err)
	for file, text := range pages(t) {
		for _, target := range regexp.MustCompile("(?m)(?:^|`)make ([a-z-]+)(?:`|$| +#| [A-Z])").FindAllStringSubmatch(text, -1) {
			assert.True(t, strings.Contains(string(makefile), "\n"+target[1]+":"), "%s: make %s", file, target[1])
		}
	}
}
