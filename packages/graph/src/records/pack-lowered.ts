/**
 * A file's lowered form as bytes, at about a tenth of its size as objects. Strings and rare fields go to a table of
 * JSON values. What is read back has one shape for each type of object, which the evaluator runs faster on.
 *
 * @module
 */
import { ByteReader, ByteWriter } from '@codemap/core/internal'
import type { Binding, Declaration, Expression, LoweredFile, Parameter, Ref, Scope } from '@codemap/core/lowered'
import { type List, type Meter, packList, readList } from './lazy-list.js'

/** Gives a value's position in the table. Position 0 is `undefined`. */
export type Intern = (value: unknown) => number

const FORMS: Expression['form'][] = [
  'name',
  'member',
  'call',
  'instance',
  'declaration',
  'builtin',
  'module',
  'unwrap',
  'generic',
  'class',
  'tuple',
  'either',
  'first',
  'self',
  'super',
  'argument',
  'parameter',
  'unknown',
  'external',
  'nothing',
  'given',
]
const FORM_CODES = new Map(FORMS.map((form, code) => [form, code]))
const ROLES: Declaration['role'][] = ['type', 'alias', 'typeParameter', 'function', 'value', 'namespace', 'attachment']

/** A lowered file as the resolver reads it. */
export interface LazyLowered extends Omit<LoweredFile, 'expressions' | 'declarations' | 'scopes' | 'references'> {
  expressions: List<Expression>
  declarations: List<Declaration>
  scopes: List<Scope>
  readReferences(): Ref[]
}

/** Gives the value at a position in the table. */
export type LookUp = (position: number) => unknown

export function packLowered(lowered: LoweredFile, intern: Intern, scratch: ByteWriter): Uint8Array[] {
  const { expressions, declarations, scopes, references, ...rest } = lowered
  const remainder = new ByteWriter()
  remainder.write(intern(rest))
  writeRefs(remainder, references, 0)
  return [
    remainder.finish(),
    packList(scratch, expressions, (out, expression, at) => writeExpression(out, expression, at, intern)),
    packList(scratch, declarations, (out, declaration) => writeDeclaration(out, declaration, intern)),
    packList(scratch, scopes, (out, scope) => writeScope(out, scope, intern)),
  ]
}

/** `part` gives each of the parts that `packLowered` made. */
export function readLowered(part: (index: number) => Uint8Array, table: LookUp, meter: Meter): LazyLowered {
  const remainder = new ByteReader(part(0))
  const { exported, namespace, excluded, submodules, heirs, imports } = table(remainder.read()) as LoweredFile
  return {
    expressions: readList(part(1), meter, (input, at) => readExpression(input, at, table)),
    declarations: readList(part(2), meter, (input) => readDeclaration(input, table)),
    scopes: readList(part(3), meter, (input) => readScope(input, table)),
    readReferences: () => readRefs(new ByteReader(part(0), remainder.position), 0) as Ref[],
    exported,
    namespace,
    excluded,
    submodules,
    heirs,
    imports,
  }
}

function writeExpression(out: ByteWriter, expression: Expression, at: Ref, intern: Intern): void {
  out.write(FORM_CODES.get(expression.form) as number)
  switch (expression.form) {
    case 'name':
      out.write(intern(expression.name))
      out.write(expression.scope)
      out.write(expression.space * 4 + bit(expression.early) * 2 + Number(expression.call !== undefined))
      if (expression.call !== undefined) out.write(expression.call - at)
      break
    case 'member':
      out.writeSigned(at - expression.of)
      out.write(intern(expression.name))
      out.write(
        expression.space * 4 + Number(expression.scope !== undefined) * 2 + Number(expression.call !== undefined),
      )
      if (expression.scope !== undefined) out.write(expression.scope)
      if (expression.call !== undefined) out.write(expression.call - at)
      break
    case 'call':
      out.writeSigned(at - expression.of)
      writeRefs(out, expression.args, at)
      out.write(intern(expression.labels) * 4 + bit(expression.spread) * 2 + bit(expression.construct))
      break
    case 'instance':
    case 'class':
      out.writeSigned(at - expression.of)
      break
    case 'declaration':
    case 'self':
    case 'super':
      out.write(expression.declaration)
      break
    case 'builtin':
      out.write(intern(expression.name))
      break
    case 'module':
      out.write(intern(expression.specifier))
      out.write(expression.scope)
      break
    case 'unwrap':
      out.writeSigned(at - expression.of)
      out.write(intern(expression.name))
      break
    case 'generic':
      out.writeSigned(at - expression.of)
      writeRefs(out, expression.args, at)
      out.write(intern(expression.labels))
      break
    case 'tuple':
    case 'either':
    case 'first':
      writeRefs(out, expression.items, at)
      break
    case 'argument':
    case 'parameter':
    case 'given':
      out.writeSigned(at - expression.of)
      out.writeSigned(expression.index)
  }
}

