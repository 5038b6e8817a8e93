package wording

import (
	"errors"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

func TestEachFrontEndWordsARemedyItsOwnWay(t *testing.T) {
	cause := advice.Errorf("%s is too large (%w); give %s %d, or %s", "a --grid tile.png", fs.ErrInvalid, setting.Tile, 64, advice.AllowPages)
	err := advice.Errorf("fx: %w", errors.Join(errors.New("first"), advice.Errorf("%w, with %s", cause, setting.Crop)))
	flags := Vocabulary{Prefix: "--", Phrases: map[advice.Phrase]string{advice.AllowPages: "give --multi-page"}}
	controls := Vocabulary{Settings: map[setting.Name]string{setting.Tile: "Tile"}}

	const fault = "fx: first\na --grid tile.png is too large (invalid argument); "
	assert.EqualError(t, err, fault+"give tile 64, or allow more pages, with crop")
	assert.Equal(t, fault+"give --tile 64, or give --multi-page, with --crop", flags.Error(err))
	assert.Equal(t, fault+"give Tile 64, or allow more pages, with crop", controls.Error(err))
	assert.ErrorIs(t, err, fs.ErrInvalid)
	assert.Equal(t, []setting.Name{setting.Crop, setting.Tile}, Settings(err))
}

func TestPeopleAreNotToldToRaiseALimit(t *testing.T) {
	_, err := atlasformat.Limits{MetadataBytes: 1}.Parse([]byte("{}"))
	err = advice.Errorf("a or raise Limits.B.json: %w", err)
	assert.Equal(t, "a or raise Limits.B.json: the file has 2 bytes, over the limit of 1; split the atlas", Vocabulary{}.Error(err))
}
