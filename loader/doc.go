// Package loader gets an atlas from disk, an embedded folder or HTTP into a texture array. It
// works in two phases, so that the slow part stays off the thread that draws.
//
//	atlas, err := loader.Load(ctx, loader.FS(os.DirFS("assets/vfx")), "impact") // on any goroutine
//	err = loader.Upload(batch, atlas)                                           // on the GL thread
//
// [Load] fetches and decodes the images in parallel, and needs no GL. [Upload] hands their pixels
// to a [Batch], which is a texture array in any renderer. With package gpu, call its
// Renderer.Upload instead.
//
// [LoadFile] also reads other tools' sprite sheets, and [DescribeFile] reads an atlas without
// its pixels. [Watch] loads again whenever the files change.
//
// # Options
//
// [Prepare] moves premultiplying and mipmaps to the loader's workers. To save memory, [Codecs]
// takes block-compressed pages, [Only] takes some of the clips, and [PageByPage] holds just a
// few pages at a time.
//
// # Errors
//
// A game that can run without its baked effects tests for [ErrUnavailable]. Any other error
// should be shown: it means broken assets, a mistake in the call, or a context that has ended.
package loader
