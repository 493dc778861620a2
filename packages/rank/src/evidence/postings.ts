import { addTerm, keyOf, type TermKeys, termKeysFrom } from './term-keys.js'

/** A sparse table of files and keys, such as terms or used symbols, which can be read from either side. */
export interface Postings {
  /** The keys of file `f` are `keys[starts[f]]` up to `keys[starts[f + 1]]`. */
  starts: Int32Array
  keys: Int32Array
  /** The files of key `k` are `files[keyStarts[k]]` up to `files[keyStarts[k + 1]]`. */
  keyStarts: Int32Array
  files: Int32Array
  /** For each key, the square of its rarity. */
  worth: Float32Array
  /** For each file, the length of its keys as a vector of rarities. */
  norms: Float64Array
}

/** Keys are from 0 up to `keyCount`, and no file has one twice. */
export function postingsOf(starts: Int32Array, keys: Int32Array, keyCount: number): Postings {
  const fileCount = starts.length - 1
  const keyStarts = new Int32Array(keyCount + 1)
  for (let index = 0; index < keys.length; index++) keyStarts[keys[index] + 1]++
  const worth = new Float32Array(keyCount)
  for (let key = 0; key < keyCount; key++) {
    if (keyStarts[key + 1] > 0) worth[key] = Math.log((fileCount + 1) / keyStarts[key + 1]) ** 2
    keyStarts[key + 1] += keyStarts[key]
  }
  const next = keyStarts.slice()
  const files = new Int32Array(keys.length)
  const norms = new Float64Array(fileCount)
  for (let file = 0; file < fileCount; file++) {
    for (let index = starts[file]; index < starts[file + 1]; index++) {
      files[next[keys[index]]++] = file
      norms[file] += worth[keys[index]]
    }
    norms[file] = Math.sqrt(norms[file])
  }
  return { starts, keys, keyStarts, files, worth, norms }
}

/** Postings whose keys stand for terms. */
export interface TermPostings extends Postings {
  /** The keys of those terms that some file has. */
  keysFor(terms: Iterable<number>): number[]
}

/** The same as plain data, which can be stored. */
export interface NumberedTerms extends Postings {
  keysByTerm: TermKeys
}

export function postingsOfTerms(numbered: NumberedTerms): TermPostings {
  const keyFor = (term: number): number | [] => {
    const key = keyOf(numbered.keysByTerm, term)
    return key >= 0 && numbered.keyStarts[key] < numbered.keyStarts[key + 1] ? key : []
  }
  return { ...numbered, keysFor: (terms) => [...terms].flatMap(keyFor) }
}

/**
 * `lists` has the terms of each file, or the file's position in `earlier` if they are as they were there. Those keep
 * their keys, and so do terms that no file has any more.
 */
export function numberTerms(lists: (ArrayLike<number> | number)[], earlier?: NumberedTerms): NumberedTerms {
  const parts = lists.map((list) => (typeof list === 'number' ? keysOf(earlier as Postings, list) : list))
  const starts = new Int32Array(lists.length + 1)
  for (const [file, part] of parts.entries()) starts[file + 1] = starts[file] + part.length
  const keys = new Int32Array(starts[lists.length])
  const known = termKeysFrom(earlier?.keysByTerm)
  for (const [file, part] of parts.entries()) {
    if (typeof lists[file] === 'number') keys.set(part, starts[file])
    else for (let index = 0; index < part.length; index++) keys[starts[file] + index] = addTerm(known, part[index])
  }
  return { ...postingsOf(starts, keys, known.count), keysByTerm: known }
}

export function keysOf({ starts, keys }: Postings, file: number): Int32Array {
  return keys.subarray(starts[file], starts[file + 1])
}

export function filesOf({ keyStarts, files }: Postings, key: number): Int32Array {
  return files.subarray(keyStarts[key], keyStarts[key + 1])
}

/** For each file, the sum of `weigh` over those of `keys` that it has. */
export function overlaps(
  postings: Postings,
  keys: Iterable<number>,
  weigh: (key: number, files: number) => number,
): Float64Array {
  const { keyStarts, files, norms } = postings
  const sums = new Float64Array(norms.length)
  for (const key of keys) {
    const weight = weigh(key, keyStarts[key + 1] - keyStarts[key])
    for (let index = keyStarts[key]; index < keyStarts[key + 1]; index++) sums[files[index]] += weight
  }
  return sums
}

/** For each file, the cosine of its keys and these, with rare ones counting most. */
export function cosines(postings: Postings, keys: Iterable<number>): Float64Array {
  const { worth, norms } = postings
  let squares = 0
  const sums = overlaps(postings, keys, (key) => {
    squares += worth[key]
    return worth[key]
  })
  return sums.map((sum, file) => sum && sum / (norms[file] * Math.sqrt(squares)))
}
