import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { compare, measureFlows, parseCallTruth, scoreCalls, typescriptCallTruth } from '@codemap/bench'
import { exportGraph } from '@codemap/sdk'
import { expect, test } from 'vitest'
import { graphOf } from '../../../tooling/fixture.js'
import { makeFolder, projectRoot } from '../../../tooling/folders.js'

const SOURCE =
  'function a() {}\nfunction b() {}\na()\na()\nb()\nb()\nglobalThis.x.b()\nfunction c(f: () => void) { f(); Math.abs(1) }\n'

test('wrong edges cost precision, missed calls cost recall, and both are grouped by cause', async () => {
  const rows = [
    '# a comment',
    'a.ts 3 a a.ts 1 3 member function',
    'a.ts 4 a a.ts 2 4 member function',
    'a.ts 5 b -  5 bare ',
    'a.ts 6 b ?  6 bare ',
    'a.ts 7 b a.ts 2 7 member function',
  ]
  const truth = parseCallTruth(rows.map((row) => row.replaceAll(' ', '\t')).join('\r\n'))
  expect(scoreCalls(truth, exportGraph(await graphOf(`//- a.ts\n${SOURCE}`)))).toMatchObject({
    precision: 1 / 3,
    recall: 1 / 3,
    misses: {
      'resolved to the wrong target': ['a.ts:4 a'],
      'resolved to a namesake of something outside': ['a.ts:5 b'],
      'missed: external': ['a.ts:7 b'],
    },
  })
  expect(() => parseCallTruth('a.ts,3,a')).toThrow('line 1 of the truth')
})

test('the TypeScript compiler tells inside from outside, local and unknown', () => {
  const truth = typescriptCallTruth(makeFolder({ 'a.ts': SOURCE }), ['a.ts'])
  expect(truth.slice(3).map(({ name, reach }) => `${name} ${reach}`)).toEqual([
    'b inside',
    'b unknown',
    'f local',
    'abs outside',
  ])
  expect(truth[3].declarations).toEqual([{ file: 'a.ts', line: 2 }])
})

test('compare fails on a drop, on an excess and on a figure that was not measured', () => {
  const targets = { x: { recall: { min: 0.9 }, time: { max: 2 } } }
  expect(compare({ x: { recall: 0.9, time: 2 } }, targets)).toEqual([])
  expect(compare({ x: { recall: 0.8, time: 3 } }, targets)).toEqual([
    'x recall is 0.8, below 0.9',
    'x time is 3, above 2',
  ])
  const cwd = makeFolder({ 'results.json': '{}', 'targets.json': JSON.stringify(targets) })
  const run = spawnSync(
    process.execPath,
    [join(projectRoot, 'packages/bench/dist/bin.js'), 'compare', 'results.json', 'targets.json'],
    { cwd, encoding: 'utf8' },
  )
  expect([run.status, run.stdout]).toEqual([1, 'x recall was not measured\nx time was not measured\n'])
})

test('a key function is covered only if both of its lines are shown', async () => {
  const root = makeFolder({
    'a.ts': 'function start() {\n  finish()\n}\nfunction finish() {}\nfunction other() {\n  far()\n}\n',
  })
  const key = [
    { file: 'a.ts', line: 1, step: 2 },
    { file: 'a.ts', line: 4, step: 6 },
  ]
  const results = await measureFlows(root, [{ question: 'nothing', from: 'start', to: 'finish', connected: true, key }])
  expect(results).toMatchObject({
    question: [{ coverage: 0 }],
    names: [{ coverage: 0.5, chain: 0.5, wholeShare: 1 }],
    path: [{ connected: 1 }],
  })
})
