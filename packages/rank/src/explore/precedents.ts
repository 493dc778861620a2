/** What a change can copy: a member beside which the new one goes, and a past commit that did much the same. */
import type { CodeGraph, CodeNode, Commit } from '@codemap/core'
import {
  allColumnsOf,
  columnsOf,
  derived,
  type GraphColumns,
  lowerBound,
  NODE_KINDS,
  ROLES,
  termOfName,
  termsOfText,
  termsOfToken,
  tokensOf,
} from '@codemap/core/internal'
import { importanceLookup } from '../map/importance.js'
import { within } from '../question/named-symbols.js'
import { ASKING } from './match-question.js'

/** "Add a colour to the site": the words for what is added, and for what gets it. Support for a type is no member of it. */
const ADDITION = /\b(?:add|introduce)\s+(?!\s|support\b)(.{1,120}?)\s+(?:to|on|for|in)\s+(.{1,120})/i
const IS_TYPE = NODE_KINDS.map((kind) => ['class', 'struct', 'interface', 'type', 'enum'].includes(kind))
const IS_DATA = NODE_KINDS.map((kind) => ['field', 'variant', 'variable', 'constant'].includes(kind))
const SOURCE = ROLES.indexOf('source')
const MOST = { types: 4, members: 60, commitFiles: 30 }
/** A member that fewer files name shows no pattern. */
const LEAST_FILES = 2
/** The share of a task's words that a subject must have, by their rarity. */
const LEAST_LIKENESS = 0.25

/**
 * For a task that adds something to a type: the member of that type whose name best marks out the files that list the
 * type's members. A new one must go wherever that one is.
 */
export function siblingMember(graph: CodeGraph, task: string): { owner: CodeNode; member: CodeNode } | undefined {
  const [, added, receiver] = ADDITION.exec(task) ?? []
  if (!added) return undefined
  const [columns, all] = [columnsOf(graph), allColumnsOf(graph)]
  const { kind, parent, role, file } = columns.nodes
  const asked = new Set(termsOfText(added))
  const filesWith = (name: string): number[] => {
    const terms = termsOfToken(name)
    const term = terms.length > 1 ? termOfName(name) : terms[0]
    return all.paths.flatMap((_, each) => {
      const own = all.nodes.role[all.fileStarts[each]] === SOURCE ? all.termsOf(each).terms : undefined
      return own?.[lowerBound(own, term)] === term && term !== undefined ? each : []
    })
  }
  const candidates = typesNamedIn(columns, receiver).flatMap((type) => {
    const owner = columns.nodeAt(type)
    const homes = new Set(filesWith(owner.name))
    const members = within(columns, type).filter((node) => parent[node] === type && IS_DATA[kind[node]])
    return members.slice(0, MOST.members).flatMap((node) => {
      const member = columns.nodeAt(node)
      const holders = role[node] === SOURCE && file[node] === file[type] ? filesWith(member.name) : []
      const shared = holders.filter((each) => homes.has(each)).length
      const likeness = termsOfText(member.signature ?? member.name).filter((term) => asked.has(term)).length
      // A member that is named after a type is a relation, and its name is wherever that type is.
      const isRelation =
        typesNamedIn(
          columns,
          member.name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase()),
        ).length > 0
      const isCited = new RegExp(
        `\\b(like|beside|as|to|after) (the )?${member.name.replace(/\W/g, '').replace(/_|(?<=[a-z])(?=[A-Z])/g, '.?')}\\b`,
        'i',
      ).test(receiver)
      const worth =
        ((isCited ? 100 : 1) * ((shared / holders.length) ** 2 * Math.sqrt(Math.min(shared, 12)) * (1 + likeness))) /
        (isRelation ? 4 : 1)
      return shared >= LEAST_FILES && !/^_|^[A-Z_]+$/.test(member.name) ? { owner, member, worth } : []
    })
  })
  return candidates.sort((a, b) => b.worth - a.worth)[0]
}

/** The commit whose subject is most like a task's words, and whose files are most like those that the task leads to. */
export function similarCommit(commits: readonly Commit[], task: string, files: string[]): Commit | undefined {
  const asked = termsOfText(task).filter((term) => !ASKING.has(term))
  const subjects = commits.map(({ subject }) => new Set(termsOfText(subject)))
  const rarities = asked.map((term) => {
    const holders = subjects.filter((terms) => terms.has(term)).length
    return holders && Math.log(1 + commits.length / holders)
  })
  const total = rarities.reduce((sum, rarity) => sum + rarity, 0)
  const scored = commits.flatMap((commit, index) => {
    const likeness = asked.reduce((sum, term, at) => sum + (subjects[index].has(term) ? rarities[at] : 0), 0) / total
    const shared = commit.files.filter(({ path }) => files.includes(path)).length
    const overlap = shared / Math.sqrt(commit.files.length * files.length)
    const isUsable = shared > 0 && commit.files.length > 1 && commit.files.length <= MOST.commitFiles
    return isUsable && likeness + overlap >= 2 * LEAST_LIKENESS ? { commit, worth: (0.2 + likeness) * overlap } : []
  })
  return scored.sort((a, b) => b.worth - a.worth)[0]?.commit
}

/** The types that the longest run of words names, in the singular or the plural, the most used first. */
function typesNamedIn(columns: GraphColumns, text: string): number[] {
  const words = tokensOf(text).slice(0, 6)
  const { kind, role } = columns.nodes
  const importanceAt = derived(columns, importanceLookup)
  for (const length of [3, 2, 1]) {
    for (let start = 0; start + length <= words.length; start++) {
      const name = words
        .slice(start, start + length)
        .map((word) => word[0].toUpperCase() + word.slice(1))
        .join('')
      const types = [...new Set([name, name.replace(/ies$/, 'y'), name.replace(/s$/, ''), name.replace(/es$/, '')])]
        .flatMap((spelling) => columns.positionsNamed(spelling))
        .filter((node) => IS_TYPE[kind[node]] && role[node] === SOURCE)
      if (types.length > 0) return types.sort((a, b) => importanceAt(b) - importanceAt(a)).slice(0, MOST.types)
    }
  }
  return []
}
