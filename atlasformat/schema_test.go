package atlasformat

import (
	_ "embed"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

//go:embed manifest.schema.json
var schemaText string

func decodeJSON(t *testing.T, doc string) any {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(doc))
	require.NoError(t, err)
	return value
}

func compileSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("manifest.schema.json", decodeJSON(t, schemaText)))
	schema, err := compiler.Compile("manifest.schema.json")
	require.NoError(t, err)
	return schema
}

// lookUp follows a dotted path through the schema.
func lookUp(t *testing.T, path string) any {
	t.Helper()
	node := decodeJSON(t, schemaText)
	for key := range strings.SplitSeq(path, ".") {
		require.Contains(t, node, key, path)
		node = node.(map[string]any)[key]
	}
	return node
}

func properties(t *testing.T, path string) []string {
	t.Helper()
	return slices.Collect(maps.Keys(lookUp(t, path+"properties").(map[string]any)))
}

func set(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

func TestSchemaNamesTheFieldsThatParseReads(t *testing.T) {
	call := regexp.MustCompile(`(?:\.(?:text|filePath|number|whole|flag|list|point|nested|get)\(|(?:choice|each)\(\w+, )"(\w+)"`)
	read := append(slices.Clone(layerFieldsOf[3]), "quality", "minScale", "bc7", "bc3", "astc")
	for _, file := range []string{"fields.go", "parse.go", "parse_layer.go", "parse_page.go", "parse_motion.go"} {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range call.FindAllStringSubmatch(string(source), -1) {
			read = append(read, match[1])
		}
	}
	described := slices.Concat(properties(t, ""), properties(t, "then."), properties(t, "$defs.page2.properties.codecs."), properties(t, "$defs.layer2.properties.motion."), properties(t, "$defs.layer3.properties.ship."))
	for def := range lookUp(t, "$defs").(map[string]any) {
		described = append(described, properties(t, "$defs."+def+".")...)
	}
	assert.Equal(t, set(read), set(described))

	assert.ElementsMatch(t, clipFields, properties(t, "$defs.clip."))
	assert.ElementsMatch(t, append(gridFields, "componentId"), properties(t, "$defs.gridLayer."))
	assert.ElementsMatch(t, packedFields, properties(t, "$defs.packedLayer."))
}

func words[T ~string](list []T) (all []any) {
	for _, word := range list {
		all = append(all, string(word))
	}
	return all
}

func TestSchemaHasTheSameKeywords(t *testing.T) {
	const clip = "$defs.clip.properties."
	assert.Equal(t, words(formats), lookUp(t, "properties.format.enum"))
	assert.Equal(t, words(anchorKinds), lookUp(t, "$defs.anchor.properties.kind.enum"))
	assert.Equal(t, words(loopModes), lookUp(t, clip+"loopMode.enum"))
	for name, want := range map[string][]any{
		"direction": words(directions), "alpha": words(alphas), "blend": words(blends), "filter": words(filters),
	} {
		assert.Equal(t, want, lookUp(t, clip+name+".enum"))
		assert.Equal(t, want[0], lookUp(t, clip+name+".default"))
	}
}

func TestSchemaAgreesWithParse(t *testing.T) {
	schema := compileSchema(t)
	docs := maps.Clone(goodManifests)
	docs["new"], docs["durations without fps"] = tidy, edit(grid, `"fps": 10,`, ``)
	for name, doc := range docs {
		mustParse(t, doc)
		assert.NoError(t, schema.Validate(decodeJSON(t, doc)), name)
	}
	for _, c := range badFields {
		assert.Error(t, schema.Validate(decodeJSON(t, c.doc)), c.want)
	}
}
