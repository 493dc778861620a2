/** What `review` calls broken: after an edit that is known to break some calls, and in real commits, which seldom do. */
import { createHash } from 'node:crypto'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readCommits } from '@codemap/cochange/git'
import type { CodeGraph, Finding } from '@codemap/sdk'
import type { CallSite } from '../calls/call-site.js'
import { withCheckout } from './checkout.js'

/** A function, and the calls that a compiler binds to it. */
interface Target {
  file: string
  line: number
  name: string
  sites: CallSite[]
}

/** For each kind of edit: the calls that it breaks, and those of them that no finding has. */
export type Breakage = Record<string, { sites: number; missed: string[] }>

const PARAMETERS: Record<string, string> = {
  py: 'extra',
  go: 'extra string',
  java: 'String extra',
  rs: 'extra: u8',
  ts: 'extra: string',
  tsx: 'extra: string',
}

/** Renames `count` functions, gives as many a required parameter, and deletes as many files, one edit at a time. */
export function measureBreakage(root: string, truth: CallSite[], count: number): Promise<Breakage> {
  return withCheckout(root, async ({ repo, set }) => {
    await set('HEAD')
    await repo.refresh()
    const targets = targetsIn(truth).filter((target) => standsAlone(repo.graph, target))
    const results: Breakage = {}
    for (const [kind, edit] of Object.entries({ renamed, withParameter, deleted: () => '' })) {
      results[kind] = { sites: 0, missed: [] }
      let done = 0
      for (const target of shuffled(targets, kind)) {
        const path = join(repo.root, target.file)
        const text = readFileSync(path, 'utf8')
        const edited = edit(text, target)
        if (edited === undefined) continue
        const sites = kind === 'deleted' ? callsInto(truth, target.file) : target.sites
        if (kind === 'deleted') rmSync(path)
        else writeFileSync(path, edited)
        const { findings } = await repo.review({ reach: false })
        writeFileSync(path, text)
        results[kind].sites += sites.length
        for (const site of sites)
          if (!findings.some((finding) => names(finding, site))) results[kind].missed.push(`${site.file}:${site.line}`)
        if (++done === count) break
      }
    }
    return results
  })
}

/** The first `broken` finding of each of the latest commits that has one. */
export function brokenInCommits(root: string, count: number): Promise<Map<string, Finding>> {
  return withCheckout(root, async ({ repo, set }) => {
    const found = new Map<string, Finding>()
    for (const { id } of (await readCommits(root, { limit: count + 1 })).slice(0, -1)) {
      await set(id, `${id}^`)
      const broken = (await repo.review({ reach: false })).findings.find(({ kind }) => kind === 'broken')
      if (broken) found.set(id, broken)
    }
    return found
  })
}

function targetsIn(truth: CallSite[]): Target[] {
  const targets = new Map<string, Target>()
  for (const site of truth) {
    const [{ file = '', line = 0 } = {}, other] = site.declarations
    if (site.reach !== 'inside' || other || site.kind === 'ctor' || site.form === 'jsx') continue
    const target = targets.get(`${file}:${line}`) ?? { file, line, name: site.name, sites: [] }
    targets.set(`${file}:${line}`, target)
    target.sites.push(site)
  }
  return [...targets.values()].filter(({ file, sites }) => sites.some((site) => site.file !== file))
}

/** A call of an overload or an override may still work when that is gone. */
function standsAlone(graph: CodeGraph, { file, line, name }: Target): boolean {
  const namesakes = graph.symbolsIn(file).filter((node) => node.name === name)
  const own = namesakes.find((node) => node.line === line && (node.kind === 'function' || node.kind === 'method'))
  return (
    own !== undefined &&
    !own.declarations &&
    namesakes.every((node) => node === own || node.parent !== own.parent) &&
    graph.edgesFrom(own.id, ['overrides']).length === 0
  )
}

function shuffled(targets: Target[], seed: string): Target[] {
  const hashOf = ({ file, name }: Target): string => createHash('sha1').update(`${seed} ${file} ${name}`).digest('hex')
  return targets
    .map((target) => ({ target, hash: hashOf(target) }))
    .sort((a, b) => (a.hash < b.hash ? -1 : 1))
    .map(({ target }) => target)
}

function callsInto(truth: CallSite[], path: string): CallSite[] {
  return truth.filter(
    ({ file, reach, form, declarations }) =>
      reach === 'inside' && form !== 'jsx' && file !== path && declarations.every((each) => each.file === path),
  )
}

function names({ kind, file, line }: Finding, site: CallSite): boolean {
  return kind === 'broken' && file === site.file && site.startLine <= line && line <= site.line
}

function renamed(text: string, target: Target): string | undefined {
  return withLine(text, target, (line) =>
    line.replace(new RegExp(`\\b${target.name.replace(/\W/g, '.')}\\b`), '$&Anew'),
  )
}

/** Only where every parameter is required and on one line, since another call might still fit. */
function withParameter(text: string, target: Target): string | undefined {
  const parameter = PARAMETERS[target.file.replace(/.*\./, '')]
  const list = new RegExp(`(\\b${target.name.replace(/\W/g, '.')}(?: = )?\\()((?:[^()=?*.]|\\*(?=[A-Z]))*)\\)`)
  return withLine(text, target, (line) =>
    parameter
      ? line.replace(list, (_, head, others) => `${head}${others}${others.trim() ? ', ' : ''}${parameter})`)
      : line,
  )
}

function withLine(text: string, { line }: Target, edit: (line: string) => string): string | undefined {
  const lines = text.split('\n')
  const edited = edit(lines[line - 1])
  return edited === lines[line - 1] ? undefined : lines.with(line - 1, edited).join('\n')
}
