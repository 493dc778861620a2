/**
 * What Prisma's queries return. Its client is generated and seldom in the repository, so the resolver sees no types. This
 * follows a row from a query, or from a type of the client, to the code that reads its fields, which the schema declares.
 * A list of rows, and a promise of one, count as the row.
 *
 * @module
 */
import type { CodeNode, Site } from '@codemap/core'
import type { CallExpression, Declaration, Expression, Ref } from '@codemap/core/lowered'
import type { NotedFile } from '../frameworks/noted-file.js'
import { NotedFiles } from '../frameworks/noted-files.js'
import type { LazyLowered } from '../records/pack-lowered.js'
import type { RecordFiles } from '../store/record-files.js'

/** By the name of each model: its fields, by theirs. */
export type PrismaSchema = Map<string, Map<string, CodeNode>>

export interface FieldRead extends Pick<Site, 'line' | 'column'> {
  from: CodeNode
  field: CodeNode
}

/** A row of one of some models, a tuple, or a function or an object. */
type Value = { models: string[] } | { script: Script; items: Ref[] } | { script: Script; declaration: Declaration }

const SCRIPT = /^(javascript|typescript|tsx|vue|svelte|astro)$/
const FINDS = /^find(Many|(Unique|First)(OrThrow)?)$/
/** Other libraries have these too, so the receiver must be named like a client. */
const WRITES = /^(upsert|delete|(create|update)(ManyAndReturn)?)$/
const CLIENT = /prisma|^(db|database|tx|trx)$/i
const WRAPPERS = /^(Promise(Like)?|(Readonly)?Array|Partial|Required|Readonly|Pick|Omit|NonNullable|Awaited)$/
const ELEMENT = /^(\$element|\$index|\d+)$/
/** Methods of lists and promises: those that keep the rows, those that give a callback's result, and the rest with one. */
const KEEPS = /^(filter|find|findLast|at|slice|concat|flat|pop|shift|sort|toSorted|reverse|toReversed|catch|finally)$/
const MAPS = /^(map|flatMap|then|\$transaction)$/
const VISITS = /^(filter|find\w*|sort|toSorted|map|flatMap|then|forEach|some|every|reduce)$/
const DEEPEST = 60

export function prismaReads(files: RecordFiles, schema: PrismaSchema): FieldRead[] {
  const rows = new Rows(new NotedFiles(files), schema)
  const names = new Set([...schema.values()].flatMap((fields) => [...fields.keys()]))
  return files.sources.flatMap(({ role, facts }, rank) => {
    if (!SCRIPT.test(facts.header.language) || !facts.header.layout || role === 'vendored' || role === 'generated')
      return []
    const [script, view] = [rows.scriptAt(rank), files.at(rank)]
    return script.file.references.flatMap(({ name, owner = -1 }, index) => {
      const read = names.has(name) ? script.at(script.used[index]) : undefined
      const fields = read?.form === 'member' ? rows.fieldsOf(rows.valueOf(script, read.of), name) : []
      return fields.map((field) => {
        const { line, column } = view.useAt('references', index)
        return { from: view.nodeAt(owner + 1), field, line, column }
      })
    })
  })
}

class Script {
  readonly lowered: LazyLowered
  /** What each reference denotes. */
  readonly used: Ref[]
  readonly values = new Map<Ref, Value | undefined>()
  private referenceOf?: Map<Ref, number>

  constructor(readonly file: NotedFile) {
    this.lowered = file.code.readLowered()
    this.used = this.lowered.readReferences()
  }

  at(ref: Ref): Expression {
    return this.lowered.expressions.at(ref)
  }

  nameAt(ref: Ref): string {
    const expression = this.at(ref)
    return 'name' in expression ? expression.name : ''
  }

  boundTo(name: string, scope: number): Ref | undefined {
    for (let at = scope; at >= 0; at = this.lowered.scopes.at(at).parent) {
      const binding = this.lowered.scopes.at(at).bindings.findLast((each) => each.name === name)
      if (binding) return binding.value
    }
    return undefined
  }

  /** The position of the node that the resolver found for a name. */
  targetOf(ref: Ref): number | undefined {
    this.referenceOf ??= new Map(
      this.used.map((used, index) => {
        const expression = this.at(used)
        return [expression.form === 'call' ? expression.of : used, index]
      }),
    )
    return this.referenceOf.has(ref) ? this.file.nodeOf(`r${this.referenceOf.get(ref)}`) : undefined
  }
}

class Rows {
  private readonly scripts = new Map<number, Script>()
  private depth = 0

  constructor(
    private readonly all: NotedFiles,
    private readonly schema: PrismaSchema,
  ) {}

  scriptAt(rank: number): Script {
    if (!this.scripts.has(rank)) this.scripts.set(rank, new Script(this.all.at(rank)))
    return this.scripts.get(rank) as Script
  }

  fieldsOf(value: Value | undefined, name: string, depth = 0): CodeNode[] {
    if (value && 'models' in value) return value.models.flatMap((model) => this.schema.get(model)?.get(name) ?? [])
    if (!value || 'items' in value || depth > DEEPEST) return []
    // An object that a row is spread into has its fields, and so has a type that extends one.
    if (this.ownMember(value.script, value.declaration, name) !== undefined) return []
    const bases = (value.declaration.supertypes ?? []).map((base) => this.valueOf(value.script, base))
    return this.fieldsOf(anyOf(bases), name, depth + 1)
  }

