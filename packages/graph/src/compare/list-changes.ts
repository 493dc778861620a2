import type { Change, CodeNode } from '@codemap/core'
import { compareText } from '@codemap/core/internal'
import type { Comparison } from './comparison.js'
import { nameRoute, type RouteChange } from './lost-routes.js'
import type { Side } from './side.js'

/** The files, symbols and routes that differ. */
export function listChanges(comparison: Comparison, routes: readonly RouteChange[]): Change[] {
  const { before, after, edited, matching } = comparison
  const changes: Change[] = routes.map(describeRoute)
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

function describeRoute({ old, now }: RouteChange): Change {
  const route = (now ?? old) as NonNullable<typeof now>
  const kind = old && now ? 'renamed' : now ? 'added' : 'removed'
  return {
    kind,
    subject: 'route',
    id: nameRoute(route),
    ...(old && now && { previous: nameRoute(old) }),
    file: route.file,
    line: route.line,
  }
}
