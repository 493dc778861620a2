import type { Facts, FileFacts, SymbolFact } from '@codemap/core'
import { appendTo } from '@codemap/core/internal'
import type {
  Binding,
  Condition,
  Declaration,
  LoweredFile,
  LoweredLanguage,
  Manifest,
  ModuleSystemName,
  Predicate,
  Ref,
  Traits,
} from '@codemap/core/lowered'
import type { ModuleSystem } from '../modules/module-system.js'
import { MODULE_SYSTEMS } from '../modules/registry.js'
import { Memo, type Slots } from './memo.js'
import type { Choice } from './overloads.js'
import type { Value } from './values.js'

/** A declaration in its file. There is one object for each, so entities compare by identity. */
export interface Entity {
  unit: Unit
  index: number
  declaration: Declaration
}

/** The symbol that a declaration is. Lambdas, inline types and a prelude's declarations have none. */
export function symbolOf({ unit, declaration }: Entity): SymbolFact | undefined {
  return declaration.symbol === undefined ? undefined : unit.facts?.symbols[declaration.symbol]
}

/** Languages that share a prelude, as TypeScript and JavaScript do, share one of these. */
export interface Dialect {
  traits: Traits
  prelude: Unit
}

/** What the evaluator has worked out about one file. */
interface Results {
  values: Slots<Value>
  /** By namespace, then by expression. */
  denotations: Slots<Value>[]
  choices: Slots<Choice>
  ancestries: Slots<Value[]>
  /** The members of unions as this file sees them: by union, then by name, then by namespace. */
  unionMembers: Map<Value, Map<string, Slots<Value>>>
}

/** One source file, or a prelude. */
export class Unit {
  readonly entities: Entity[]
  results: Results
  /** A default build leaves it out. */
  excluded: boolean
  /** Its module system found that only tests include it. */
  testOnly = false
  /** All other features count as enabled, or a crate that enables none by default would resolve to its stubs. */
  disabledFeatures: readonly string[] = []
  private readonly tables: (Map<string, Binding[]> | undefined)[] = []

  constructor(
    readonly path: string,
    readonly lowered: LoweredFile,
    readonly dialect: Dialect,
    readonly facts?: FileFacts,
  ) {
    this.entities = lowered.declarations.map((declaration, index) => ({ unit: this, index, declaration }))
    this.results = emptyResults(lowered)
    this.excluded = lowered.excluded === true
  }

  get isPrelude(): boolean {
    return this.facts === undefined
  }

  /** The declaration that the expression at `ref` is, if it is one. */
  entityAt(ref: Ref): Entity | undefined {
    const expression = this.lowered.expressions[ref]
    return expression.form === 'declaration' ? this.entities[expression.declaration] : undefined
  }

  bindings(scope: number, name: string): Binding[] | undefined {
    let table = this.tables[scope]
    if (!table) {
      const { bindings } = this.lowered.scopes[scope]
      if (bindings.length === 0) return undefined
      table = new Map()
      for (const binding of bindings) appendTo(table, binding.name, binding)
      this.tables[scope] = table
    }
    return table.get(name)
  }
}

/** All the files being resolved, and the tables that span them. */
export class Program {
  readonly units: Unit[] = []
  readonly preludes: Unit[] = []
  readonly memo = new Memo()
  /** By the type that they attach to, or by its name if it is external. */
  attachments = new Map<Entity | string, Entity[]>()
  /** Attachments to every type that meets a bound. */
  blankets: Entity[] = []
  private readonly manifests = new Map<string, Manifest>()
  private readonly systems = new Map<ModuleSystemName, ModuleSystem>()
  /** By a macro's name: the condition that each macro of that name puts on the items that it wraps. */
  private readonly gates = new Map<string, Predicate[]>()

  constructor({ files, languages }: Facts) {
    const dialects = this.loadDialects(languages as Record<string, LoweredLanguage>)
    for (const file of files) {
      const dialect = dialects.get(file.language)
      if (!file.lowered) continue
      if (dialect) this.units.push(new Unit(file.path, file.lowered as LoweredFile, dialect, file))
      else if (file.language === 'manifest') this.manifests.set(file.path, file.lowered as Manifest)
    }
    for (const { facts, lowered } of this.units) {
      for (const { symbol, name, gate = true } of lowered.declarations) {
        if (symbol !== undefined && facts?.symbols[symbol].kind === 'macro') appendTo(this.gates, name, gate)
      }
    }
    for (const name of new Set(this.units.map((unit) => unit.dialect.traits.modules))) {
      const units = this.units.filter((unit) => unit.dialect.traits.modules === name)
      const isExcluded = (unit: Unit, condition?: Condition): boolean => this.isExcluded(unit, condition)
      this.systems.set(name, MODULE_SYSTEMS[name]({ units, manifests: this.manifests, isExcluded }))
    }
  }

  get moduleSystems(): Iterable<ModuleSystem> {
    return this.systems.values()
  }

  modulesOf(unit: Unit): ModuleSystem | undefined {
    return unit.isPrelude ? undefined : this.systems.get(unit.dialect.traits.modules)
  }

  /** Whether a default build leaves out what is declared under `condition`. */
  isExcluded({ disabledFeatures }: Unit, condition: Condition | undefined): boolean {
    if (!condition) return false
    const holds = (predicate: Predicate): boolean => {
      if (typeof predicate !== 'object')
        return typeof predicate === 'string' ? !disabledFeatures.includes(predicate) : predicate
      const { operator, operands } = predicate
      return operator === 'any' ? operands.some(holds) : operands.every(holds) !== (operator === 'not')
    }
    return !holds(condition.predicate) || condition.macros.some((name) => this.gates.get(name)?.some(holds) === false)
  }

  forgetResults(): void {
    for (const unit of [...this.units, ...this.preludes]) unit.results = emptyResults(unit.lowered)
  }

  private loadDialects(languages: Record<string, LoweredLanguage>): Map<string, Dialect> {
    const byContent = new Map<string, Dialect>()
    const byName = new Map<string, Dialect>()
    for (const [name, language] of Object.entries(languages)) {
      const content = JSON.stringify(language)
      let dialect = byContent.get(content)
      if (!dialect) {
        dialect = { traits: language.traits } as Dialect
        dialect.prelude = new Unit('', language.prelude, dialect)
        this.preludes.push(dialect.prelude)
        byContent.set(content, dialect)
      }
      byName.set(name, dialect)
    }
    return byName
  }
}

/** Sized in advance: an array that is filled out of order turns into a much slower dictionary. */
function emptyResults({ expressions: { length }, declarations }: LoweredFile): Results {
  return {
    values: new Array(length),
    denotations: [new Array(length)],
    choices: new Array(length),
    ancestries: new Array(declarations.length),
    unionMembers: new Map(),
  }
}
