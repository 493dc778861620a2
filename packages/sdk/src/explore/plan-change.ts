/** What a task must touch: the files of every kind with their lines, the users of what it names, and a commit to copy. */
import { type CodeNode, type ExplorePlan, formatId, type Highlight, type SearchMatch } from '@codemap/core'
import { appendTo } from '@codemap/core/internal'
import type { ChangePlan, FileToTouch } from '@codemap/disclose/internal'
import { maskSecrets } from '@codemap/extract/internal'
import { findAffectedTests, findImpact } from '@codemap/graph/internal-queries'
import { isEditable, locate } from '@codemap/rank/internal'
import { placesToEdit, siblingMember, similarCommit } from '@codemap/rank/internal-explore'
import { textsOf } from '../files/file-source.js'
import type { History } from '../history.js'
import { search } from '../search/search.js'
import type { Snapshot } from '../snapshot.js'

const MOST = { located: 30, files: 12, tests: 5, spelled: 30, names: 4, read: 3 }
/**
 * Beside the probability that `locate` gives a file: what spelling a telling name adds, and being in the like commit;
 * and what that probability counts for in a file that lacks the name.
 */
const WORTH = { spells: 0.25, commit: 0.15, besideSpelled: 0.5 }
/** Files below this share of the best one's worth are left out. */
const FAINT = 0.06
/** These spell a name because of its past, which is no evidence. */
const RECORDS = /(^|\/)(migrations?|release-notes|changelog)\b/i

interface Evidence {
  worth: number
  reasons: string[]
  lines: number[]
}

export async function planChange(snapshot: Snapshot, history: History, plan: ExplorePlan): Promise<ChangePlan> {
  const { graph, source } = snapshot
  const { query, highlights, unknown = [] } = plan
  const named = highlights.flatMap(({ node, role }) => (role === 'named' ? node : []))
  const evidence = new Map<string, Evidence>()
  const note = (file: string, worth: number, reason?: string, lines: number[] = []): void => {
    const { reasons = [], ...own } = evidence.get(file) ?? { worth: 0, lines: [] }
    const isNew = reason !== undefined && !reasons.includes(reason.replaceAll('`', ''))
    evidence.set(file, {
      worth: own.worth + worth,
      reasons: isNew ? [...reasons, reason] : reasons,
      lines: [...own.lines, ...lines],
    })
  }
  for (const node of named)
    note(node.file, 1, node.kind === 'file' ? 'named' : `defines ${node.name}`, [node.line ?? 1])

  const sibling = siblingMember(graph, query)
  const members = named.filter(({ kind }) => !['class', 'struct', 'interface', 'file', 'module'].includes(kind))
  const spelled = [...members.map(({ name }) => name), ...unknown].slice(0, MOST.names)
  const spelling = new Set<string>()
  for (const name of spelled.length > 0 || !sibling ? spelled : [sibling.member.name]) {
    const beside = spelled.length > 0 ? undefined : sibling
    const all = await linesSpelling(snapshot, name, beside?.owner)
    for (const file of all.keys()) spelling.add(file)
    const byFile = new Map([...all].filter(([file]) => !RECORDS.test(file)))
    const reason = beside ? `has ${name}, a sibling in ${beside.owner.name}` : `has ${name}`
    const worth = WORTH.spells * Math.min(1, MOST.spelled / byFile.size)
    for (const [file, matches] of byFile)
      note(
        file,
        worth,
        reason,
        matches.map(({ line }) => line),
      )
  }
  const located = locate(graph, query, { history: history.index(), files: 'all', limit: MOST.located })
  const isSpelled = evidence.size > named.length
  for (const { file, score, reasons } of located.files)
    note(
      file,
      score * (isSpelled && !evidence.has(file) ? WORTH.besideSpelled : 1),
      reasons.find((reason) => !reason.includes('path')) ?? reasons[0],
    )

  const ranked = (): string[] => [...evidence].sort((a, b) => b[1].worth - a[1].worth).map(([file]) => file)
  const commit = similarCommit(history.commits, query, ranked().slice(0, MOST.files))
  for (const { path } of commit?.files ?? []) if (evidence.has(path)) note(path, WORTH.commit)
  const roleOf = (file: string): CodeNode['role'] | undefined => graph.node(formatId(file))?.role
  const least = FAINT * Math.min(1, evidence.get(ranked()[0])?.worth ?? 0)
  const likely = ranked().filter((file) => (evidence.get(file)?.worth ?? 0) >= least)
  // A translation or a past migration has the task's words, but is edited only by a task that is about it.
  const mayEdit = (file: string): boolean => isEditable(file) || file === located.files[0]?.file
  const touched = likely.filter(
    (file) => (roleOf(file) === 'source' && mayEdit(file)) || named.some((node) => node.file === file),
  )
  const shown = touched.slice(0, MOST.files)
  const texts = new Map((await textsOf(source, shown)).map(({ path, text }) => [path, maskSecrets(path, text)]))
  const { functions, words } = placesToEdit(graph, query, shown)
  const files = shown.map(
    (file): FileToTouch => ({
      file,
      text: texts.get(file) ?? '',
      functions: functions.get(file) ?? [],
      ...(evidence.get(file) as Evidence),
    }),
  )

  const seeds = named.map(({ id }) => id)
  const reaching = seeds.length > 0 ? findAffectedTests(graph, seeds, { limit: MOST.tests }).tests : []
  const isTestCode = (file: string): boolean =>
    roleOf(file) === 'test' && graph.node(formatId(file))?.format === undefined
  const tests = [...new Set([...reaching.map(({ file }) => file), ...ranked().filter(isTestCode)])].slice(0, MOST.tests)
  return {
    words,
    files,
    others: touched.slice(MOST.files).filter((file) => evidence.get(file)?.lines.length),
    leftOut: [...spelling].filter((file) => !touched.includes(file) && !tests.includes(file)).length,
    users: new Map(members.map(({ id }) => [id, findImpact(graph, id, { depth: 1 })])),
    tests,
    commit,
  }
}

/** Where no name marks the lines to edit, whoever does the task must read the functions that match it best. */
export function likeliestFunctions({ files }: ChangePlan): Highlight[] {
  if (files.some(({ lines }) => lines.length > 0)) return []
  return files
    .slice(0, MOST.read)
    .flatMap(({ functions }) => functions.slice(0, 1))
    .map((node) => ({ node, role: 'near', score: 1, lines: [] }))
}

/** With an `owner`, only in the symbols and files that are about it, since other types have members of that name too. */
async function linesSpelling(snapshot: Snapshot, name: string, owner?: CodeNode): Promise<Map<string, SearchMatch[]>> {
  const { matches } = await search(snapshot, name, [''], { budget: 1 })
  const plain = (text: string): string => text.toLowerCase().replace(/[_-]/g, '')
  const isAbout = ({ symbol, target = '' }: SearchMatch): boolean =>
    plain(`${symbol} ${target}`).includes(plain(owner?.name ?? ''))
  const own = matches.filter(isAbout)
  const isCode = ({ text }: SearchMatch): number => Number(!/^(\/\/|#|\*|(import|from)\s)/.test(text))
  const byFile = new Map<string, SearchMatch[]>()
  for (const match of own.length * 3 >= matches.length || own.length > MOST.spelled ? own : matches)
    appendTo(byFile, match.file, match)
  for (const lines of byFile.values()) lines.sort((a, b) => isCode(b) - isCode(a))
  return byFile
}
