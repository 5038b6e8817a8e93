package packing

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestExtensionsStayInNamesOnRequest(t *testing.T) {
	req := tiles(t, 1)
	for _, name := range []string{"art/0.gif", "art/ui/ok.png", "more/ui/ok.png"} {
		put(t, name, fixture.PNG(fixture.Noise(2, 2, 0)))
	}
	req.Sources, req.Extensions = []string{"art", "more"}, true
	assert.Equal(t, []string{"0.gif", "0.png", "ui/ok.png", "ui/ok_2.png"}, spriteNames(mustPack(t, req)))
}

func TestKeptNamesStayWithoutAnExtension(t *testing.T) {
	req := tiles(t, 1)
	mustPack(t, req)
	put(t, "art/1.png", fixture.PNG(fixture.Noise(2, 2, 0)))
	req.Keep, req.Extensions = true, true
	assert.Equal(t, []string{"0", "1.png"}, spriteNames(mustPack(t, req)))
}
