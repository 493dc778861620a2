/** The methods by which an Eloquent model declares a relation. */
export const RELATIONS =
  'hasOne hasOneThrough morphOne belongsTo hasMany hasManyThrough morphMany belongsToMany morphToMany morphedByMany'
const NARROWING =
  'where whereIn whereNotIn whereNull whereNotNull whereHas with withCount withTrashed onlyTrashed orderBy orderByDesc latest oldest select'
const FINDING =
  'find findOrFail first firstOrFail firstWhere firstOrNew firstOrCreate updateOrCreate create forceCreate make'

/** The functions and classes through which a repository's own types pass. `__element` is what a loop or `[]` takes from an array. */
export const prelude = `<?php
/** @template T */
class __Array {
  /** @var T */
  public $__element;
}
${generic('array_values array_reverse array_unique array_slice array_merge iterator_to_array', 'array<T>', '')}
${generic('array_filter usort uasort array_walk', 'array<T>', '@param callable(T, T) $look')}
${generic('array_pop array_shift reset end current next', 'T', '')}
/**
 * @template T
 * @template R
 * @param callable(T): R $change
 * @param array<T> $items
 * @return array<R>
 */
function array_map($change, $items) {}

${'app resolve'.replace(/\w+/g, '/**\n * @template T\n * @param class-string<T> $name\n * @return T\n */\nfunction $&($name) {}\n')}
class Model extends Outside {
${methods(`query newQuery on ${NARROWING}`, 'Builder<static>')}
${methods(`${FINDING} fresh refresh replicate fill forceFill load`, 'static')}
${methods('all', 'Collection<static>')}
${RELATIONS.replace(/\w+/g, '/**\n * @template R\n * @param class-string<R> $related\n * @return Builder<R>\n */\nfunction $&($related) {}\n')}
}
class Pivot extends Model {}
class User extends Model {}
/**
 * @template T
 * @mixin T
 */
class Builder extends Outside {
${methods(`${NARROWING} orWhere take skip limit offset join leftJoin groupBy distinct when scopes withPivot withTimestamps`, '$this')}
${methods(`${FINDING} sole`, 'T')}
${methods('get paginate cursor', 'Collection<T>')}
}
/** @template T */
class Collection extends Outside {
  /** @var T */
  public $__element;
${methods('first last firstWhere pop shift', 'T')}
${methods('all', 'array<T>')}
${methods('values where unique reverse', '$this')}
${methods('each filter reject sortBy', '$this', '@param callable(T) $look')}
${methods('map flatMap', 'mixed', '@param callable(T) $look')}
}
`

function methods(names: string, result: string, more = ''): string {
  return names.replace(
    /\w+/g,
    (name) => `/**\n * ${more}\n * @return ${result}\n */\nfunction ${name}($look = null) {}\n`,
  )
}

function generic(names: string, result: string, more: string): string {
  return names.replace(
    /\w+/g,
    (name) =>
      `/**\n * @template T\n * @param array<T> $items\n * ${more}\n * @return ${result}\n */\nfunction ${name}($items, $look) {}\n`,
  )
}
