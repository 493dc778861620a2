/**
 * Remembers results, and what each was worked out from, without letting the order of questions change the answers.
 *
 * Work is done in tasks, one for each file. What a task finds about its own file is kept apart and dropped with it.
 * What it finds about other files is shared with later tasks, each result with a trace of the keys that it read, so
 * that a task which reuses the result inherits them. Two things would make a shared result depend on who asked first:
 *
 * - A cycle cuts a result short at a place that depends on where it was entered. Such a result is kept only until the
 *   outermost question is answered.
 * - A task may pass under the depth limit only because earlier tasks did the deep part. So each result has a height,
 *   and a task that would have met the limit on its own is done again with nothing shared.
 *
 * Inference evaluates the same expressions again at higher levels, each with tables of its own. A level asks only
 * itself and those below, so a question to a lower level is an outermost one.
 *
 * @module
 */
import type { Program } from './program.js'
import type { Unit } from './unit.js'

/** A key, or all that one result read. */
type Read = number | Trace

class Trace {
  /** The last task that took it in. */
  task = 0
  constructor(readonly reads: Read[]) {}
}

class Slot {
  /** It is neither being computed, nor cut short. */
  settled = false
  height = 1
  read: Read | undefined = undefined
  constructor(public value: unknown) {}
}

/** The kinds of result. `denotations` is followed by one table for each set of namespaces. */
export const Table = { values: 0, choices: 1, ancestries: 2, others: 3, denotations: 4 } as const

/** What has been worked out about one file. */
export class Results {
  readonly tables: (Slot | undefined)[][] = []
  /** Numbers the questions of the table `others`, by their subject and then by name. */
  readonly questions = new Map<object, Map<string, number>>()
  questionCount = 0
  /** The same for each level of inference. */
  readonly inferred: Results[] = []
  constructor(readonly era: number) {}
}

type Compute<Result> = (program: Program, unit: Unit, index: number, table: number) => Result

/** Counted in nested results. At 600 the stack overflows. A long chain of calls needs few, since its start is known by then. */
const DEEPEST = 250
const DEEPEST_NESTING = 5

export class Memo {
  /** 0 for what is certain. Each level above it may follow a value through one more call or assignment. */
  level = 0
  private own: Unit | undefined = undefined
  private ownResults = new Results(0)
  private era = 1
  private task = 0
  private keys = new Set<number>()
  /** The reads of the shared results that are being computed, innermost last and starting at `frame`. */
  private readonly pending: Read[] = []
  private frame = 0
  private sharing = false
  private depth = 0
  private deepest = 0
  private tooDeep = false
  private nesting = 0
  private cuts = 0
  private depthCuts = 0
  private unsettled: [(Slot | undefined)[], number][] = []

  constructor(private readonly program: Program) {}

  /** Runs a task, perhaps twice, and gives the sorted keys that it read. Those of its `own` file are left out. */
  run<Result>(own: Unit | undefined, task: () => Result): { result: Result; reads: Int32Array } {
    let result = this.attempt(own, task)
    if (this.tooDeep) {
      this.forget()
      result = this.attempt(own, task)
    }
    this.own = undefined
    return { result, reads: Int32Array.from(this.keys).sort() }
  }

  /** Drops every shared result. */
  forget(): void {
    this.era++
  }

  /** Whether what is read of `unit` just now concerns the running task's own file alone. */
  isOwn(unit: Unit): boolean {
    return unit === this.own && !this.sharing
  }

  note(read: Read): void {
    const { pending } = this
    if (!this.sharing) this.takeIn(read)
    else if (pending.length === this.frame || pending[pending.length - 1] !== read) pending.push(read)
  }

  /** Runs `compute`, and drops what it notes. The caller notes a key that covers it all. */
  unnoted<Result>(compute: () => Result): Result {
    const { sharing, pending } = this
    const { length } = pending
    this.sharing = true
    const result = compute()
    this.sharing = sharing
    pending.length = length
    return result
  }

