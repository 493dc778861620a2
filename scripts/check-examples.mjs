// Checks the types of the programs in examples/ and of the `js` blocks in the docs, against the packages' sources.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import ts from 'typescript'
import { packageNames, root } from './workspace.mjs'

const inFolder = (folder, ending) =>
  readdirSync(join(root, folder))
    .filter((name) => ending.test(name))
    .map((name) => `${folder}/${name}`)

const texts = new Map()
const add = (path, text) => texts.set(join(root, path).replaceAll('\\', '/'), text)
const read = (path) => readFileSync(join(root, path), 'utf8')
for (const path of [...inFolder('examples', /\.mjs$/), 'examples/browser/main.js']) add(path, read(path))
for (const page of [
  'README.md',
  ...inFolder('docs', /\.md$/),
  ...packageNames.map((name) => `packages/${name}/README.md`),
]) {
  const text = read(page)
  // Blank lines keep each block at its line of the page.
  for (const { 1: code, index } of text.matchAll(/^```js(\n[\s\S]*?)^```/gm))
    add(`${page}.${index}.mjs`, text.slice(0, index).replace(/[^\n]/g, '') + code)
}

const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile)
const parsed = ts.parseJsonConfigFileContent(config, ts.sys, root)
// They are plain JavaScript, so they state no types and do not test for what they know to be there.
const options = { ...parsed.options, allowJs: true, checkJs: true, strict: false }
const host = ts.createCompilerHost(options)
host.readFile = (path) => texts.get(path) ?? ts.sys.readFile(path)
const program = ts.createProgram([...texts.keys()], options, host)
const problems = [...texts.keys()]
  .map((path) => program.getSourceFile(path))
  .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
if (problems.length > 0) {
  console.error(ts.formatDiagnostics(problems, host))
  process.exitCode = 1
}
