/** Replays commits, and asks about each in every way that users do. */
import { createHash } from 'node:crypto'
import { readCommits } from '@codemap/cochange/git'
import { runGit } from '@codemap/cochange/internal'
import { cascadeLesson, changedFilesOf, isKeptElsewhere, type Lesson, locateLesson } from '@codemap/rank/fit'
import { type Commit, formatId, indexHistory, type Repo } from '@codemap/sdk'
import { codeOf, corpusOf, withHunks } from '@codemap/sdk/internal'
import { replay } from '../history/replay.js'

/** What is given: a subject, a path, its edited symbols, one edit, half of the change, all but one file, or all. */
export type Question = 'subject' | 'path' | 'symbols' | 'edit' | 'half' | 'forgotten' | 'complete'

export interface AskedLesson extends Lesson {
  question: Question
  commit: string
  /** How many existing files the commit changed. */
  size: number
}

const MOST_FILES = 20
const HISTORY = 2000
/** This many commits in a row share the graph from before the first, since resolving takes most of the time. */
const RUN = 5
/** Commits of one or two files are most of any history, and say least. One in this many is kept. */
const SMALL_STRIDE = 2

/** Asks about the latest `count` commits that edit up to 20 files. */
export async function learnFrom(root: string, count: number, take: (lesson: AskedLesson) => void): Promise<void> {
  const log = await readCommits(root, { limit: HISTORY + 4 * count })
  const ages = [...log.keys()].filter((age) => isUsable(log[age]) && age + 1 < log.length).slice(0, count)
  const items = ages.map((age, at) => ({
    age,
    ref: `${log[ages[Math.min(ages.length, at - (at % RUN) + RUN) - 1]].id}^`,
  }))
  await replay(root, items, async ({ age }, { repo }) => {
    for (const lesson of await ask(repo, log[age], log.slice(age + 1, age + 1 + HISTORY))) take(lesson)
  })
}

function editedBy({ files }: Commit): string[] {
  return files.flatMap(({ path, status }) => (status === 'modified' && !isKeptElsewhere(path) ? path : []))
}

function isUsable(commit: Commit): boolean {
  const { length } = editedBy(commit)
  if (length === 0 || length > MOST_FILES || commit.files.length > 3 * MOST_FILES) return false
  return (
    !/^revert|\bbump\b|\(deps|translat/i.test(commit.subject) &&
    (length > 2 || dice(commit.id, 'kept', SMALL_STRIDE) === 0)
  )
}

/** A number below `sides` that depends on the commit alone. */
function dice(commit: string, about: string, sides = 2 ** 30): number {
  return createHash('sha1').update(`${commit}:${about}`).digest().readUInt32BE() % sides
}

async function ask(repo: Repo, commit: Commit, past: Commit[]): Promise<AskedLesson[]> {
  const { graph } = repo
  const { id } = commit
  const files = editedBy(commit)
    .filter((path) => graph.node(formatId(path)))
    .sort((a, b) => dice(id, a) - dice(id, b))
  if (files.length === 0) return []
  const edits = await editsOf(repo.root, commit)
  const all = changedFilesOf(graph, [], edits, true)
  const paths = graph.files({ all: true }).map(({ file }) => file)
  // A young repository has only its latest few commits, or none.
  const commits = dice(id, 'young', 8) === 0 ? past.slice(0, 4 ** dice(id, 'age', 4) - 1) : past
  const lessons: AskedLesson[] = []
  const add = (question: Question, lesson: Lesson): unknown =>
    lessons.push({ ...lesson, question, commit: id, size: files.length })
  const given = async (question: Question, changed: typeof all): Promise<void> => {
    const texts = new Map(changed.flatMap(({ path, edit }) => (edit ? [[path, edit.after ?? '']] : [])))
    const corpus = corpusOf(graph, paths, async (wanted) => [
      ...(await textsAt(
        repo,
        wanted.filter((path) => !texts.has(path)),
      )),
      ...wanted.flatMap((path) => (texts.has(path) ? { path, text: texts.get(path) ?? '' } : [])),
    ])
    const rest = files.filter((path) => !changed.some((file) => file.path === path))
    if (changed.length > 0) add(question, await cascadeLesson(changed, corpus, commits, rest))
  }
  const seed = files.find((path) => graph.node(formatId(path))?.format === undefined) ?? files[0]
  const edit = all.filter(({ path }) => path === seed)
  add('subject', locateLesson(graph, commit.subject, indexHistory(commits), files))
  await given('path', changedFilesOf(graph, [formatId(seed)], []))
  const symbols = edit.flatMap((file) => file.symbols.map((symbol) => symbol.id))
  if (dice(id, 'symbols', 3) === 0) await given('symbols', changedFilesOf(graph, symbols, []))
  await given('complete', all)
  if (files.length === 1) return lessons
  await given('edit', edit)
  if (files.length > 4)
    await given(
      'half',
      all.filter(({ path }) => files.indexOf(path) % 2 === 1),
    )
  for (const forgotten of files.slice(files.length > 2 ? -2 : -1))
    await given(
      'forgotten',
      all.filter(({ path }) => path !== forgotten),
    )
  return lessons
}

const texts = new WeakMap<Repo, Map<string, string>>()

async function textsAt(repo: Repo, paths: string[]): Promise<{ path: string; text: string }[]> {
  const known = texts.get(repo) ?? new Map<string, string>()
  texts.set(repo, known)
  const unread = paths.filter((path) => !known.has(path))
  for (const { path, text } of unread.length > 0 ? await repo.read(unread) : []) known.set(path, text)
  return paths.flatMap((path) => (known.has(path) ? { path, text: known.get(path) ?? '' } : []))
}

const LARGEST_FILE = 400_000

async function editsOf(root: string, { id, files }: Commit): ReturnType<typeof withHunks> {
  const paths = files.map(({ path }) => path).filter((path) => !isKeptElsewhere(path))
  const names = paths.flatMap((path) => [`${id}^:./${path}\n`, `${id}:./${path}\n`])
  const output = Buffer.from(await runGit(root, ['cat-file', '--batch'], names.join('')))
  const versions: (string | undefined)[] = []
  for (let at = 0; versions.length < names.length; ) {
    const start = output.indexOf('\n', at) + 1
    const [, size] = / blob (\d+)\n$/.exec(output.toString('utf8', at, start)) ?? []
    const bytes = size === undefined ? undefined : output.subarray(start, start + Number(size))
    const isText = bytes && bytes.length <= LARGEST_FILE && !bytes.includes(0)
    versions.push(isText ? await codeOf(paths[versions.length >> 1], bytes.toString()) : undefined)
    at = bytes ? start + bytes.length + 1 : start
  }
  return withHunks(paths.map((path, at) => ({ path, before: versions[2 * at], after: versions[2 * at + 1] })))
}
