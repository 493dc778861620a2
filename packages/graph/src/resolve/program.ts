import { appendTo, hashText } from '@codemap/core/internal'
import type { Condition, LoweredLanguage, Manifest, Predicate, Ref } from '@codemap/core/lowered'
import type { ModuleSystem } from '../modules/module-system.js'
import { MODULE_SYSTEMS } from '../modules/registry.js'
import { packCode } from '../records/code.js'
import type { FileRecord, GraphRecords } from '../records/records.js'
import { decodeJson, haveSameBytes, type Sections } from '../records/sections.js'
import { Attachments } from './attachments.js'
import { Across, keyOf } from './keys.js'
import { Memo } from './memo.js'
import { NameIndex } from './name-index.js'
import { type Dialect, Unit } from './unit.js'
import type { Value } from './values.js'

export type ProgramFile = Pick<FileRecord, 'id' | 'path' | 'facts'>

/** What the evaluator asks of inference, above level 0. Each is given the evaluator's own way to the answer. */
export interface Inference {
  value(program: Program, unit: Unit, ref: Ref, compute: () => Value): Value
  denotation(program: Program, unit: Unit, ref: Ref, space: number, find: () => Value): Value
}

const MOST_FILES_INFERRED = 10_000
const SIZE = 'the count of files'

/** All the files being resolved, and the tables that span them. Making one reads the files' headers and little else. */
export class Program {
  readonly units: Unit[] = []
  readonly preludes: Unit[] = []
  readonly memo = new Memo(this)
  readonly names: NameIndex
  inference: Inference | undefined = undefined
  attachments = new Attachments(this)
  /** How much code has been unpacked, which is what a program's memory grows with. */
  unpackedBytes = 0
  private readonly byPath = new Map<string, Unit>()
  private readonly manifests = new Map<string, Manifest>()
  private readonly systems = new Map<string, ModuleSystem>()
  private readonly dialects = new Map<string, { bytes: Uint8Array; dialect: Dialect }>()
  /** By a macro's name: the condition that each macro of that name puts on the items that it wraps. */
  private readonly gates = new Map<string, Predicate[]>()

  constructor(files: readonly ProgramFile[], languages: GraphRecords['languages']) {
    this.names = new NameIndex(this, files)
    const bySystem = new Map<string, Unit[]>()
    for (const { id, path, facts } of files) {
      const { language, layout, manifest } = facts.header
      if (manifest) this.manifests.set(path, manifest)
      if (!layout || !Object.hasOwn(languages, language)) continue
      const unit = new Unit(this, id, path, this.dialectOf(language, languages), layout, facts.sections)
      this.units.push(unit)
      this.byPath.set(path, unit)
      appendTo(bySystem, unit.dialect.world, unit)
      for (const [name, gate] of layout.gates ?? []) appendTo(this.gates, name, gate)
    }
    for (const [name, units] of bySystem) {
      const subject = keyOf(Across.layout, name)
      const system = MODULE_SYSTEMS[units[0].dialect.traits.modules]({
        units,
        manifests: this.manifests,
        isExcluded: (unit, condition) => this.isExcluded(unit, condition),
        note: (question) => this.memo.note(keyOf(subject, question)),
        remember: (compute) => (unit) => this.memo.ask(unit, compute, '', undefined, () => compute(unit)),
      })
      this.systems.set(name, system)
    }
  }

  /** Inference reads far more files than it is asked about. In so many, they could not all stay unpacked. */
  get isTooLargeToInfer(): boolean {
    this.note(Across.layout, SIZE)
    return this.units.length > MOST_FILES_INFERRED
  }

  get moduleSystems(): Iterable<ModuleSystem> {
    return this.systems.values()
  }

  /** A source file, or a prelude. */
  unitAt(path: string): Unit | undefined {
    return this.byPath.get(path)
  }

  modulesOf(unit: Unit): ModuleSystem | undefined {
    return unit.isPrelude ? undefined : this.systems.get(unit.dialect.world)
  }

  note(subject: (typeof Across)[keyof typeof Across], name: string): void {
    this.memo.note(keyOf(subject, name))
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
    for (const name of condition.macros) this.note(Across.gate, name)
    return !holds(condition.predicate) || condition.macros.some((name) => this.gates.get(name)?.some(holds) === false)
  }

  /** Each key of the tables that span files, with its answer as text. */
  *describeLayout(): Iterable<[key: number, answer: string]> {
    yield [keyOf(Across.layout, SIZE), String(this.units.length > MOST_FILES_INFERRED)]
    for (const [name, gates] of this.gates) yield [keyOf(Across.gate, name), JSON.stringify(gates)]
    for (const [name, system] of this.systems) {
      const subject = keyOf(Across.layout, name)
      for (const [question, answer] of system.describe()) yield [keyOf(subject, question), answer]
    }
  }

  /** All that is known of a file and is not in its code. When this changes, anything read of the file may have. */
  describePlace(unit: Unit): string {
    const { layout, excluded, testOnly, disabledFeatures } = unit
    const place = this.modulesOf(unit)?.placeOf?.(unit)
    return `${layout.exported === 0} ${layout.namespace} ${excluded} ${testOnly} ${disabledFeatures} ${place}`
  }

  private dialectOf(name: string, languages: GraphRecords['languages']): Dialect {
    const known = this.dialects.get(name)
    if (known) return known.dialect
    const bytes = languages[name].read(0)
    let dialect = [...this.dialects.values()].find((other) => haveSameBytes(other.bytes, bytes))?.dialect
    if (!dialect) {
      const unpacked = UNPACKED.get(languages[name]) ?? unpackLanguage(bytes)
      UNPACKED.set(languages[name], unpacked)
      const { traits, standardNames, path, exported, code } = unpacked
      dialect = { traits, standardNames, world: `${traits.modules} ${traits.family ?? ''}` } as Dialect
      dialect.prelude = new Unit(this, -1, path, dialect, { exported }, { read: () => code })
      this.preludes.push(dialect.prelude)
      this.byPath.set(path, dialect.prelude)
    }
    this.dialects.set(name, { bytes, dialect })
    return dialect
  }
}

/** An update makes two programs, and a running process many updates, all of the same languages. */
const UNPACKED = new WeakMap<Sections, ReturnType<typeof unpackLanguage>>()

function unpackLanguage(bytes: Uint8Array) {
  const { traits, prelude } = decodeJson<LoweredLanguage>(bytes)
  return {
    traits,
    standardNames: new Set(prelude.declarations.map(({ name }) => name)) as ReadonlySet<string>,
    path: `\0${hashText(JSON.stringify(traits), bytes.length)}`,
    exported: prelude.exported,
    code: packCode({ symbols: [], imports: [], references: [], lowered: prelude }),
  }
}
