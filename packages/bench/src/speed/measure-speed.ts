import { appendFileSync, cpSync, readdirSync, rmSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { fileEdges, openRepo, parseId } from '@codemap/sdk'
import { withScratch } from '../scratch.js'
import { median } from '../statistics.js'
import { type Cost, codemap, peer, type Tool } from './tools.js'

export interface SpeedOptions {
  /** A folder in which the peer is installed. */
  peer?: string
  runs: number
  query?: string
  tenth?: boolean
}

/** Quick commands are run this many times for each build. */
const REPEATS = 3
/** Files that were written a moment ago are read again on every run, which is not how a repository usually is. */
const SETTLE_MS = 3000

/** The tools take turns, each on its own copy, so that a change in the machine's load falls on both. */
export function measureSpeed(root: string, options: SpeedOptions): Promise<Record<string, number>> {
  return withScratch(async (scratch) => {
    const tools = [codemap(scratch), ...(options.peer ? [peer(options.peer, scratch)] : [])]
    const copies = tools.map(({ folder }, index) => {
      const copy = join(scratch, `copy${index}`)
      cpSync(root, copy, { recursive: true, verbatimSymlinks: true, filter: (path) => basename(path) !== folder })
      return copy
    })
    await setTimeout(SETTLE_MS)
    const inTurn = (times: number, run: (tool: Tool, copy: string) => Cost): Cost[] => {
      const rounds = Array.from({ length: times }, () => tools.map((tool, index) => run(tool, copies[index])))
      return tools.map((_, index) => typical(rounds.map((round) => round[index])))
    }
    const cold = inTurn(options.runs, buildAnew)
    const disk = tools.map(({ folder }, index) => megabytesIn(join(copies[index], folder)))
    const { files, used, names } = await survey(copies[0])
    let edits = 0
    const edit = (copy: string): void => appendFileSync(join(copy, used), commentIn(used, ++edits))
    const addCode = (copy: string): void => appendFileSync(join(copy, used), definitionIn(used, ++edits))
    const repeats = Math.max(3, options.runs * REPEATS)
    const asked = options.query ?? names
    const after = (change: typeof edit, run: (tool: Tool, copy: string) => Cost): Cost[] =>
      inTurn(repeats, (tool, copy) => {
        change(copy)
        return run(tool, copy)
      })
    const query = inTurn(Math.max(5, repeats), (tool, copy) => tool.ask(copy, asked))
    const edited = after(edit, (tool, copy) => tool.askAfterEdit(copy, asked))
    const update = after(edit, (tool, copy) => tool.update(copy))
    const grown = after(addCode, (tool, copy) => tool.askAfterEdit(copy, asked))
    const hook = after(addCode, (tool, copy) => tool.hook(copy, used))
    const refresh = [{ ms: await timeRefresh(copies[0], repeats, edit) }, update[1]]

    const figures: Record<string, number | undefined> = { files: files.length }
    for (const [name, [own, other]] of Object.entries({ cold, query, edited, grown, hook, update, refresh })) {
      figures[`${name}Ms`] = own.ms
      if (other) Object.assign(figures, { [`${name}PeerMs`]: other.ms, [`${name}Ratio`]: own.ms / other.ms })
    }
    Object.assign(figures, { memoryMb: cold[0].megabytes, memoryPeerMb: cold[1]?.megabytes })
    Object.assign(figures, { diskMb: disk[0], diskPeerMb: disk[1] })
    if (options.tenth) Object.assign(figures, againstTenth(copies[0], files, cold[0], tools[0]))
    return Object.fromEntries(
      Object.entries(figures).filter((entry): entry is [string, number] => entry[1] !== undefined),
    )
  })
}

function commentIn(path: string, count: number): string {
  return `\n${/\.(py|rb)$/.test(path) ? '#' : '//'} note ${count}\n`
}

/** An edit that no stored table outlasts. */
function definitionIn(path: string, count: number): string {
  const forms: Record<string, string> = {
    py: 'def NAME(): pass',
    rb: 'def NAME; end',
    go: 'func NAME() {}',
    rs: 'fn NAME() {}',
  }
  const ending = path.slice(path.lastIndexOf('.') + 1)
  const form = forms[ending] ?? (/^([cm]?[jt]sx?|php)$/.test(ending) ? 'function NAME() {}' : 'class NAME {}')
  return `\n${form.replace('NAME', `note${count}`)}\n`
}

function buildAnew(tool: Tool, root: string): Cost {
  rmSync(join(root, tool.folder), { recursive: true, force: true })
  return tool.build(root)
}

/** The source files, the one that most others use, and the names of the two leading symbols. */
async function survey(root: string): Promise<{ files: string[]; used: string; names: string }> {
  const repo = await openRepo(root)
  const files = repo.graph.files().map(({ file }) => file)
  if (files.length === 0) throw new Error('there are no source files to measure; pass a repository')
  const users = new Map<string, number>()
  for (const { to } of fileEdges(repo.graph)) users.set(to, (users.get(to) ?? 0) + 1)
  const [used] = [...users].sort(([, a], [, b]) => b - a).map(([id]) => parseId(id).file)
  const names = (await repo.map()).symbols.slice(0, 2).map((id) => repo.graph.node(id)?.name)
  await repo.close()
  return { files, used: used ?? files[0], names: names.join(' ') }
}

async function timeRefresh(root: string, times: number, edit: (root: string) => void): Promise<number> {
  const repo = await openRepo(root)
  const timings: number[] = []
  for (let run = 0; run < times; run++) {
    edit(root)
    const start = performance.now()
    const { parsed } = await repo.refresh()
    timings.push(performance.now() - start)
    if (parsed !== 1) throw new Error(`a refresh after one edit parsed ${parsed} files`)
  }
  await repo.close()
  return median(timings)
}

/** The cost of each byte of the whole, over that of each byte of the files that make its first tenth. */
function againstTenth(root: string, files: string[], whole: Cost, tool: Tool): Record<string, number | undefined> {
  const sizes = files.map((file) => statSync(join(root, file)).size)
  const total = sizes.reduce((sum, size) => sum + size, 0)
  let taken = 0
  for (let index = 0; taken < total / 10; taken += sizes[index++])
    cpSync(join(root, files[index]), join(`${root}-tenth`, files[index]))
  const part = typical(Array.from({ length: REPEATS }, () => buildAnew(tool, `${root}-tenth`)))
  const growth = (of?: number, over?: number): number | undefined => of && over && ((of / over) * taken) / total
  return { timeGrowth: growth(whole.ms, part.ms), memoryGrowth: growth(whole.megabytes, part.megabytes) }
}

function typical(costs: Cost[]): Cost {
  const memory = costs.flatMap(({ megabytes }) => megabytes ?? [])
  return { ms: median(costs.map(({ ms }) => ms)), megabytes: memory.length > 0 ? median(memory) : undefined }
}

function megabytesIn(folder: string): number {
  const stats = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, String(name))))
  return stats.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0) / 2 ** 20
}
