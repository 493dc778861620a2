/** The manual's lines for other agent frameworks, against those frameworks as they are published. */
import { spawnSync } from 'node:child_process'
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { npm } from '../../scripts/workspace.mjs'
import { makeFolder, projectRoot, write } from '../folders.js'

const PACKAGES = [
  'ai@7.1.5',
  '@langchain/core@1.5.1',
  'openai@7.79.0',
  '@anthropic-ai/sdk@1.25.0',
  '@types/json-schema@7.0.15',
  '@types/node@20.19.43',
]

test('the tool fits the types of each framework, and answers through those that call it', () => {
  const app = makeFolder({ 'package.json': '{ "private": true, "type": "module" }' })
  npm(['install', '--loglevel=error', '--ignore-scripts', ...PACKAGES], { cwd: app })
  mkdirSync(join(app, 'node_modules/@codemap'))
  symlinkSync(join(projectRoot, 'packages/sdk'), join(app, 'node_modules/@codemap/sdk'), 'junction')
  const manual = readFileSync(join(projectRoot, 'docs/agents.md'), 'utf8')
  const [vercel, langchain, providers] = manual.split('### In a framework')[1].match(/(?<=^```ts\n)[\s\S]*?(?=^```)/gm)
  const programs = { 'vercel.ts': vercel, 'langchain.ts': langchain, 'providers.ts': providers }
  write(app, {
    ...programs,
    'project/till.py': 'def open_till(): pass\n',
    'ask.js': `const input = { query: 'show open_till' }
console.log(await (await import('./vercel.js')).explore.execute(input, {}))
console.log(await (await import('./langchain.js')).explore.invoke(input))`,
  })
  const node = (cwd, ...args) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' })
  const flags = ['--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2023']
  const tsc = join(projectRoot, 'node_modules/typescript/bin/tsc')
  expect(node(app, tsc, ...Object.keys(programs), ...flags)).toMatchObject({ status: 0, stdout: '' })
  const { stdout, stderr } = node(join(app, 'project'), '../ask.js')
  expect(stdout.match(/def open_till/g), stderr).toHaveLength(2)
})
