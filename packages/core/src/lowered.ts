/**
 * The private contract between @codemap/extract and @codemap/graph. It may change in any release.
 *
 * Each language lowers its syntax to the few forms below, and one evaluator works out what they denote. Loops,
 * indexing, `await` and the like need no forms of their own: they lower to members that the language's prelude
 * declares. Nothing here holds a position, so an edit that only moves code leaves it unchanged.
 *
 * @module
 */

/** An index into a file's `expressions`. Expressions are numbered in the order that the code runs. */
export type Ref = number

/** The first three expressions of every file: anything; something from outside the repository; no value at all. */
export const UNKNOWN: Ref = 0
export const EXTERNAL: Ref = 1
export const NOTHING: Ref = 2

/** Namespaces, as bits. A lookup finds a binding when the two share a bit. */
export const Space = { value: 1, type: 2, callable: 4, macro: 8, extension: 16, any: 31 } as const

/** The label of a lambda that follows a call's parentheses. */
export const TRAILING = '{}'

/**
 * Members that no type has, through which a lowering tells inference where values go. `till.drawer = coin` calls
 * `assign` of `till.drawer`, `coins[0] = coin` calls `put` of `coins`, and `take` reads what was put.
 */
export const Store = { assign: '=assign', put: '=put', take: '=take' } as const

/** Before a module's specifier: it is the full name of a package, or the path of a file from here or from any root. */
export const Specifier = { package: ':', file: '>', library: '<' } as const

/**
 * Before a name. A file binds `global` names among its exports to give them to every file of its application. The
 * others keep the names of components and directives apart from those of variables.
 */
export const Registered = { global: '=global ', component: '<', directive: '<v-' } as const

/** The name of the declaration that stands for a file as a whole, as a component's does. Its uses end at the file. */
export const WHOLE_FILE = '=file'

/** The name of a reference that may use any export of a module, or any method of an object. */
export const ALL_EXPORTS = '*'

/** `written` is a path, in angle brackets for a library's header. */
export function specifierOfInclude(written: string): string {
  return written.startsWith('<') ? Specifier.library + written.slice(1, -1) : Specifier.file + written
}

export type Expression =
  | { form: 'unknown' | 'external' | 'nothing' }
  /** An `early` name starts an import's path, and sees only the wildcard imports above it. It is the callee of `call`. */
  | { form: 'name'; name: string; scope: number; space: number; early?: true; call?: Ref }
  /** A name from the prelude, whatever the file calls by that name. */
  | { form: 'builtin'; name: string }
  | { form: 'module'; specifier: string; scope: number }
  /** With a `scope`, it may be one of the extensions in sight there. */
  | { form: 'member'; of: Ref; name: string; space: number; scope?: number; call?: Ref }
  /** The member if `of` has one, and otherwise `of` itself: what `await` does. */
  | { form: 'unwrap'; of: Ref; name: string }
  | CallExpression
  | { form: 'generic'; of: Ref; args: Ref[]; labels?: string[] }
  /** A value of the type `of`. Type annotations lower to the values that they describe. */
  | { form: 'instance'; of: Ref }
  /** The reverse: the type of the value `of`. */
  | { form: 'class'; of: Ref }
  /** `either` is any of its items; `first` is the first item of which something is known. */
  | { form: 'tuple' | 'either' | 'first'; items: Ref[] }
  /** A declaration itself; an instance of the type that it declares or attaches to; that instance's inherited part. */
  | { form: 'declaration' | 'self' | 'super'; declaration: number }
  /** What the call `of` expects as its argument at `index`. */
  | { form: 'argument'; of: Ref; index: number }
  /** What the function `of` receives as its parameter at `index`. With `argument`, this types callbacks. */
  | { form: 'parameter'; of: Ref; index: number }
  /** What callers give the function `of` for its unannotated parameter at `index`. Only inference knows. */
  | { form: 'given'; of: Ref; index: number }

export interface CallExpression {
  form: 'call'
  of: Ref
  args: Ref[]
  /** For named arguments. Positional ones have `''`. */
  labels?: string[]
  /** The number of arguments is not known. */
  spread?: true
  /** It makes an instance, even of a plain function. */
  construct?: true
}

