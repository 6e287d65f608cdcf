//go:build cgo

package render

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/internal/cache"
)

// arena is a growing GPU buffer from which spans of T are allocated, first fit.
type arena[T any] struct {
	bufferTexture
	staging   *staging
	limit     uint32       // the most Ts that a shader can reach
	full      bool         // an allocation has failed because of the limit
	size      uint32       // in Ts
	freeSpans []cache.Span // sorted, and never adjacent
}

func newArena[T any](s *staging, format, size, limit uint32) *arena[T] {
	return &arena[T]{
		bufferTexture: newBufferTexture(format, bytesOf[T](size)), staging: s, limit: limit,
		size: size, freeSpans: []cache.Span{{Count: size}},
	}
}

func bytesOf[T any](count uint32) int { return int(count) * int(unsafe.Sizeof(*(*T)(nil))) }

// alloc uploads items and returns their span, which is empty if they do not fit within the limit.
func (a *arena[T]) alloc(items []T) cache.Span {
	count := uint32(len(items))
	if count == 0 {
		return cache.Span{}
	}
	fits := func(gap cache.Span) bool { return gap.Count >= count }
	if !slices.ContainsFunc(a.freeSpans, fits) {
		if count > a.limit-a.size {
			a.full = true
			return cache.Span{}
		}
		a.grow(min(max(a.size/2, count), a.limit-a.size))
	}
	i := slices.IndexFunc(a.freeSpans, fits)
	taken := cache.Span{First: a.freeSpans[i].First, Count: count}
	a.freeSpans[i] = (cache.Span{First: taken.First + count, Count: a.freeSpans[i].Count - count})
	if a.freeSpans[i].Count == 0 {
		a.freeSpans = slices.Delete(a.freeSpans, i, i+1)
	}
	copyInto(a.staging, a.buffer, bytesOf[T](taken.First), items)
	return taken
}

func (a *arena[T]) free(s cache.Span) {
	if s.Count == 0 {
		return
	}
	i, _ := slices.BinarySearchFunc(a.freeSpans, s.First, func(gap cache.Span, first uint32) int { return int(gap.First) - int(first) })
	from, to := i, i
	if i < len(a.freeSpans) && s.First+s.Count == a.freeSpans[i].First {
		s.Count, to = s.Count+a.freeSpans[i].Count, i+1
	}
	if i > 0 && a.freeSpans[i-1].First+a.freeSpans[i-1].Count == s.First {
		s, from = cache.Span{First: a.freeSpans[i-1].First, Count: a.freeSpans[i-1].Count + s.Count}, i-1
	}
	a.freeSpans = slices.Replace(a.freeSpans, from, to, s)
}

func (a *arena[T]) grow(by uint32) {
	old := a.bufferTexture
	a.bufferTexture = newBufferTexture(a.format, bytesOf[T](a.size+by))
	gl.BindBuffer(gl.COPY_READ_BUFFER, old.buffer)
	gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.TEXTURE_BUFFER, 0, 0, bytesOf[T](a.size))
	gl.DeleteTextures(1, &old.texture)
	gl.DeleteBuffers(1, &old.buffer)
	a.free(cache.Span{First: a.size, Count: by})
	a.size += by
}