  valueOf(script: Script, ref: Ref | undefined): Value | undefined {
    if (ref === undefined || this.depth > DEEPEST) return undefined
    if (!script.values.has(ref)) {
      // This ends a cycle.
      script.values.set(ref, undefined)
      this.depth++
      script.values.set(ref, this.evaluate(script, ref))
      this.depth--
    }
    return script.values.get(ref)
  }

  private evaluate(script: Script, ref: Ref): Value | undefined {
    const expression = script.at(ref)
    switch (expression.form) {
      case 'name':
        return this.valueOf(script, script.boundTo(expression.name, expression.scope)) ?? this.resolved(script, ref)
      case 'member':
        return this.memberOf(script, expression.of, expression.name) ?? this.resolved(script, ref)
      case 'call':
        return this.resultOf(script, expression)
      case 'unwrap':
      case 'instance':
        return this.valueOf(script, expression.of)
      case 'generic':
        return this.valueOf(script, WRAPPERS.test(script.nameAt(expression.of)) ? expression.args[0] : expression.of)
      case 'tuple':
        return { script, items: expression.items }
      case 'either':
        return anyOf(expression.items.map((item) => this.valueOf(script, item)))
      case 'first':
        return expression.items.map((item) => this.valueOf(script, item)).find(Boolean)
      case 'declaration':
      case 'self':
        return this.declared(script, script.lowered.declarations.at(expression.declaration))
      case 'parameter':
        return this.passedTo(script, expression.of, expression.index)
      default:
        return undefined
    }
  }

  private declared(script: Script, declaration: Declaration): Value | undefined {
    const isName = declaration.role === 'value' || declaration.role === 'alias'
    return isName ? this.valueOf(script, declaration.type) : { script, declaration }
  }

  private resolved(script: Script, ref: Ref): Value | undefined {
    const target = script.targetOf(ref)
    if (target === undefined) return undefined
    const { rank, first } = this.all.around(target)
    const { role, facts } = this.all.files.sources[rank]
    if (!facts.header.layout || role === 'generated') return undefined
    const home = this.scriptAt(rank)
    const declaration = [...home.lowered.declarations].find(({ symbol }) => symbol === target - first - 1)
    return declaration && this.declared(home, declaration)
  }

  private memberOf(script: Script, of: Ref, name: string): Value | undefined {
    const holder = script.at(of)
    const isClient = holder.form === 'module' ? /prisma/i.test(holder.specifier) : script.nameAt(of) === 'Prisma'
    if (isClient) return this.rowOf(name.replace(/(GetPayload|Model)$/, '')) ?? this.rowOf(name)
    const value = this.valueOf(script, of)
    if (!value) return undefined
    if ('items' in value) return this.valueOf(value.script, value.items[Number(name)])
    if (ELEMENT.test(name)) return value
    const fields = this.fieldsOf(value, name)
    if (fields.length > 0 || 'models' in value)
      return anyOf(fields.map(({ signature = '' }) => this.rowOf(/^\w+\s+(\w+)/.exec(signature)?.[1])))
    return this.valueOf(value.script, this.ownMember(value.script, value.declaration, name))
  }

  private ownMember({ lowered }: Script, { members }: Declaration, name: string): Ref | undefined {
    return members === undefined
      ? undefined
      : lowered.scopes.at(members).bindings.find((each) => each.name === name)?.value
  }

  private resultOf(script: Script, { of, args }: CallExpression): Value | undefined {
    const callee = script.at(of)
    if (callee.form === 'member') {
      const table = script.at(callee.of)
      const isQuery =
        table.form === 'member' &&
        (FINDS.test(callee.name) || (WRITES.test(callee.name) && this.isClient(script, table.of)))
      if (isQuery)
        return this.rowOf(table.name.replace(/^./, (initial) => initial.toUpperCase())) ?? this.rowOf(table.name)
      const kept = KEEPS.test(callee.name) ? this.valueOf(script, callee.of) : undefined
      if (kept && 'models' in kept) return kept
      const given = MAPS.test(callee.name) ? this.valueOf(script, args[0]) : undefined
      if (given) return 'items' in given ? given : this.returnedBy(given)
    }
    return this.returnedBy(this.valueOf(script, of))
  }

  private returnedBy(value: Value | undefined): Value | undefined {
    if (!value || !('declaration' in value) || value.declaration.role !== 'function') return undefined
    return this.valueOf(value.script, value.declaration.type) ?? this.valueOf(value.script, value.declaration.returned)
  }

  /** What a list or a promise gives to its callback. */
  private passedTo(script: Script, expected: Ref, index: number): Value | undefined {
    const argument = script.at(expected)
    const call = argument.form === 'argument' && argument.index === 0 ? script.at(argument.of) : undefined
    const callee = call?.form === 'call' ? script.at(call.of) : undefined
    if (callee?.form !== 'member' || !VISITS.test(callee.name)) return undefined
    const isRow = /sort/i.test(callee.name) || index === (callee.name === 'reduce' ? 1 : 0)
    return isRow ? this.valueOf(script, callee.of) : undefined
  }

  private isClient(script: Script, ref: Ref): boolean {
    const expression = script.at(ref)
    return CLIENT.test(script.nameAt(ref)) || (expression.form === 'member' && this.isClient(script, expression.of))
  }

  private rowOf(model: string | undefined): Value | undefined {
    return model !== undefined && this.schema.has(model) ? { models: [model] } : undefined
  }
}

function anyOf(values: (Value | undefined)[]): Value | undefined {
  const models = new Set(values.flatMap((value) => (value && 'models' in value ? value.models : [])))
  return models.size > 0 ? { models: [...models] } : values.find(Boolean)
}
