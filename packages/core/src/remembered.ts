/** A function that works out its result once for each key. */
export function remembered<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const known = new Map<Key, Result>()
  return (key) => {
    let result = known.get(key)
    if (result === undefined && !known.has(key)) {
      result = compute(key)
      known.set(key, result)
    }
    return result as Result
  }
}
