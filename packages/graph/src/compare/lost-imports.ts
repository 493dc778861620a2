import type { CodeNode, Finding } from '@codemap/core'
import { denote } from '../resolve/evaluate.js'
import type { Unit } from '../resolve/unit.js'
import { optionsOf, type Value } from '../resolve/values.js'
import type { FileView } from '../store/file-view.js'
import type { Comparison } from './comparison.js'
import { describeFate } from './fate.js'
import type { Side } from './side.js'

/** A module that a file imports, or one name that it takes from it. */
interface Import {
  specifier: string
  name?: string
  line: number
  outcome: 'own' | 'external' | 'missing' | 'unknown'
  /** The symbol, or the files of the module. */
  targets: CodeNode[]
  /** The files of the module. */
  files: CodeNode[]
}

/** Imports of what is gone, and new imports of a name that its module lacks. */
export function findLostImports(comparison: Comparison): Finding[] {
  const { before, after, edited, bystanders } = comparison
  const keyOf = ({ specifier, name }: Import): string => `${specifier}\n${name}`
  const mayLose = [...edited].some((path) => !keepsItsSurface(comparison, path))
  return [...edited, ...(mayLose ? bystanders : [])].flatMap((file) => {
    const view = after.view(file)
    const open = view
      ? importsIn(after, view).filter(({ outcome }) => outcome === 'missing' || outcome === 'external')
      : []
    if (!view || open.length === 0) return []
    const oldView = before.view(comparison.earlier(view.fileNode)?.file ?? file)
    // One specifier may mean different things in two scopes of a file. If either led nowhere before, that is no news.
    const earlier = new Map<string, Import>()
    for (const each of oldView ? importsIn(before, oldView) : [])
      if (each.outcome !== 'own' || !earlier.has(keyOf(each))) earlier.set(keyOf(each), each)
    const failed = new Set<string>()
    return open.flatMap((now): Finding[] => {
      if (failed.has(now.specifier)) return []
      const was = earlier.get(keyOf(now))
      const finding = was ? judgeOld(comparison, file, was, now) : judgeNew(comparison, file, now)
      if (finding && now.name === undefined) failed.add(now.specifier)
      return finding ? [finding] : []
    })
  })
}

/** A source file offers all that it did if it keeps its symbols, and every line outside the bodies of its functions. */
function keepsItsSurface({ before, after }: Comparison, path: string): boolean {
  if (!before.view(path) || !after.view(path)) return false
  const symbols = before.graph.symbolsIn(path)
  if (symbols.some(({ id, visibility }) => visibility !== 'local' && after.graph.node(id)?.visibility !== visibility))
    return false
  const surface = (side: Side): string[] => {
    const lines = [...side.linesOf(path)]
    for (const { kind, endLine, line = endLine } of side.graph.symbolsIn(path))
      if (kind === 'function' || kind === 'method') lines.fill('', line, endLine - 1)
    return lines.filter((text) => text.trim() !== '')
  }
  const old = surface(before)
  let kept = 0
  for (const text of surface(after)) if (text === old[kept]) kept++
  return old.length > 0 && kept === old.length
}

function judgeOld(comparison: Comparison, file: string, was: Import, now: Import): Finding | undefined {
  const [target] = was.targets
  if (was.outcome !== 'own' || !target) return undefined
  const fates = was.targets.map((each) => describeFate(comparison, each))
  // A module that is not found is taken for a dependency, so that counts only if its files are gone.
  if (now.outcome === 'external' && fates.includes(undefined)) return undefined
  const what = now.name === undefined ? `\`${now.specifier}\`` : `\`${now.name}\` from \`${now.specifier}\``
  const problem = fates[0] ?? (now.name === undefined ? 'it is not found from here' : 'that no longer exports it')
  const exporter = was.files.find((each) => comparison.edited.has(each.file))
  const cause = comparison.placeOf(fates[0] || !exporter ? target : exporter)
  return { kind: 'broken', file, line: now.line, message: `imports ${what}, but ${problem}`, cause }
}

function judgeNew(comparison: Comparison, file: string, now: Import): Finding | undefined {
  const { name, specifier, line, files } = now
  if (now.outcome !== 'missing' || name === undefined || files.length !== 1) return undefined
  const [module] = files
  const old = comparison.before.graph
    .symbolsIn(module.file)
    .find((node) => node.name === name && node.parent === module.id)
  const fate = old && describeFate(comparison, old)
  if (old && fate)
    return {
      kind: 'broken',
      file,
      line,
      message: `imports \`${name}\` from \`${specifier}\`, but ${fate}`,
      cause: comparison.placeOf(old),
    }
  if (!comparison.isComplete(module.file)) return undefined
  const message = `does not export \`${name}\`, which ${file}:${line} imports`
  return { kind: 'missing', file: module.file, line: 1, message, cause: { file, line } }
}

function importsIn(side: Side, view: FileView): Import[] {
  const unit = side.program.unitAt(view.record.path) as Unit
  if (!unit) return []
  const nodesIn = (value: Value): CodeNode[] =>
    optionsOf(value).flatMap((option) => {
      if (option.kind === 'declared') return option.candidates.flatMap(({ entity }) => side.nodeFor(entity) ?? [])
      return option.kind === 'module'
        ? option.module.parts.flatMap((part) => side.view(part.unit.path)?.fileNode ?? [])
        : []
    })
  return side.ask(unit, (program) =>
    unit.code.imports.flatMap(({ specifier, names }, index) => {
      const { line } = view.useAt('imports', index)
      const refs = unit.lowered.imports[index]
      const values = refs.map((ref) => denote(program, unit, ref))
      const files = values[0]?.kind === 'module' ? nodesIn(values[0]) : []
      return values.flatMap((value, position): Import[] => {
        const expression = unit.lowered.expressions.at(refs[position])
        const written = names.length === refs.length - 1 ? names[position - 1]?.name : undefined
        const name = position === 0 ? undefined : expression.form === 'member' ? expression.name : written
        if (position > 0 && (name === undefined || name === '*')) return []
        const { kind } = value
        const outcome = kind === 'missing' || kind === 'external' || kind === 'unknown' ? kind : 'own'
        return [{ specifier, name, line, outcome, targets: nodesIn(value), files }]
      })
    }),
  )
}
