package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
)

// outward finds the links from a page of the manual to another file of the module.
var outward = regexp.MustCompile(`\]\(\.\./([^)#]+)`)

// copyManual puts the docs in dir, with every file that they link to.
func copyManual(dir string) error {
	if err := os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs")); err != nil {
		return err
	}
	files := []string{"README.md", "CHANGELOG.md", "LICENSE"}
	pages, _ := filepath.Glob("docs/*.md")
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			return err
		}
		for _, link := range outward.FindAllSubmatch(text, -1) {
			files = append(files, string(link[1]))
		}
	}
	for _, name := range files {
		data, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		target := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o777), os.WriteFile(target, data, 0o666)); err != nil {
			return err
		}
	}
	return nil
}