function readExpression(input: ByteReader, at: Ref, table: LookUp): Expression {
  const form = FORMS[input.read()]
  switch (form) {
    case 'name': {
      const name = table(input.read()) as string
      const scope = input.read()
      const bits = input.read()
      return {
        form,
        name,
        scope,
        space: bits >> 2,
        early: flag(bits & 2),
        call: bits & 1 ? at + input.read() : undefined,
      }
    }
    case 'member': {
      const of = at - input.readSigned()
      const name = table(input.read()) as string
      const bits = input.read()
      const scope = bits & 2 ? input.read() : undefined
      return { form, of, name, space: bits >> 2, scope, call: bits & 1 ? at + input.read() : undefined }
    }
    case 'call': {
      const of = at - input.readSigned()
      const args = readRefs(input, at) as Ref[]
      const bits = input.read()
      return { form, of, args, labels: table(bits >> 2) as string[], spread: flag(bits & 2), construct: flag(bits & 1) }
    }
    case 'instance':
    case 'class':
      return { form, of: at - input.readSigned() }
    case 'declaration':
    case 'self':
    case 'super':
      return { form, declaration: input.read() }
    case 'builtin':
      return { form, name: table(input.read()) as string }
    case 'module':
      return { form, specifier: table(input.read()) as string, scope: input.read() }
    case 'unwrap':
      return { form, of: at - input.readSigned(), name: table(input.read()) as string }
    case 'generic':
      return {
        form,
        of: at - input.readSigned(),
        args: readRefs(input, at) as Ref[],
        labels: table(input.read()) as string[],
      }
    case 'tuple':
    case 'either':
    case 'first':
      return { form, items: readRefs(input, at) as Ref[] }
    case 'argument':
    case 'parameter':
    case 'given':
      return { form, of: at - input.readSigned(), index: input.readSigned() }
    default:
      return { form }
  }
}

function writeDeclaration(out: ByteWriter, declaration: Declaration, intern: Intern): void {
  const { associated, isAbstract, structural, receiver, sealed, parameters } = declaration
  out.write(ROLES.indexOf(declaration.role))
  out.write(
    bit(associated) +
      bit(isAbstract) * 2 +
      bit(structural) * 4 +
      bit(receiver) * 8 +
      bit(declaration.static) * 16 +
      bit(sealed) * 32 +
      bit(declaration.partial) * 64 +
      Number(declaration.definition !== undefined) * 128 +
      bit(declaration.derived) * 256 +
      Number(declaration.returned !== undefined) * 512,
  )
  out.write(intern(declaration.name))
  writeOptional(out, declaration.symbol)
  writeOptional(out, declaration.members)
  writeRefs(out, declaration.typeParameters, 0)
  writeRefs(out, declaration.supertypes, 0)
  writeOptional(out, parameters?.length)
  for (const { name, type, optional, rest } of parameters ?? []) {
    out.write(intern(name) * 4 + bit(optional) * 2 + bit(rest))
    out.write(type)
  }
  writeOptional(out, declaration.type)
  writeOptional(out, declaration.fulfils)
  writeOptional(out, declaration.self)
  out.write(intern(declaration.gate))
  if (declaration.definition !== undefined) out.write(declaration.definition)
  if (declaration.returned !== undefined) out.write(declaration.returned)
}

