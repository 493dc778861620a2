import { mineCoChange } from '@codemap/cochange'
import { expect, test } from 'vitest'

/** Oldest first. `a>b` is a rename and `-a` a deletion. */
function history(...commits) {
  const fileOf = (text) => {
    const [previousPath, path] = text.split('>')
    if (path) return { path, status: 'renamed', previousPath }
    return { path: text.replace(/^-/, ''), status: text.startsWith('-') ? 'deleted' : 'modified' }
  }
  return commits.map((files, time) => ({ id: String(time), time, subject: '', files: files.split(' ').map(fileOf) }))
}
const pairs = (edges) => edges.map(({ from, to, support, confidence }) => `${from} ${to} ${support} ${confidence}`)

test('support counts shared commits, and confidence their share of the first file’s', () => {
  expect(pairs(mineCoChange(history('a b', 'a b', 'a', 'a c#')))).toEqual([
    'a b 2 0.5',
    'a c%23 1 0.25',
    'b a 2 1',
    'c%23 a 1 1',
  ])
  expect(mineCoChange(history('a b', 'a b', 'a c'), { minSupport: 2 })).toHaveLength(2)
})

test('a pair is followed across renames, and a name that is reused starts afresh', () => {
  const commits = history('a x', 'a>b x', 'b>c x', 'c x', 'a y')
  expect(pairs(mineCoChange(commits))).toEqual(['a y 1 1', 'c x 4 1', 'x c 4 1', 'y a 1 1'])
  expect(mineCoChange(commits.toReversed())).toEqual(mineCoChange(commits))
})

test('sweeps and deleted files are left out', () => {
  const sweep = Array.from({ length: 100 }, (_, index) => `f${index}`).join(' ')
  expect(mineCoChange(history(sweep, 'a b', '-b'))).toEqual([])
})

test('small and recent commits weigh more', () => {
  const weights = Object.fromEntries(
    mineCoChange(history('a old', 'a big x y z', 'a new'), { halfLife: 2 })
      .filter(({ from }) => from === 'a')
      .map(({ to, weight }) => [to, weight]),
  )
  expect(weights.new).toBeCloseTo(weights.old * 2)
  expect(weights.big).toBeLessThan(weights.old)
})
