import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { commit, makeFolder, makeRepository, projectRoot, write } from '../../../tooling/folders.js'

/** Each large part of the code, by a text that only it has. */
const PARTS = {
  parser: 'function extractSource(',
  resolver: 'function linkFile(',
  comparison: 'function compareGraphs(',
  queries: 'function findImpact(',
  flows: 'function planExploration(',
  forests: 'function probabilitiesBy(',
  map: 'function rankSymbols(',
  search: 'function findLines(',
  graphology: 'class UndirectedGraph ',
  report: 'function buildReport(',
}

const LISTENER = {
  'register.mjs': "import { register } from 'node:module'\nregister('./hooks.mjs', import.meta.url)\n",
  'hooks.mjs': `import { appendFileSync } from 'node:fs'
export function load(url, context, next) {
  if (url.startsWith('file:')) appendFileSync(new URL('loaded', import.meta.url), url + '\\n')
  return next(url, context)
}`,
}

function partsLoadedBy(root, ...args) {
  const listener = makeFolder(LISTENER)
  const flags = ['--import', pathToFileURL(join(listener, 'register.mjs')).href]
  const bin = join(projectRoot, 'packages/cli/dist/bin.js')
  const { status, stderr } = spawnSync(process.execPath, [...flags, bin, ...args], { cwd: root, encoding: 'utf8' })
  expect(status, stderr).toBe(0)
  const urls = readFileSync(join(listener, 'loaded'), 'utf8').trim().split('\n')
  const code = urls.map((url) => readFileSync(new URL(url), 'utf8')).join('\n')
  return Object.keys(PARTS).filter((name) => code.includes(PARTS[name]))
}

test('a command loads only the parts that it needs', () => {
  const root = makeRepository()
  const till = 'export function openTill() { ringBell() }\nfunction ringBell() {}\n'
  commit(root, 'Open the till', { 'till.ts': till })
  const loaded = (...args) => partsLoadedBy(root, ...args)
  expect(loaded('--help')).toEqual([])
  expect(loaded('index')).toEqual(['parser', 'resolver'])
  expect(loaded('index')).toEqual([])
  expect(loaded('explore', 'How does opening the till ring the bell?')).toEqual(['flows'])
  expect(loaded('show', 'openTill')).toEqual([])
  expect(loaded('search', 'ringBell')).toEqual(['search'])
  expect(loaded('callees', 'openTill')).toEqual(['queries'])
  expect(loaded('map')).toEqual(['map'])
  expect(loaded('report')).toEqual(expect.arrayContaining(['graphology', 'report']))

  write(root, { 'till.ts': `${till}export function closeTill() {}\n` })
  expect(loaded('hook', 'till.ts')).toEqual(['parser', 'resolver', 'comparison', 'queries', 'forests'])
  // The graph of the last commit was kept, so nothing is resolved again.
  expect(loaded('review')).not.toContain('resolver')
})
