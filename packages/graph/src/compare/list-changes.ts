import type { Change, CodeNode, Route } from '@codemap/core'
import { columnsOf, compareText } from '@codemap/core/internal'
import type { Comparison } from './comparison.js'
import type { Side } from './side.js'

/** The files, symbols and routes that differ. */
export function listChanges(comparison: Comparison): Change[] {
  const { before, after, edited, matching } = comparison
  const changes: Change[] = [...changedRoutes(comparison)]
  const add = (kind: Change['kind'], node: CodeNode, old = node): void => {
    const { id, file, line = 1 } = node
    changes.push({ kind, subject: node.kind, id, ...(old.id !== id && { previous: old.id }), file, line })
  }
  for (const [old, now] of matching.later) {
    const kind = kindOfChange(comparison, old, now)
    if (kind) add(kind, now, old)
  }
  const sides = [
    { side: before, kind: 'removed', paired: matching.later },
    { side: after, kind: 'added', paired: matching.earlier },
  ] as const
  for (const { side, kind, paired } of sides) {
    const files = [...edited].flatMap((path) => side.fileAt(path) ?? [])
    for (const node of [...files, ...[...files, ...paired.keys()].flatMap((parent) => side.childrenOf(parent))])
      if (!paired.has(node)) add(kind, node)
  }
  const distinct = new Map(changes.map((change) => [`${change.kind} ${change.id}`, change]))
  return [...distinct.values()].sort(
    (a, b) => compareText(a.file, b.file) || a.line - b.line || compareText(a.id, b.id),
  )
}

function kindOfChange(comparison: Comparison, old: CodeNode, now: CodeNode): Change['kind'] | undefined {
  const { before, after, matching } = comparison
  if (old.kind === 'file' && old.id !== now.id) return 'moved'
  if (old.name !== now.name) return 'renamed'
  const parent = before.node(old.parent)
  if (parent && matching.later.get(parent)?.id !== now.parent) return 'moved'
  if (comparison.hasNewSignature(old, now)) return 'signature'
  const isApart = (earlier?: CodeNode, later?: CodeNode): boolean =>
    !(earlier && sharesLines(before, earlier)) && !(later && sharesLines(after, later))
  // The code of a symbol that shares its lines counts as its parent's.
  if (!isApart(old, now)) return undefined
  const [had, has] = [
    before.tokensIn(
      old,
      before.childrenOf(old).filter((child) => isApart(child, matching.later.get(child))),
    ),
    after.tokensIn(
      now,
      after.childrenOf(now).filter((child) => isApart(matching.earlier.get(child), child)),
    ),
  ]
  return had.join(' ') === has.join(' ') ? undefined : 'body'
}

function sharesLines(side: Side, node: CodeNode): boolean {
  const parent = side.node(node.parent)
  if (!parent) return false
  const siblings = side.childrenOf(parent)
  const index = siblings.indexOf(node)
  return (
    (parent.kind !== 'file' && node.startLine === parent.line) ||
    siblings[index - 1]?.endLine === node.startLine ||
    siblings[index + 1]?.startLine === node.endLine
  )
}

/** A route whose handler has a new path was renamed. */
function changedRoutes(comparison: Comparison): Change[] {
  const { before, after, edited } = comparison
  const mayHaveRoutes = (side: Side): boolean =>
    [...edited].some((path) => side.view(path)?.record.facts.header.frameworks)
  const hasMovedFiles = [...edited].some((path) => !before.view(path) !== !after.view(path))
  if (!mayHaveRoutes(before) && !mayHaveRoutes(after) && !hasMovedFiles) return []
  const nameOf = ({ method, path }: Route): string => `${method} ${path}`
  const [had, has] = [before, after].map(
    ({ graph }) =>
      new Map(
        columnsOf(graph)
          .routes()
          .map((route) => [nameOf(route), route]),
      ),
  )
  const gone = new Set([...had.values()].filter((route) => !has.has(nameOf(route))))
  const describe = (kind: Change['kind'], route: Route): Change => ({
    kind,
    subject: 'route',
    id: nameOf(route),
    file: route.file,
    line: route.line,
  })
  const arrived = [...has.values()]
    .filter((route) => !had.has(nameOf(route)))
    .map((route) => {
      const old = [...gone].find(
        ({ handler, inline, method }) =>
          handler && !inline && method === route.method && comparison.later(handler) === route.handler,
      )
      return old && gone.delete(old)
        ? { ...describe('renamed', route), previous: nameOf(old) }
        : describe('added', route)
    })
  return [...arrived, ...[...gone].map((route) => describe('removed', route))]
}