export interface Declaration {
  /** An `attachment` adds members and supertypes to a type declared elsewhere: a Rust `impl`, a Go method. */
  role: 'type' | 'alias' | 'typeParameter' | 'function' | 'value' | 'namespace' | 'attachment'
  /** Empty for lambdas, object literals and inline types. */
  name: string
  /** Its index in the file's symbols, if it is one. */
  symbol?: number
  /** The scope whose bindings are its members. */
  members?: number
  typeParameters?: Ref[]
  /** Bases, embedded types, or a type parameter's bounds. */
  supertypes?: Ref[]
  parameters?: Parameter[]
  /** A function's result, a value's value, an alias's meaning, an attachment's target or a type parameter's default. */
  type?: Ref
  /** What a function's body returns, where `type` is an annotation. */
  returned?: Ref
  /** For an object literal: the type that its context expects, whose members it implements. */
  fulfils?: Ref
  /** A type parameter that implementers supply by declaring a member type of its name. */
  associated?: true
  /** A method without a body, or an interface. */
  isAbstract?: true
  /** Any type with the same members is one of these. */
  structural?: true
  /** When reached through its type, it takes the receiver as an extra first argument. */
  receiver?: true
  /** For a macro: the condition that it puts on the items that it wraps. */
  gate?: Predicate
  /** A member of the type itself, beside which instances may have one of the same name. */
  static?: true
  /** What a function says its `this` is: its parameter at index -1. For an extension, what it extends. */
  self?: Ref
  /** Nothing inherits from it. */
  sealed?: true
  /** One of several declarations of a type, all of which attach their members to the one that their name leads to. */
  partial?: true
  /** It has the structure of its supertype, and none of the methods that are attached to that. */
  derived?: true
  /** For a prototype: the functions among which its definition may be. */
  definition?: Ref
}

export interface Parameter {
  name: string
  /** For a rest parameter, the type of each argument. */
  type: Ref
  optional?: true
  rest?: true
}

export interface Scope {
  /** -1 for the file's own scope, which is the first. */
  parent: number
  bindings: Binding[]
  /** Modules and values whose members are visible here by bare name, after the bindings. */
  opens?: Opening[]
  /** A name bound anywhere in it is visible throughout. */
  hoists?: true
  /** For the body of an inline module, which has no parent: its name, and the scope that declares it. */
  module?: { name: string; outer: number }
}

export interface Binding {
  name: string
  space: number
  value: Ref
  /** Visible to expressions from this index on, where it shadows earlier bindings. Without it, visible throughout. */
  from?: Ref
  /** Another name for the same thing, as an import is, rather than a variable that holds it. */
  alias?: true
  /** Not passed on by a wildcard import. */
  private?: true
  condition?: Condition
}

/** Conditional compilation. Where there is a choice, what a default build compiles wins. */
export interface Condition {
  predicate: Predicate
  /** The macros that wrap it, any of which may leave it out. */
  macros: string[]
}

/** A string is the name of a feature, which a manifest may switch off. */
export type Predicate = boolean | string | { operator: 'all' | 'any' | 'not'; operands: Predicate[] }

export interface Opening {
  of: Ref
  /** Not passed on by a wildcard import. */
  private?: true
  /** It sees private bindings too. */
  trusted?: true
  /** It is a package around the code, so the packages in it are in sight too. */
  encloses?: true
  condition?: Condition
}

export interface LoweredFile {
  expressions: Expression[]
  declarations: Declaration[]
  scopes: Scope[]
  /** The scope that holds what other files see. It may be the file's own. */
  exported: number
  /** The packages that the file says it is in, parted by spaces. Each after the first has the next scope after `exported`. */
  namespace?: string
  /** A default build leaves the whole file out. */
  excluded?: true
  /** The modules that it declares and that live in other files. */
  submodules: { scope: number; name: string; path?: string; test?: true; condition?: Condition }[]
  /** What each of the file's `references` denotes. */
  references: Ref[]
  /** For inheritance declared outside the inheriting type: the index in `references`, and that type. */
  heirs: [reference: number, heir: Ref][]
  /** For each of its `imports`: the module, then the names taken from it. */
  imports: Ref[][]
  settings?: ToolSettings
}

