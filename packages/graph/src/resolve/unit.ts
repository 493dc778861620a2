import { appendTo, hashText } from '@codemap/core/internal'
import type { Binding, Declaration, Ref, Traits } from '@codemap/core/lowered'
import { roleOf } from '../file-role.js'
import { type CodeImport, type CodeSymbol, FileCode } from '../records/code.js'
import type { LazyLowered } from '../records/pack-lowered.js'
import { FactsSection, type Layout } from '../records/records.js'
import type { Sections } from '../records/sections.js'
import { About, keyOf } from './keys.js'
import { Results } from './memo.js'
import type { Program } from './program.js'

/** A declaration in its file. There is one object for each, so entities compare by identity. */
export interface Entity {
  unit: Unit
  index: number
  declaration: Declaration
  /** The key of what is attached to it, or 0 until that is asked. */
  attachedKey: number
}

/** The symbol that a declaration is. Lambdas, inline types and a prelude's declarations have none. */
export function symbolOf({ unit, declaration }: Entity): CodeSymbol | undefined {
  return declaration.symbol === undefined || unit.isPrelude ? undefined : unit.code.symbols.at(declaration.symbol)
}

/** An accessor that is called like any other method is one. */
export function isMethod(entity: Entity): boolean {
  const kind = symbolOf(entity)?.kind
  return kind === 'method' || (kind === 'property' && entity.declaration.role === 'function')
}

/** Languages that share a prelude, as TypeScript and JavaScript do, share one of these. */
export interface Dialect {
  traits: Traits
  prelude: Unit
  /** The same for all languages whose files see each other. */
  world: string
  /** The names that the prelude declares. */
  standardNames: ReadonlySet<string>
}

const NO_RESULTS = new Results(0)

/** Up to this many bindings, a scope is searched faster than it is indexed. */
const SMALL_SCOPE = 8

/**
 * One source file, or a prelude, unpacked on first use. Another file's declarations must be reached through the
 * methods here, which note what was asked. `describeSurface` covers all that can be read from there on.
 */
export class Unit {
  readonly isPrelude: boolean
  /** The subject of its keys. */
  readonly hash: number
  results = NO_RESULTS
  /** A default build leaves it out. */
  excluded: boolean
  /** Its module system found that only tests include it. */
  testOnly = false
  /** All other features count as enabled, or a crate that enables none by default would resolve to its stubs. */
  disabledFeatures: readonly string[] = []
  private support: boolean | undefined = undefined
  private unpackedCode: FileCode | undefined = undefined
  private unpacked: LazyLowered | undefined = undefined
  private knownEntities: Entity[] | undefined = undefined
  private allEntities: Entity[] | undefined = undefined
  private tables: Map<number, Map<string, Binding[]>> | undefined = undefined
  private holders: Map<number, Entity> | undefined = undefined
  private methods: Map<string, Entity[]> | undefined = undefined

  /** A prelude has a made-up `path`, and no `id`. */
  constructor(
    private readonly program: Program,
    readonly id: number,
    readonly path: string,
    readonly dialect: Dialect,
    readonly layout: Layout,
    private readonly sections: Pick<Sections, 'read'>,
  ) {
    this.isPrelude = id < 0
    this.hash = hashText(path)
    this.excluded = layout.excluded === true
  }

  /** Whether its path says that it is a test or an example, which the rest of the code does not use. */
  get isSupport(): boolean {
    this.support ??= /^(test|example)$/.test(roleOf(this.path))
    return this.support
  }

  get code(): FileCode {
    this.unpackedCode ??= new FileCode(this.sections.read(FactsSection.code), this.program)
    return this.unpackedCode
  }

  get lowered(): LazyLowered {
    this.unpacked ??= this.code.readLowered()
    return this.unpacked
  }

  entity(index: number): Entity {
    const { declarations } = this.lowered
    this.knownEntities ??= new Array(declarations.length)
    this.knownEntities[index] ??= { unit: this, index, declaration: declarations.at(index), attachedKey: 0 }
    return this.knownEntities[index]
  }

  get entities(): Entity[] {
    this.allEntities ??= Array.from({ length: this.lowered.declarations.length }, (_, index) => this.entity(index))
    return this.allEntities
  }

  get imports(): CodeImport[] {
    this.note(About.imports)
    return this.isPrelude ? [] : this.code.imports
  }

  /** Notes that the running task depends on what this file says of `name`, which may be one of `About`. */
  note(name: string): void {
    const { memo } = this.program
    if (!this.isPrelude && !memo.isOwn(this)) memo.note(keyOf(this.hash, name))
  }

  /** The declaration that the expression at `ref` is, if it is one. */
  entityAt(ref: Ref): Entity | undefined {
    const expression = this.lowered.expressions.at(ref)
    return expression.form === 'declaration' ? this.entity(expression.declaration) : undefined
  }

  bindings(scope: number, name: string): Binding[] | undefined {
    this.note(name)
    return this.bindingsUnnoted(scope, name)
  }

  /** For a caller that notes `name` itself, once for a whole chain of scopes. */
  bindingsUnnoted(scope: number, name: string): Binding[] | undefined {
    const { bindings } = this.lowered.scopes.at(scope)
    if (bindings.length <= SMALL_SCOPE) {
      let found: Binding[] | undefined
      for (let index = 0; index < bindings.length; index++) {
        if (bindings[index].name !== name) continue
        if (found) found.push(bindings[index])
        else found = [bindings[index]]
      }
      return found
    }
    this.tables ??= new Map()
    let table = this.tables.get(scope)
    if (!table) {
      table = new Map()
      for (const binding of bindings) appendTo(table, binding.name, binding)
      this.tables.set(scope, table)
    }
    return table.get(name)
  }

  /** All the bindings of a type's or a module's scope. */
  allBindings(scope: number): Binding[] {
    const { bindings } = this.lowered.scopes.at(scope)
    this.note(About.names)
    for (const { name } of bindings) this.note(name)
    return bindings
  }

  /** The type or attachment that has `member` among its own. For a caller that notes `Across.method` or `About.body`. */
  holderOf(member: Entity): Entity | undefined {
    if (!this.holders) {
      this.holders = new Map()
      for (const holder of this.entities) {
        const { members } = holder.declaration
        for (const { value, alias } of members === undefined ? [] : this.lowered.scopes.at(members).bindings) {
          const held = alias ? undefined : this.entityAt(value)
          if (held) this.holders.set(held.index, holder)
        }
      }
    }
    return this.holders.get(member.index)
  }

  /** For a caller that notes `Across.method`. */
  methodsNamed(name: string): Entity[] | undefined {
    if (!this.methods) {
      this.methods = new Map()
      for (const entity of this.entities) if (isMethod(entity)) appendTo(this.methods, entity.declaration.name, entity)
    }
    return this.methods.get(name)
  }
}
