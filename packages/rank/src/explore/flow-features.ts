/** What is known of a flow that might answer a question. `flow-weights.json` says what each thing is worth. */
import { derived, ENTRY_KINDS, NODE_KINDS, termsOfText, termsOfToken } from '@codemap/core/internal'
import { importanceLookup } from '../map/importance.js'
import type { ControlFlow, StepKind } from './control-flow.js'
import { type Answer, type Match, weigh } from './match-question.js'

export const FEATURES = [
  // The share of the question's words that the flow has: anywhere, in names, and in owners and paths.
  'words',
  'names',
  'places',
  // The share of the trigger that its first step has, and its first half; and so for the outcome and its end.
  'triggerFirst',
  'triggerFirstName',
  'triggerEarly',
  'outcomeLast',
  'outcomeLastName',
  'outcomeLate',
  // How much of the question only its first step has, and only its last.
  'firstAdds',
  'lastAdds',
  // Sums over its steps.
  'steps',
  'stepsSquared',
  'match',
  'matchAgain',
  'unmatched',
  'nameAsked',
  'nameUnasked',
  'likelihood',
  'size',
  'small',
  'importance',
  'crowd',
  'fanOut',
  'setUp',
  'failure',
  'view',
  'accessor',
  // Sums over the ways from one step to the next.
  'cost',
  'jumps',
  'mentions',
  'otherFile',
  'sameName',
  'gap',
  // Steps that a direct call would skip; implementations that no word picks; and a name met for the third time.
  'detour',
  'unpicked',
  'repeats',
  // It passes from a client to the handler of a request.
  'crosses',
  'crossesByHand',
  'startAsked',
  'startUnasked',
  'startsAtDoor',
  'startsAtDoorBehindScreen',
  'startsAtApi',
  'startImportance',
  'startsInSetUp',
  'startsUncalled',
  'startsAtEvent',
  'startsOnScreenByHand',
  'startsOnScreen',
  'endAsked',
  'endUnasked',
  'endSize',
  'endsAtLeaf',
  'endsAtAccessor',
  'endCrowd',
  'endsAbstract',
  'endsOnScreen',
  'endsOnScreenAsked',
  'startLikelihood',
  'startOwnerUnasked',
  // Steps that very many call, whose owners the question does not name, or whose names have a verb that it lacks.
  'hubs',
  'ownerUnasked',
  'otherVerb',
  'startsWithOtherVerb',
  // It goes on from a page by a link, which takes another click; it has several entry points.
  'throughPage',
  'doors',
  // How well it has the question's rarest word, and the next; and whether its steps have the words in their order.
  'rarest',
  'nextRarest',
  'order',
  // Steps that take another request; that an earlier step rules out; and into the class that one made, or its sibling.
  'links',
  'ruledOut',
  'ownClass',
  'otherClass',
] as const

export type Feature = (typeof FEATURES)[number]

const AT = Object.fromEntries(FEATURES.map((name, index) => [name, index])) as Record<Feature, number>
const IS_DOOR = ENTRY_KINDS.map((kind) => kind === 'route' || kind === 'handler')
const API = ENTRY_KINDS.indexOf('api')
const IS_ACCESSOR = NODE_KINDS.map((kind) => kind === 'constructor' || kind === 'property')
const SETS_UP = /^(main|init|setup|register|configure|bootstrap|mount|new[A-Z_]|New|__init__)|^(run|start)(Server|App)/
const FAILS = /error|fail|exception|panic|invalid|fallback|legacy|deprecated|test/i
const HANDLES_EVENT = /^(handle|on|do)[A-Z_]|submit|click/i
const ON_SCREEN = /\.(tsx|jsx|vue|svelte|html|erb|blade\.php|cshtml|razor)$|(^|\/)(components?|hooks|frontend|js)\//
const VERBS = new Set(
  termsOfText('create delete remove update list import export bulk move duplicate restore cancel close reset'),
)
const HUB = 15
const IS_VIEW = /\.(tsx|jsx|vue|svelte)$/

/** What a function adds to any flow that has it, and what it adds as the first step and as the last. */
interface Traits {
  answer?: Answer
  name: string
  isOnScreen: boolean
  isDoor: boolean
  /** The question has a word of its owner or its path. */
  isPicked: boolean
  isPage: boolean
  /** Where in the question its words stand, if it has any. */
  place?: number
  within: Sparse
  first: Sparse
  last: Sparse
}

type Sparse = [feature: number, value: number][]

export class FlowFeatures {
  private readonly known = new Map<number, Traits>()
  private readonly best: Float32Array
  private spare = new Float32Array(0)
  private used = 0
  /** The positions of the words, the rarest first. */
  private readonly rarest: number[]

  constructor(
    private readonly flow: ControlFlow,
    private readonly match: Match,
  ) {
    const { whole } = match.worths
    this.best = new Float32Array(whole.length)
    this.rarest = [...whole.keys()].sort((a, b) => whole[b] - whole[a])
  }