/** What the settings of a bundler or a framework say about module lookup. Paths are as they are written. */
export interface ToolSettings {
  /** Patterns and their targets, as a tsconfig.json has them. */
  aliases: Record<string, string[]>
  components: ComponentFolder[]
  /** The folders whose exports need no import. */
  imports: string[]
  /** The applications that this one extends. */
  layers: string[]
  /** The folder of the application's code, and that of its shared library. */
  source?: string
  library?: string
}

/** A folder whose components need no import. */
export interface ComponentFolder {
  path: string
  /** Its subfolders are no part of a component's name. */
  isFlat: boolean
  prefix?: string
}

export type ModuleSystemName = 'paths' | 'source-roots' | 'namespaces' | 'includes' | 'directories' | 'module-tree'

/** How a language behaves. The resolver reads these and never a language's name. */
export interface Traits {
  modules: ModuleSystemName
  /** Languages with one module system see each other's files only if this is the same. */
  family?: string
  /** An unbound name may be a top-level package or crate. */
  globalModules?: true
  /** Methods of one name are told apart by their parameters, inherited ones included. */
  overloads?: true
  /** A name means the nearest declaration, or extension, that suits its receiver and arguments. */
  searchesByFit?: true
  /** A parameter's name is the label that its argument must have, and arguments come in order. */
  argumentLabels?: true
  /** What is attached to a type is as much a part of it as the rest, for a type from outside too. */
  openTypes?: true
  /** A type's own members are bound with this before their names. It also has those of its member `$extended`. */
  staticPrefix?: string
  /** Only names are known, so every edge is a guess. */
  namesOnly?: true
  /** Code need not state types, so they are inferred from where values go. */
  dynamic?: true
  /** The methods that put their last argument into a container. */
  storingNames?: string[]
  /** The member that constructs a type. */
  constructorName?: string
  /** A constructor that calls no other calls its base's constructor without arguments. */
  implicitSuper?: true
  /** The member that runs when an instance is called. */
  callName?: string
  /** The members of a function that call it. */
  callingNames?: string[]
  /** The member that stands for any name that a type does not declare. */
  indexName?: string
  /** Calling a type converts a value instead of making one. */
  callConverts?: true
  /** An interface with one abstract method accepts a lambda. */
  functionalInterfaces?: true
  /** Types implement interfaces without saying so. */
  implicitInterfaces?: true
  /** The associated type that member lookup continues in. */
  dereferenceName?: string
  /** The prelude type that every type inherits from. */
  rootType?: string
  /** The prelude type that stands for its argument's class. */
  classType?: string
  /** The prelude type whose members a tuple has. */
  tupleType?: string
  /** Implicit conversions between prelude types, such as boxing. */
  conversions?: Record<string, string>
  /** The names of methods that the language calls itself, as a regular expression. */
  implicitCalls?: string
  /** The names of functions that start a program. */
  mainNames?: string[]
  /** Annotations that inform the compiler or wrap a function, rather than register it with a framework. */
  inertAnnotations?: string[]
}

export interface LoweredLanguage {
  traits: Traits
  /** Signatures from the standard library, without which a chain of calls dies at the first list or pointer. */
  prelude: LoweredFile
}

/** What a manifest says about module lookup. Paths are relative to its folder. */
export type Manifest =
  | {
      kind: 'tsconfig'
      extends: string[]
      references: string[]
      baseUrl?: string
      paths?: Record<string, string[]>
      rootDirs?: string[]
      files?: string[]
      include?: string[]
      exclude?: string[]
    }
  | {
      kind: 'package'
      name?: string
      /** Subpath (`.`, `./sub/*`, `#internal`) to targets, best first. */
      entries: Record<string, string[]>
      /** Whether `exports` hides every other subpath. */
      closed: boolean
      commands: string[]
      dependencies: string[]
    }
  | { kind: 'go-module'; path: string }
  | {
      kind: 'crate'
      name?: string
      library?: string
      targets: string[]
      /** The name by which others depend on it, which its library need not have. */
      package?: string
      renames: Record<string, string>
      /** The dependencies that it takes from its workspace; and as a workspace, the renames that it gives. */
      inherited: string[]
      sharedRenames: Record<string, string>
      /** Optional dependencies that no default feature asks for. */
      disabled: string[]
    }
  | { kind: 'python-project'; roots: string[] }

export { modelKey, Slot, slotOf, Term, Wire, WiringRow, Write } from './wiring.js'
