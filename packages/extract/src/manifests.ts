/**
 * Reads what manifests say about module lookup, and nothing else: they may hold secrets.
 *
 * @module
 */
import type { Manifest } from '@codemap/core/lowered'
import { type ParseError, parse as parseJsonc, printParseErrorCode } from 'jsonc-parser'
import { parse as parseToml } from 'smol-toml'
import type { ManifestFormat } from './manifest-names.js'

type Table = Record<string, unknown>

/** A reader throws for text that it cannot parse. */
export const MANIFEST_READERS: Record<ManifestFormat, (text: string) => Manifest | null> = {
  package: readPackage,
  tsconfig: readTsconfig,
  'go-module': readGoModule,
  crate: readCrate,
  'python-project': readPythonProject,
  'setup.cfg': () => ({ kind: 'python-project', roots: [] }),
}

function readTsconfig(text: string): Manifest {
  const config = readJson(text)
  const { baseUrl, paths, rootDirs } = table(config.compilerOptions)
  const { files, include, exclude } = config
  const lists = Object.entries({ rootDirs, files, include, exclude }).filter(([, value]) => Array.isArray(value))
  return {
    kind: 'tsconfig',
    extends: strings(config.extends),
    references: list(config.references).flatMap((reference) => strings(table(reference).path)),
    ...(typeof baseUrl === 'string' && { baseUrl }),
    ...(paths !== undefined && { paths: mapValues(table(paths), strings) }),
    ...mapValues(Object.fromEntries(lists), strings),
  }
}

function readPackage(text: string): Manifest {
  const json = readJson(text)
  const hasSubpaths = Object.keys(table(json.exports)).some((key) => key.startsWith('.'))
  const entries = mapValues(
    { ...(hasSubpaths ? table(json.exports) : { '.': json.exports }), ...table(json.imports) },
    leaves,
  )
  entries['.'] = [
    ...strings(json.source),
    ...(entries['.'] ?? []),
    ...[json.module, json.main, json.types].flatMap(strings),
  ]
  return {
    kind: 'package',
    ...(typeof json.name === 'string' && { name: json.name }),
    entries,
    closed: json.exports !== undefined,
    commands: leaves(json.bin),
    dependencies: [json.dependencies, json.devDependencies, json.peerDependencies].flatMap((group) =>
      Object.keys(table(group)),
    ),
  }
}

function readGoModule(text: string): Manifest | null {
  const path = /^[ \t]*module[ \t]+"?([^\s"]+)/m.exec(text)?.[1]
  // An empty go.mod is the usual way to keep a folder out of the module above it.
  return path ? { kind: 'go-module', path } : null
}

function readCrate(text: string): Manifest {
  const toml: Table = parseToml(text)
  const [name] = [table(toml.lib).name, table(toml.package).name].flatMap(strings)
  const [library] = strings(table(toml.lib).path)
  const [packageName] = strings(table(toml.package).name)
  const dependencies = [toml, ...Object.values(table(toml.target)).map(table)].flatMap((holder) =>
    ['build-dependencies', 'dev-dependencies', 'dependencies'].flatMap((key) => Object.entries(table(holder[key]))),
  )
  const renamesIn = (entries: [string, unknown][]): Record<string, string> =>
    Object.fromEntries(entries.flatMap(([alias, spec]) => strings(table(spec).package).map((real) => [alias, real])))
  const enabled = new Set(['default'])
  for (const feature of enabled)
    for (const implied of strings(table(toml.features)[feature])) enabled.add(implied.replace(/^dep:|\/.*/g, ''))
  return {
    kind: 'crate',
    disabled: Object.entries(table(toml.dependencies))
      .filter(([alias, spec]) => table(spec).optional && !enabled.has(alias))
      .map(([alias]) => alias),
    ...(name !== undefined && { name }),
    ...(library !== undefined && { library }),
    targets: [toml.bin, toml.test, toml.example, toml.bench]
      .flatMap(list)
      .flatMap((target) => strings(table(target).path)),
    ...(packageName !== undefined && { package: packageName }),
    renames: renamesIn(dependencies),
    inherited: dependencies.filter(([, spec]) => table(spec).workspace === true).map(([alias]) => alias),
    sharedRenames: renamesIn(Object.entries(table(table(toml.workspace).dependencies))),
  }
}

function readPythonProject(text: string): Manifest {
  const tool = table(parseToml(text).tool)
  const setuptools = table(tool.setuptools)
  const roots = [
    table(table(setuptools.packages).find).where,
    table(setuptools['package-dir'])[''],
    table(table(tool.pytest).ini_options).pythonpath,
    ...list(table(tool.poetry).packages).map((entry) => table(entry).from),
  ]
  return { kind: 'python-project', roots: roots.flatMap(strings) }
}

function readJson(text: string): Table {
  const errors: ParseError[] = []
  const json: unknown = parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  if (errors.length === 0) return table(json)
  const line = text.slice(0, errors[0].offset).split('\n').length
  throw new Error(`invalid JSON on line ${line} (${printParseErrorCode(errors[0].error)})`)
}

/** Every string in nested export conditions, with declaration files last. */
function leaves(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return strings(value)
  const all = Object.values(value).flatMap(leaves)
  const isDeclaration = (path: string): boolean => /\.d\.[cm]?ts$/.test(path)
  return [...all.filter((path) => !isDeclaration(path)), ...all.filter(isDeclaration)]
}

function mapValues(source: Table, read: (value: unknown) => string[]): Record<string, string[]> {
  return Object.fromEntries(Object.entries(source).map(([key, value]) => [key, read(value)]))
}

function table(value: unknown): Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Table) : {}
}

function list(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value]
}

function strings(value: unknown): string[] {
  return list(value).filter((item) => typeof item === 'string')
}
