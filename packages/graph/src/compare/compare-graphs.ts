import {
  type Change,
  type CodeGraph,
  CodemapError,
  type CodeNode,
  type FileEdit,
  type Finding,
  type GraphComparison,
} from '@codemap/core'
import { checkCall, compareText } from '@codemap/core/internal'
import { coreOf } from '../layers/layered-graph.js'
import { findAffectedTests } from '../queries/affected-tests.js'
import { routesReaching } from '../queries/routes.js'
import { RecordGraph } from '../store/record-graph.js'
import { Comparison } from './comparison.js'
import { findLackingMembers } from './lacking-members.js'
import { listChanges } from './list-changes.js'
import { findLostImports } from './lost-imports.js'
import { findLostKeys } from './lost-keys.js'
import { compareRoutes, findLostRoutes } from './lost-routes.js'
import { findLostUses } from './lost-uses.js'
import { findMisfits } from './misfits.js'
import { findUndefinedUses } from './undefined-uses.js'
import { findUnknownOptions } from './unknown-options.js'

/** Options of `compareGraphs`. */
export interface CompareOptions {
  /** `false` leaves `tests` and `routes` empty, which saves time. Default `true`. */
  reach?: boolean
}

/**
 * What differs between two graphs of one repository, what that broke, and what it uses that nothing defines. `edits`
 * are the texts of the files that differ. Layout is no change; comments are one unless you blank them first.
 */
export function compareGraphs(
  before: CodeGraph,
  after: CodeGraph,
  edits: readonly FileEdit[],
  options: CompareOptions = {},
): GraphComparison {
  const { reach = true } = checkCall('compareGraphs', { before, after }, options, ['reach'])
  if (![before, after].every((graph) => coreOf(graph) instanceof RecordGraph))
    throw new CodemapError(
      'invalid-argument',
      'a comparison needs the facts of both graphs; pass two from buildCodeGraph, updateCodeGraph or openRepo',
    )
  if (!Array.isArray(edits) || !edits.every((edit) => typeof edit?.path === 'string'))
    throw new CodemapError('invalid-argument', 'edits must be a list; pass [{ path, before, after }]')
  const comparison = new Comparison(before, after, edits)
  const routes = compareRoutes(comparison)
  const imports = findLostImports(comparison)
  const findings = [
    ...imports,
    ...findLostUses(comparison, imports),
    ...findLostKeys(comparison),
    ...findLostRoutes(comparison, routes),
    ...findMisfits(comparison),
    ...findLackingMembers(comparison),
    ...findUndefinedUses(comparison),
    ...findUnknownOptions(comparison),
  ]
  const { misread } = comparison
  const trusted = findings.filter(({ file, cause }) => !misread.has(file) && !misread.has(cause?.file ?? file))
  const distinct = new Map(trusted.map((finding) => [`${finding.file}:${finding.line} ${finding.message}`, finding]))
  const changes = listChanges(comparison, routes)
  const touched = reach ? touchedBy(after, changes, trusted) : []
  return {
    changes,
    findings: [...distinct.values()].sort(compareFindings),
    tests:
      touched.length > 0
        ? findAffectedTests(
            after,
            touched.map(({ id }) => id),
          ).tests
        : [],
    routes: touched.length > 0 ? routesReaching(after, touched) : [],
    notes: [...misread].map(([file, problem]) => `${file} was not checked: ${problem}`),
  }
}

/** The nodes that changed, and the innermost around each broken use. An edit outside a file's symbols yields to them. */
function touchedBy(graph: CodeGraph, changes: readonly Change[], findings: readonly Finding[]): CodeNode[] {
  const changed = changes.flatMap(({ kind, id }) => (kind === 'removed' ? [] : (graph.node(id) ?? [])))
  const broken = findings.flatMap(({ kind, file, line }) => {
    const around = kind === 'broken' ? graph.symbolsIn(file) : []
    return around.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine) ?? []
  })
  const detailed = new Set([...changed, ...broken].filter(({ kind }) => kind !== 'file').map(({ file }) => file))
  return [...new Set([...changed, ...broken])].filter(({ kind, file }) => kind !== 'file' || !detailed.has(file))
}

function compareFindings(a: Finding, b: Finding): number {
  return compareText(a.kind, b.kind) || compareText(a.file, b.file) || a.line - b.line
}