  /** The result at `index` in one of a file's tables, computed if need be. One that needs itself gets `fallback`. */
  get<Result>(unit: Unit, table: number, index: number, fallback: Result, compute: Compute<Result>): Result {
    const isShared = unit !== this.own || this.sharing
    const slots = this.resultsOf(unit).tables[table] ?? this.addTable(unit, table)
    const known = slots[index]
    if (known !== undefined) {
      if (!known.settled) this.cuts++
      if (isShared) {
        this.reach(this.depth + known.height)
        if (known.read !== undefined) this.note(known.read)
      }
      return known.value as Result
    }
    if (isShared) this.reach(this.depth + 1)
    if (this.depth >= DEEPEST) {
      this.cuts++
      this.depthCuts++
      return fallback
    }
    const slot = new Slot(fallback)
    slots[index] = slot
    const { cuts, nesting, frame, sharing, deepest, pending } = this
    this.nesting = 0
    this.sharing = isShared
    this.frame = pending.length
    this.deepest = ++this.depth
    slot.value = compute(this.program, unit, index, table)
    this.depth--
    this.nesting = nesting
    this.sharing = sharing
    slot.height = this.deepest - this.depth
    if (deepest > this.deepest) this.deepest = deepest
    const count = pending.length - this.frame
    if (count > 0) slot.read = count === 1 ? pending.pop() : new Trace(pending.splice(this.frame))
    this.frame = frame
    if (slot.read !== undefined) this.note(slot.read)
    if (this.cuts === cuts) slot.settled = true
    else this.unsettled.push([slots, index])
    if (this.depth === 0 && this.unsettled.length > 0) this.dropUnsettled()
    return slot.value as Result
  }

  /** Like `get`, for a question that has no index: that of `name` about `subject`, as seen from `unit`. */
  ask<Result>(unit: Unit, subject: object, name: string, fallback: Result, compute: () => Result): Result {
    const results = this.resultsOf(unit)
    let names = results.questions.get(subject)
    if (!names) {
      names = new Map()
      results.questions.set(subject, names)
    }
    let index = names.get(name)
    if (index === undefined) {
      index = results.questionCount++
      names.set(name, index)
    }
    return this.get(unit, Table.others, index, fallback, compute)
  }

  /** Asks a question at another level. It may be a higher one only where nothing is being computed. */
  at<Result>(level: number, compute: () => Result): Result {
    const { level: outer, cuts, depthCuts, unsettled } = this
    if (level === outer) return compute()
    this.level = level
    this.unsettled = []
    const result = compute()
    this.dropUnsettled()
    this.level = outer
    this.unsettled = unsettled
    if (this.depthCuts === depthCuts) this.cuts = cuts
    return result
  }

  /** Runs a step that may lead back to itself with ever larger types, and so has no slot to mark. */
  nest<Result>(fallback: Result, compute: () => Result): Result {
    if (this.nesting >= DEEPEST_NESTING) return fallback
    this.nesting++
    this.depth++
    const result = compute()
    this.depth--
    this.nesting--
    if (this.depth === 0) this.dropUnsettled()
    return result
  }

  private attempt<Result>(own: Unit | undefined, task: () => Result): Result {
    this.own = own
    this.ownResults = new Results(0)
    this.keys = new Set()
    this.task++
    this.tooDeep = false
    return task()
  }

  private resultsOf(unit: Unit): Results {
    const isOwn = this.isOwn(unit)
    if (!isOwn && unit.results.era !== this.era) unit.results = new Results(this.era)
    const results = isOwn ? this.ownResults : unit.results
    if (this.level === 0) return results
    results.inferred[this.level] ??= new Results(results.era)
    return results.inferred[this.level]
  }

  /** Sized in advance: an array that is filled out of order turns into a much slower dictionary. */
  private addTable(unit: Unit, table: number): (Slot | undefined)[] {
    const { expressions, declarations } = unit.lowered
    const size = table === Table.ancestries ? declarations.length : table === Table.others ? 0 : expressions.length
    const slots = new Array<Slot | undefined>(table > Table.denotations ? 0 : size)
    this.resultsOf(unit).tables[table] = slots
    return slots
  }

  private reach(depth: number): void {
    if (depth > this.deepest) this.deepest = depth
    if (depth > DEEPEST) this.tooDeep = true
  }

  private dropUnsettled(): void {
    for (const [slots, index] of this.unsettled) slots[index] = undefined
    this.unsettled = []
  }

  private takeIn(read: Read): void {
    if (typeof read === 'number') this.keys.add(read)
    else if (read.task !== this.task) {
      read.task = this.task
      for (const inner of read.reads) this.takeIn(inner)
    }
  }
}
