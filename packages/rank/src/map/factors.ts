/** A factor for each of `names` by its position, which is 1 unless `given` has another. */
export function factors(names: readonly (string | undefined)[], given: Record<string, number>): Float64Array {
  return Float64Array.from(names, (name = '') => (Object.hasOwn(given, name) ? given[name] : 1))
}
