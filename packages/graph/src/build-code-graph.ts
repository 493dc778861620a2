import { type CodeGraph, CodemapError, type Facts, mergeFacts } from '@codemap/core'
import { markEntryPoints } from './link/entry-points.js'
import { createGuesser } from './link/guess.js'
import { linkImplicitConstruction } from './link/implicit-construction.js'
import { linkImports } from './link/imports.js'
import { Links } from './link/links.js'
import { linkOverrides } from './link/overrides.js'
import { linkReferences } from './link/references.js'
import { indexAttachments } from './resolve/hierarchy.js'
import { Program } from './resolve/program.js'
import { MemoryGraph } from './store/memory-graph.js'

/**
 * Resolves the facts of a set of files into a graph of files and symbols. Pure and synchronous: the same facts give
 * the same graph, in whatever order the files come.
 */
export function buildCodeGraph(facts: Facts): CodeGraph {
  if (!Array.isArray(facts?.files) || typeof facts.languages !== 'object') {
    throw new CodemapError(
      'invalid-argument',
      'facts must be { version, files, languages }; pass the result of `await extractFiles(...)`',
    )
  }
  const sorted = mergeFacts(facts)
  const program = new Program(sorted)
  indexAttachments(program)
  const links = new Links(sorted.files, new Set(program.units.filter((unit) => unit.testOnly).map((unit) => unit.path)))
  const guess = createGuesser(program)
  for (const unit of program.units) linkImports(program, unit, links, linkReferences(program, unit, links, guess))
  for (const unit of program.units) linkImplicitConstruction(program, unit, links)
  markEntryPoints(program, links)
  linkOverrides(program, links)
  return new MemoryGraph(links.nodes, links.links, links.openCalls)
}
