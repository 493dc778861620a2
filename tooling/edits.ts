/** Seeded random changes to a set of files, of the kinds that make an incremental index go wrong. */
import { posix } from 'node:path'
import { languageOf } from '@codemap/extract'

/** Gives a function that makes the next change, as `{ path: text }` with `null` for a deleted file, and applies it to `files`. */
export function randomEditor(files, seed) {
  let state = seed
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * limit)
  }
  const pick = (items) => items[below(items.length)]
  const original = new Map(files)
  const touched = new Set()
  const wordsIn = (text) => text.match(/[A-Za-z_]\w+/g) ?? ['none']
  const inLines = (change) => (path, text) => {
    const lines = text.split('\n')
    change(lines, below(lines.length))
    return { [path]: lines.join('\n') }
  }
  const elsewhere = (path) =>
    posix.join(posix.dirname(pick([path, ...files.keys()])), pick(['', '', 'new_']) + posix.basename(path))
  const renameWord = (path, text) => ({
    [path]: text.replace(new RegExp(`\\b${pick(wordsIn(text))}\\b`, 'g'), pick(['fresh', pick(wordsIn(text))])),
  })
  const swapWord = inLines((lines, at) => {
    lines[at] = lines[at].replace(pick(wordsIn(lines[at])), pick(wordsIn(lines.join(' '))))
  })
  const restore = () => Object.fromEntries([...touched].map((path) => [path, original.get(path) ?? null]))
  const changes = [
    inLines((lines, at) => lines.splice(at, 1)),
    inLines((lines, at) => lines.splice(at, 0, pick(lines))),
    inLines((lines, at) => lines.splice(below(lines.length), 0, ...lines.splice(at, 1 + below(3)))),
    swapWord,
    swapWord,
    renameWord,
    renameWord,
    (path, text) => ({ [elsewhere(path)]: text }),
    (path) => ({ [path]: null }),
    (path, text) => ({ [path]: null, [elsewhere(path)]: text }),
    () => {
      const manifest = pick([...files.keys()].filter((path) => languageOf(path) === 'manifest'))
      return manifest ? pick([renameWord, swapWord, (path) => ({ [path]: null })])(manifest, files.get(manifest)) : {}
    },
    restore,
    restore,
  ]
  return () => {
    const path = pick([...files.keys()])
    const change = path === undefined ? restore() : pick(changes)(path, files.get(path))
    for (const [changed, text] of Object.entries(change)) {
      touched.add(changed)
      if (text === null) files.delete(changed)
      else files.set(changed, text)
    }
    return change
  }
}
