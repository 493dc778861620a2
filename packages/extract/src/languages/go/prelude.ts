/**
 * The signatures through which a repository's own types pass. Names that end in `_` stand for built-in types, and
 * `__key` and `__element` for what `range` and indexing give. `Outside` is declared nowhere, and so is external.
 */
export const prelude = `
package prelude

type Slice_[T any] struct { __key Outside; __element T }
type Map_[K any, V any] struct { __key K; __element V }
type Channel_[T any] struct { __key T; __element T }
type error interface { Error() string }
type Seq[V any] func(yield func(V) bool)
type Seq2[K any, V any] func(yield func(K, V) bool)
type Pointer[T any] struct { Outside }

func (p Pointer[T]) Load() T
func (p Pointer[T]) Swap() T
func append[S any](items S) S
func Clone[S any](items S) S
func min[T any](first T) T
func max[T any](first T) T
func OnceValue[F any](compute F) F
func OnceValues[F any](compute F) F
func len() int
func close()
func delete()
func copy() int
func panic()
`