function readDeclaration(input: ByteReader, table: LookUp): Declaration {
  const role = ROLES[input.read()]
  const bits = input.read()
  return {
    role,
    name: table(input.read()) as string,
    symbol: readOptional(input),
    members: readOptional(input),
    typeParameters: readRefs(input, 0),
    supertypes: readRefs(input, 0),
    parameters: readParameters(input, table),
    type: readOptional(input),
    fulfils: readOptional(input),
    self: readOptional(input),
    gate: table(input.read()) as Declaration['gate'],
    definition: bits & 128 ? input.read() : undefined,
    returned: bits & 512 ? input.read() : undefined,
    partial: flag(bits & 64),
    derived: flag(bits & 256),
    associated: flag(bits & 1),
    isAbstract: flag(bits & 2),
    structural: flag(bits & 4),
    receiver: flag(bits & 8),
    static: flag(bits & 16),
    sealed: flag(bits & 32),
  } satisfies Record<keyof Declaration, unknown>
}

function readParameters(input: ByteReader, table: LookUp): Parameter[] | undefined {
  const count = readOptional(input)
  if (count === undefined) return undefined
  const parameters = new Array<Parameter>(count)
  for (let index = 0; index < count; index++) {
    const bits = input.read()
    parameters[index] = {
      name: table(bits >> 2) as string,
      type: input.read(),
      optional: flag(bits & 2),
      rest: flag(bits & 1),
    } satisfies Record<keyof Parameter, unknown>
  }
  return parameters
}

function writeScope(out: ByteWriter, { parent, bindings, opens, hoists, module }: Scope, intern: Intern): void {
  out.write((parent + 1) * 2 + bit(hoists))
  out.write(bindings.length)
  for (const binding of bindings) {
    out.write(binding.space * 4 + bit(binding.alias) * 2 + bit(binding.private))
    out.write(intern(binding.name))
    out.write(binding.value)
    writeOptional(out, binding.from)
    out.write(intern(binding.condition))
  }
  out.write(intern(opens))
  out.write(intern(module))
}

function readScope(input: ByteReader, table: LookUp): Scope {
  const head = input.read()
  const bindings = new Array<Binding>(input.read())
  for (let index = 0; index < bindings.length; index++) {
    const bits = input.read()
    bindings[index] = {
      name: table(input.read()) as string,
      space: bits >> 2,
      value: input.read(),
      from: readOptional(input),
      alias: flag(bits & 2),
      private: flag(bits & 1),
      condition: table(input.read()) as Binding['condition'],
    } satisfies Record<keyof Binding, unknown>
  }
  return {
    parent: (head >> 1) - 1,
    bindings,
    opens: table(input.read()) as Scope['opens'],
    hoists: flag(head & 1),
    module: table(input.read()) as Scope['module'],
  } satisfies Record<keyof Scope, unknown>
}

/** Each as its distance from the one before, and the first from `near`. */
function writeRefs(out: ByteWriter, refs: Ref[] | undefined, near: Ref): void {
  writeOptional(out, refs?.length)
  if (refs)
    for (let index = 0; index < refs.length; index++) out.writeSigned(refs[index] - (index ? refs[index - 1] : near))
}

function readRefs(input: ByteReader, near: Ref): Ref[] | undefined {
  const count = readOptional(input)
  if (count === undefined) return undefined
  const refs = new Array<Ref>(count)
  for (let index = 0; index < count; index++) refs[index] = input.readSigned() + (index ? refs[index - 1] : near)
  return refs
}

export function writeOptional(out: ByteWriter, value: number | undefined): void {
  out.write(value === undefined ? 0 : value + 1)
}

export function readOptional(input: ByteReader): number | undefined {
  const value = input.read()
  return value === 0 ? undefined : value - 1
}

function bit(value: true | undefined): number {
  return value ? 1 : 0
}

function flag(bits: number): true | undefined {
  return bits ? true : undefined
}
