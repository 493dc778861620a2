import { renderAnswer } from '@codemap/disclose'
import { findAffectedTests, findImpact, findPaths } from '@codemap/graph'
import { expect, test } from 'vitest'
import { graphOf } from '../../../tooling/fixture.js'

const CHAIN = `
//- steps.ts
export function a() { b() }
function b() { c() }
function c() { d() }
function d() { e() }
function e() { f() }
function f() { function next() {} }
//- other.ts
export function run(next) { next() }
//- steps.test.ts
import { a } from './steps'
a()
`

test('a long chain from a test is shown by its ends', async () => {
  const lines = renderAnswer('tests', findAffectedTests(await graphOf(CHAIN), 'f')).split('\n')
  expect(lines[0]).toContain(': steps.test.ts -> a -> (3 more) -> e -> f')
})

test('an impact that is cut does not give its count as the whole', async () => {
  const lines = renderAnswer('impact', findImpact(await graphOf(CHAIN), 'f', { limit: 1 })).split('\n')
  expect(lines[0]).toBe('Impact of steps.ts:6 f: at least 1 symbol in 1 file')
})

test("calls named like a function's locals are no doubt about a path to it", async () => {
  const graph = await graphOf(CHAIN)
  expect(renderAnswer('path', findPaths(graph, 'run', 'f'))).toMatch(/\n0 same-named calls unresolved\n$/)
  expect(findPaths(graph, 'a', 'f.next').unresolved).toHaveLength(1)
})