  /** In the order of `FEATURES`. Two nodes with no step between them make a gap. */
  of(nodes: number[]): Float32Array {
    const { worths, isByHand } = this.match
    const { file } = this.flow.columns.nodes
    const values = this.blank()
    const traits = nodes.map((node) => this.traitsOf(node))
    const add = (sparse: Sparse): void => {
      for (let at = 0; at < sparse.length; at++) values[sparse[at][0]] += sparse[at][1]
    }
    add(traits[0].first)
    add(traits[traits.length - 1].last)
    for (let index = 0; index < nodes.length; index++) {
      add(traits[index].within)
      // Overloads and layers that pass a call on match alike, and are no more evidence than one of them.
      if (traits.findIndex(({ name, within }) => name === traits[index].name && within.length > 0) < index)
        values[AT.matchAgain] += traits[index].within.length > 0 ? (traits[index].answer?.score ?? 0) : 0
      if (index === 0) continue
      const [from, to] = [nodes[index - 1], nodes[index]]
      const step = this.flow.stepBetween(from, to)
      const kind: StepKind | undefined = step?.kind
      values[AT.cost] += step ? step.cost - 1 : 0
      if (!step) values[AT.gap]++
      else if (kind === 'jump') values[AT.jumps]++
      else if (kind === 'link') values[AT.links]++
      else if (kind === 'mention') values[AT.mentions]++
      else if (kind === 'override' && !traits[index].isPicked) values[AT.unpicked] += step.cost
      const support = kind === 'override' ? this.flow.context.supportFor(nodes, index) : 0
      if (support !== 0) values[support > 0 ? AT.ownClass : AT.otherClass]++
      if (index > 1 && this.flow.context.rulesOut(nodes[index - 2], from, to)) values[AT.ruledOut]++
      for (let before = 0; before < index - 1; before++) {
        const skip = this.flow.stepBetween(nodes[before], to)
        if (skip && skip.kind !== 'mention') values[AT.detour]++
        if (before < index - 2 && traits[before].name === traits[index].name && kind === 'override')
          values[AT.repeats]++
      }
      if (index > 1 && traits[index - 1].isPage && (kind === 'jump' || kind === 'link')) values[AT.throughPage]++
      if (traits[index].isDoor) values[AT.doors]++
      for (let before = 0; before < index; before++)
        values[AT.order] += ((traits[index].place ?? 0.5) - (traits[before].place ?? 0.5)) / nodes.length
      if (file[from] !== file[to]) values[AT.otherFile]++
      if (traits[index].name === traits[index - 1].name) values[AT.sameName]++
      if (traits[0].isOnScreen && traits[index].isDoor) values[AT.crosses] = 1
    }
    values[AT.crossesByHand] = isByHand ? values[AT.crosses] : 0
    values[AT.stepsSquared] = values[AT.steps] ** 2 / 10
    const half = Math.ceil(nodes.length / 2)
    values[AT.words] = this.cover(traits, 'words', worths.whole)
    values[AT.rarest] = this.best[this.rarest[0]] ?? 0
    values[AT.nextRarest] = this.best[this.rarest[1]] ?? 0
    values[AT.firstAdds] = Math.sqrt(Math.max(0, values[AT.words] - this.cover(traits.slice(1), 'words', worths.whole)))
    values[AT.lastAdds] = Math.sqrt(
      Math.max(0, values[AT.words] - this.cover(traits.slice(0, -1), 'words', worths.whole)),
    )
    values[AT.names] = this.cover(traits, 'names', worths.whole)
    values[AT.places] = this.cover(traits, 'places', worths.whole)
    values[AT.triggerEarly] = this.cover(traits.slice(0, half), 'words', worths.trigger)
    values[AT.outcomeLate] = this.cover(traits.slice(-half), 'words', worths.outcome)
    return values
  }

  /** Thousands of flows are described, and a buffer for each would cost more than describing it. */
  private blank(): Float32Array {
    if (this.used === this.spare.length) [this.spare, this.used] = [new Float32Array(256 * FEATURES.length), 0]
    this.used += FEATURES.length
    return this.spare.subarray(this.used - FEATURES.length, this.used)
  }

  /** For each word, the best of the functions counts. */
  private cover(traits: Traits[], part: 'words' | 'names' | 'places', worths: Float32Array): number {
    const best = this.best.fill(0)
    for (const { answer } of traits) {
      const own = answer?.[part]
      for (let word = 0; own && word < best.length; word++) if (own[word] > best[word]) best[word] = own[word]
    }
    return weigh(best, worths)
  }

  private traitsOf(node: number): Traits {
    let traits = this.known.get(node)
    if (!traits) {
      traits = this.describe(node)
      this.known.set(node, traits)
    }
    return traits
  }

