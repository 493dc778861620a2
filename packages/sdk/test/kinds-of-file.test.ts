import { exportGraph, findDeadCode, openFiles, openRepo } from '@codemap/sdk'
import { expect, test } from 'vitest'
import { commit, makeFolder, makeRepository, write } from '../../../tooling/folders.js'

const inMemory = (files) => openFiles(Object.entries(files).map(([path, text]) => ({ path, text })))
const callers = ({ graph }, id) => graph.edgesTo(id, ['invokes']).map(({ from }) => from)
const dead = ({ graph }) => findDeadCode(graph).symbols.map(({ node }) => node.id)

async function expectAsRebuilt(repo) {
  await repo.refresh()
  expect(exportGraph(repo.graph)).toEqual(exportGraph((await openRepo(repo.root, { cache: false })).graph))
}

test('a file whose name does not tell is known by how it starts', async () => {
  const kinds = {
    'bin/a': ['#!/usr/bin/python3.11 -u\n', 'python'],
    'bin/b': ['#!/usr/bin/env -S FLAG=1 node --enable-source-maps\r\n', 'javascript'],
    'v1.2/c': ['#!/usr/bin/env -S npx tsx\n', 'typescript'],
    d: ['#! /bin/sh\n', 'bash'],
    'e.cgi': ['#!/usr/bin/env ruby\n', 'ruby'],
    artisan: ['#!/usr/bin/env php\n<?php\n', 'php'],
    Rakefile: ['task :a\n', 'ruby'],
    'f.install': ['<?php\n', 'php'],
    'g.inc': ['<?php\n', 'php'],
    'h.inc': ['#include "a.h"\nint a;\n', 'c'],
    'i.inc': ['#include <vector>\nnamespace a {}\nint b;\n', 'cpp'],
    'pascal.inc': ['procedure A; begin end;\n', undefined],
    'debian/app.install': ['usr/bin\n', undefined],
    perl: ['#!/usr/bin/perl\n', undefined],
    'notes.md': ['#!/bin/sh\n', undefined],
  }
  const files = Object.fromEntries(Object.entries(kinds).map(([path, [text]]) => [path, text]))
  for (const { graph } of [await openRepo(makeFolder(files)), await inMemory(files)])
    expect(Object.keys(kinds).map((path) => graph.node(path).language)).toEqual(
      Object.values(kinds).map(([, name]) => name),
    )
})

test('a script is linked and compared, and may gain or lose its #! line', async () => {
  const root = makeRepository()
  const body = 'from logs import rotate\ndef main():\n    rotate()\n'
  commit(root, 'first', { 'bin/tidy': body, 'logs.py': 'def rotate(): pass\n' })
  const repo = await openRepo(root)
  expect(callers(repo, 'logs.py#rotate')).toEqual([])
  write(root, { 'bin/tidy': `#!/usr/bin/env python3\n${body}` })
  await expectAsRebuilt(repo)
  expect(callers(repo, 'logs.py#rotate')).toEqual(['bin/tidy#main'])
  expect((await repo.changes()).symbols).toContain('bin/tidy#main')
  commit(root, 'second')
  for (const _ of ['read', 'stored'])
    expect(callers(await openRepo(root, { ref: 'HEAD' }), 'logs.py#rotate')).toEqual(['bin/tidy#main'])
  write(root, { 'bin/tidy': body })
  await expectAsRebuilt(repo)
  expect(repo.graph.node('bin/tidy').language).toBeUndefined()
})

test('a CUDA launch is a call, and Arduino calls setup and loop', async () => {
  const repo = await inMemory({
    'limit.cuh': '__host__ __device__ inline float limit(float v) { return v; }\n',
    'scale.cu': `#include "limit.cuh"
template <int N> __global__ void __launch_bounds__(256) scale(float *p) { __shared__ float s[N]; limit(p[0]); }
void start(float *p, int n) { scale<4><<<(n + 3) >> 2, dim3(4, 1)>>>(p); }
`,
    'blink.ino': 'static void flash() {}\nvoid setup() {}\nvoid loop() { flash(); }\n',
  })
  expect(repo.diagnostics).toEqual([])
  expect(callers(repo, 'limit.cuh#limit')).toEqual(['scale.cu#scale'])
  expect(callers(repo, 'scale.cu#scale')).toEqual(['scale.cu#start'])
  expect(repo.graph.node('blink.ino#loop').entry).toBe('main')
})

test('a copy of a library is vendored, and a package of its own with a licence is not', async () => {
  const code = 'function unused() {}\nexport {}\n'
  const roles = {
    'public/libs/editor/a.js': 'vendored',
    'server/deps/zip/src/a.js': 'vendored',
    'theme/chart/a.js': 'vendored',
    'libs/own/a.js': 'source',
    'enterprise/a.js': 'source',
    'public/lib/a.js': 'source',
  }
  const files = {
    ...Object.fromEntries(Object.keys(roles).map((path) => [path, code])),
    ...Object.fromEntries(
      ['server/deps/zip', 'theme/chart', 'libs/own', 'enterprise'].map((at) => [`${at}/LICENSE`, '']),
    ),
    'theme/chart/a.min.js': '',
    'libs/own/package.json': '{}',
  }
  const repo = await openRepo(makeFolder(files))
  for (const { graph } of [repo, await inMemory(files)])
    expect(Object.keys(roles).map((path) => graph.node(path).role)).toEqual(Object.values(roles))
  expect(dead(repo)).toHaveLength(3)
  write(repo.root, { 'server/deps/zip/LICENSE': null })
  await expectAsRebuilt(repo)
  expect(dead(repo)).toContain('server/deps/zip/src/a.js#unused')
})

test("a computed key of a type is a use, and so is a call in a page's own script", async () => {
  const repo = await inMemory({
    'brand.ts': 'declare const brand: unique symbol\nexport type Id = string & Readonly<{ [brand]: never }>[]\n',
    'theme.js': 'function pickTheme() {}\nfunction flipTheme() {}\nfunction dropTheme() {}\n',
    'base.html':
      '<script src="theme.js"></script>\n<script>\n  pickTheme() // dropTheme()\n</script>\n<a onclick="flipTheme()">\n',
  })
  expect(dead(repo)).toEqual(['theme.js#dropTheme'])
})
