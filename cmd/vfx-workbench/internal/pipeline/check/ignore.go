package check

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// Optional lists the rules that can be turned off. An atlas that a game cannot
// load never passes.
func Optional() (names []string) {
	for _, r := range rules {
		if !essential(r.name) {
			names = append(names, r.name)
		}
	}
	return names
}

func essential(name string) bool { return name == ruleLoad || name == ruleNoAtlas }

// CanIgnore returns an error unless name is one of [Optional].
func CanIgnore(name string) error {
	switch {
	case essential(name):
		return fmt.Errorf("the rule %q cannot be turned off; fix what it reports", name)
	case !slices.Contains(Optional(), name):
		return fmt.Errorf("there is no rule %q; use one of %s", name, strings.Join(Optional(), ", "))
	}
	return nil
}

func (o Options) ignores(name string) bool {
	return !essential(name) && slices.Contains(o.Ignore, name)
}

// ignores reports whether a clip turns the running rule off.
func (c *checker) ignores(id string) bool {
	return Options{Ignore: c.ignored[id]}.ignores(c.rule.name)
}

// Ignored returns the rules that a layer turns off.
func Ignored(layer *atlasformat.Layer) []string {
	names, _ := ignoreField(layer)
	return names
}

// Ignore has a layer turn a rule off, and reports whether it could. It cannot if the field is the user's own.
func Ignore(layer *atlasformat.Layer, rule string) bool {
	names, ok := ignoreField(layer)
	if !slices.Contains(names, rule) {
		names = append(names, rule)
	}
	field, _ := json.Marshal(names) // plain data always encodes
	return ok && layer.SetExtra("ignore", field) == nil
}

// ignoreField reads a layer's "ignore". It reports false unless that is absent
// or a list of strings.
func ignoreField(layer *atlasformat.Layer) (names []string, ok bool) {
	if field := layer.Extra("ignore"); field != nil && json.Unmarshal(field, &names) != nil {
		return nil, false
	}
	return names, true
}

func badIgnore(c *checker) {
	for _, layer := range c.listed {
		at := Finding{Clip: layer.ComponentID}
		names, ok := ignoreField(layer)
		if !ok {
			c.report(at, `"ignore" is not a list of rules; write it like ["cut-off", "loop-seam"]`)
		}
		for _, name := range names {
			if err := CanIgnore(name); err != nil {
				c.report(at, `"ignore": %v`, err)
			}
		}
	}
}
