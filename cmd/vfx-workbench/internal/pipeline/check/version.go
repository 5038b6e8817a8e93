package check

import (
	"encoding/json"
	"maps"
	"path"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// oldVersion finds the fields of version 2 in a manifest that says it is version 1.
// There they are the user's own, so it loads, but not as it was made to.
func oldVersion(c *checker) {
	const remedy = `set "version": 2, or compact the atlas again`
	if len(c.unreadCodecFiles()) > 0 {
		c.report(Finding{}, `the pages list KTX2 files under "codecs", which version 1 does not read, so every device takes the PNG; %s`, remedy)
	}
	for _, layer := range c.listed {
		if UnreadShip(layer) {
			c.report(Finding{Clip: layer.ComponentID}, `"ship" is read only from version 3 on; set "version": 3 at the top of the manifest`)
		}
		var size struct{ X, Y float64 }
		if layer.IsPacked() && json.Unmarshal(layer.Extra("texelSize"), &size) == nil && max(size.X, size.Y) > 1 {
			c.report(Finding{Clip: layer.ComponentID}, `version 1 does not read "texelSize", so the clip draws too small; %s`, remedy)
		}
	}
}

// unreadCodecFiles returns the KTX2 files that the pages of a version 1 manifest list.
func (c *checker) unreadCodecFiles() (files []string) {
	m := c.atlas.Manifest
	if m == nil || m.Format != atlasformat.Packed || len(m.Codecs()) > 0 {
		return nil
	}
	var listed struct {
		Pages []struct{ Codecs map[string]string }
	}
	if data, err := m.Marshal(); err != nil || json.Unmarshal(data, &listed) != nil {
		return nil // the field is of another shape, and so truly the user's own
	}
	for _, page := range listed.Pages {
		for _, file := range slices.Sorted(maps.Values(page.Codecs)) {
			if path.Ext(file) == ".ktx2" {
				files = append(files, path.Join(path.Dir(c.atlas.File), file))
			}
		}
	}
	return files
}

// UnreadShip reports whether a layer has settings for compact, in a manifest whose version leaves that field to the user.
func UnreadShip(layer *atlasformat.Layer) bool {
	var ship atlasformat.Ship
	return json.Unmarshal(layer.Extra("ship"), &ship) == nil && ship != atlasformat.Ship{}
}
