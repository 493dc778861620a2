/** Judges call edges by what ran, which unlike a compiler can tell where a call on an untyped value leads. */
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { delimiter, join, relative, sep } from 'node:path'
import { type CodeGraph, openRepo } from '@codemap/sdk'
import type { Command } from 'commander'
import type { Report } from '../report.js'
import { withScratch } from '../scratch.js'
import { PYTHON_TRACER, RUBY_TRACER } from './tracers.js'

/** A call that ran. Paths are relative to the root, and a callee outside it has none. */
export interface TracedCall {
  file: string
  line: number
  name: string
  callee?: { file: string; line: number }
}

export interface TracedScore {
  /** How many sites ran a function of the repository. */
  sites: number
  recall: number
  precision: number
  /** Like `precision`, with an edge also wrong at a site where only outside code ran. */
  strictPrecision: number
  /** How many of the edges that `strictPrecision` judges are guesses, and the share of those that is right. */
  guesses: number
  guessPrecision: number
  misses: Record<string, string[]>
}

export function addTracedCommand(program: Command, report: Report): void {
  program
    .command('traced <root> <command...>')
    .description('precision and recall of call edges, judged by what ran under a Python or Ruby command')
    .option('--examples <n>', 'how many misses of each cause to list', '3')
    .action(async (root: string, command: string[], { examples }: { examples: string }) => {
      const calls = await traceCalls(root, command)
      const repo = await openRepo(root, { cache: false })
      const { misses, ...figures } = scoreTraced(repo.graph, calls)
      await repo.close()
      report.add(`traced/${report.nameOf(root)}`, figures)
      for (const [cause, places] of Object.entries(misses))
        console.log(`  ${places.length} ${cause}: ${places.slice(0, Number(examples)).join(', ')}`)
    })
}

/** Runs a command in the current folder. Tests that fail under it have still made their calls, so its status is ignored. */
function traceCalls(written: string, [command, ...args]: string[]): Promise<TracedCall[]> {
  const root = realpathSync(written)
  return withScratch(async (folder) => {
    const out = join(folder, 'calls.tsv')
    writeFileSync(join(folder, 'sitecustomize.py'), PYTHON_TRACER)
    writeFileSync(join(folder, 'codemap_tracer.rb'), RUBY_TRACER)
    const before = (name: string): string => [folder, process.env[name]].filter(Boolean).join(delimiter)
    const env = {
      ...process.env,
      CODEMAP_TRACE_ROOT: root,
      CODEMAP_TRACE_OUT: out,
      PYTHONPATH: before('PYTHONPATH'),
      RUBYLIB: before('RUBYLIB'),
      RUBYOPT: `${process.env.RUBYOPT ?? ''} -rcodemap_tracer`,
    }
    const { error } = spawnSync(command, args, { env, stdio: 'ignore' })
    if (error) throw new Error(`${command} could not be run: ${error.message}`)
    const rows = existsSync(out) ? readFileSync(out, 'utf8').split(/\r?\n/).filter(Boolean) : []
    if (rows.length === 0)
      throw new Error(`${command} made no call from ${root}; pass a Python or Ruby command that runs the code there`)
    const inRoot = (path: string): string => relative(root, path).replaceAll(sep, '/')
    return rows.map((row) => {
      const [path, line, name, calleePath, calleeLine] = row.split('\t')
      const callee = calleePath.startsWith(root + sep)
        ? { file: inRoot(calleePath), line: Number(calleeLine) }
        : undefined
      return { file: inRoot(path), line: Number(line), name, callee }
    })
  })
}

/** A site is found if an edge from it ends at a function that ran there, or at a method which that function overrides. */
export function scoreTraced(graph: CodeGraph, calls: TracedCall[]): TracedScore {
  const placeOf = ({ file, line, name }: Omit<TracedCall, 'callee'>): string => `${file}:${line} ${name}`
  const bases = new Map<string, string[]>()
  const linked = new Map<string, { to: string; isGuess: boolean }[]>()
  for (const { kind, from, to, sites } of graph.edges()) {
    if (kind === 'overrides') bases.set(from, [...(bases.get(from) ?? []), to])
    for (const site of kind === 'invokes' || kind === 'dispatches' ? sites : [])
      linked.set(placeOf(site), [...(linked.get(placeOf(site)) ?? []), { to, isGuess: site.provenance === 'guessed' }])
  }

  const sources = new Set(graph.files().flatMap(({ file, role }) => (role === 'source' ? file : [])))
  const ran = new Map<string, Set<string>>()
  for (const { callee, ...site } of calls) {
    if (!sources.has(site.file) || (callee && !sources.has(callee.file))) continue
    const symbols = (callee ? graph.symbolsIn(callee.file) : []).filter(
      ({ name, startLine, endLine }) =>
        name === site.name && callee && startLine <= callee.line && callee.line <= endLine,
    )
    if (callee && symbols.length === 0) continue
    const ids = new Set([...(ran.get(placeOf(site)) ?? []), ...symbols.map(({ id }) => id)])
    for (const id of ids) for (const base of bases.get(id) ?? []) ids.add(base)
    ran.set(placeOf(site), ids)
  }

  const verdicts = [...ran].flatMap(([place, ids]) => {
    const edges = linked.get(place) ?? []
    if (ids.size === 0 && edges.length === 0) return []
    const isRight = edges.some(({ to }) => ids.has(to))
    const verdict = isRight ? 'right' : edges.length === 0 ? 'missed' : ids.size > 0 ? 'wrong' : 'outside'
    return { place, verdict, isGuess: edges.some(({ isGuess }) => isGuess) }
  })
  const [right, missed, wrong, outside] = ['right', 'missed', 'wrong', 'outside'].map((wanted) =>
    verdicts.flatMap(({ verdict, place }) => (verdict === wanted ? place : [])).sort(),
  )
  const guesses = verdicts.filter(({ isGuess }) => isGuess)
  const sites = right.length + missed.length + wrong.length
  return {
    sites,
    recall: right.length / (sites || 1),
    precision: right.length / (right.length + wrong.length || 1),
    strictPrecision: right.length / (right.length + wrong.length + outside.length || 1),
    guesses: guesses.length,
    guessPrecision: guesses.filter(({ verdict }) => verdict === 'right').length / (guesses.length || 1),
    misses: { 'with no edge': missed, 'to the wrong target': wrong, 'to a namesake of what ran outside': outside },
  }
}