  private describe(node: number): Traits {
    const { flow, match } = this
    const { columns } = flow
    const { entry, kind, lineCount, complexity } = columns.nodes
    const [name, file] = [columns.nameAt(node), columns.paths[columns.nodes.file[node]]]
    const parent = columns.nodes.parent[node] < 0 ? '' : columns.idAt(columns.nodes.parent[node])
    const owner = parent.includes('#') ? parent.replace(/.*[#.]/, '') : ''
    const answer = match.answers.get(node)
    const words = termsOfToken(name).filter((term) => term % 2 === 0)
    const asked = words.filter((term) => match.terms.has(term)).length / (words.length || 1)
    const unasked = Math.min(3, words.filter((term) => !match.terms.has(term)).length) / 3
    const strange = termsOfToken(owner).filter((term) => term % 2 === 0 && !match.terms.has(term))
    const ownerUnasked = Math.min(3, strange.length) / 3
    const otherVerb = [...words, ...strange].some((term) => VERBS.has(term) && !match.terms.has(term))
    const likelihood = Math.log1p(200 * (answer?.likelihood ?? 0)) / 5
    const pulls = answer?.words.map((has, word) => (has + answer.names[word]) ** 2 * match.worths.whole[word])
    const pull = pulls?.reduce((a, b) => a + b, 0)
    const isConcrete = !flow.isAbstract(node)
    const size = Math.log(Math.min(lineCount[node], 60)) / 4
    const crowd = Math.log1p(flow.callerCount(node)) / 3
    const importance = Math.log1p(derived(columns, importanceLookup)(node)) / 2
    const fanOut = flow.steps(node, 'forward').length
    const isAccessor = IS_ACCESSOR[kind[node]] || (lineCount[node] <= 4 && /^(get|is|has|to)[A-Z_]/i.test(name))
    const [isOnScreen, isDoor] = [ON_SCREEN.test(file), IS_DOOR[entry[node]]]
    const share = (part: 'words' | 'names', worths: Float32Array): number => (answer ? weigh(answer[part], worths) : 0)
    return {
      answer,
      name: name.toLowerCase().replaceAll('_', ''),
      isOnScreen,
      isDoor,
      isPage: parent === '',
      place: pulls && pull ? weigh(pulls, match.places) / pull : undefined,
      isPicked: answer !== undefined && weigh(answer.places, match.worths.whole) > 0.1,
      // A declaration in an interface is only the way to its implementation.
      within: sparse(
        isConcrete && {
          steps: 1,
          match: answer?.score ?? 0,
          unmatched: (answer?.score ?? 0) < 0.15,
          nameAsked: asked,
          nameUnasked: unasked,
          likelihood,
          hubs: flow.callerCount(node) >= HUB,
          ownerUnasked,
          otherVerb,
          size,
          small: lineCount[node] <= 3 && complexity[node] <= 1,
          importance,
          crowd,
          fanOut: Math.log1p(fanOut) / 3,
          setUp: SETS_UP.test(name) && asked < 1,
          failure: (FAILS.test(name) && asked < 0.5) || /legacy|deprecated/i.test(parent),
          view: IS_VIEW.test(file) && /^[A-Z]|^setup$/.test(name),
          accessor: isAccessor,
        },
      ),
      first: sparse({
        triggerFirst: share('words', match.worths.trigger),
        triggerFirstName: share('names', match.worths.trigger),
        startAsked: asked,
        startLikelihood: likelihood,
        startOwnerUnasked: ownerUnasked,
        startsWithOtherVerb: otherVerb,
        startUnasked: unasked,
        startsAtDoor: isDoor,
        startsAtDoorBehindScreen: isDoor && match.isBehindScreen,
        startImportance: importance,
        startsAtApi: entry[node] === API,
        startsInSetUp: SETS_UP.test(name) && asked === 0,
        startsUncalled: flow.steps(node, 'backward').every(({ cost }) => cost > 2.5),
        startsAtEvent: HANDLES_EVENT.test(name),
        startsOnScreen: isOnScreen,
        startsOnScreenByHand: isOnScreen && match.isByHand,
      }),
      last: sparse({
        outcomeLast: share('words', match.worths.outcome),
        outcomeLastName: share('names', match.worths.outcome),
        endAsked: asked,
        endUnasked: unasked,
        endSize: size,
        endsAtLeaf: fanOut === 0,
        endsAtAccessor: isAccessor,
        endsAbstract: !isConcrete || lineCount[node] <= 2,
        endsOnScreen: isOnScreen && !match.endsOnScreen,
        endsOnScreenAsked: isOnScreen && match.endsOnScreen,
        endCrowd: crowd,
      }),
    }
  }
}

function sparse(values: Partial<Record<Feature, number | boolean>> | false): Sparse {
  const found: Sparse = []
  if (values)
    for (const name in values)
      if (values[name as Feature]) found.push([AT[name as Feature], Number(values[name as Feature])])
  return found
}
