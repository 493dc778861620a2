/**
 * What one file tells of routes, beans and messages. Like wiring, notes name the file's references and symbols by
 * index, and the graph joins them when asked. Part of the private contract between @codemap/extract and @codemap/graph.
 *
 * @module
 */

/**
 * Something that routes hang on, or that handles one. It is a letter and what follows:
 *
 * - `n3`: the node at a place in the file, where 0 is the file; for a function, also what it returns
 * - `r7`: the node that a reference leads to; `i2`: the file that an import leads to
 * - `n3.0`, `r7.0`: a parameter of that function
 * - `l1`: a value with no name
 * - `mshop/urls`: the file whose path ends so, but for its extension
 * - `gnestjs`: what is the same in every file, such as the application or a queue's name
 */
export type Cell = string

/** Text, and constants from other files. What is not known until the program runs is spelled `${name}`. */
export type PathNote = (string | { reference: number; name: string })[]

export type HandlerNote =
  /** With `orMember`, that member if the cell is no function. */
  | { cell: Cell; member?: string; orMember?: string }
  /** A function with no name, and the place of the symbol that was made for it. */
  | { lines: [number, number]; place?: number }

export interface RouteNote {
  framework: string
  router: Cell
  /** Upper case. With none, any. One of `NAMED_METHODS` makes the path a name. */
  methods: string[]
  path: PathNote
  /** What the code calls it when it builds its URL, without the part that its routers add. */
  name?: string
  /** Guesses at its handler, best first. */
  handlers: HandlerNote[]
  /** The place of the node that declares it, and the reference of the call that does, or -1. */
  owner: number
  site: number
  line: number
  /**
   * The same code might be something else, such as a client's request. It is a route only if its router is made
   * somewhere; if that is so or its handler is a function; or if its router has a prefix.
   */
  needs?: 'router' | 'function' | 'prefix'
  /** If its router lacks the prefix that it needs, it hangs from this one, provided that this one is made. */
  otherwise?: Cell
  /** It only passes requests on, if one of these has routes of its own. */
  unless?: Cell[]
  /** It exists only if some file has this flag. */
  when?: string
  /** Its handler is a class, which has a route for each HTTP method, or for each action, that it implements. */
  view?: 'methods' | 'actions'
}

export interface MountNote {
  /** With none, the child hangs from the root. */
  parent?: Cell
  prefix: PathNote
  child: Cell
  /** The prefix stands in for the child's own. */
  replaces?: true
  /** The prefix counts only if some file has this flag. */
  when?: string
  /** What the names of the child's routes start with, in place of the child's own. */
  name?: string
}

/** A class that a container makes, or a function that makes something for it. */
export interface BeanNote {
  cell: Cell
  /** Hashes of its names, or the cell of its token. */
  keys: (number | Cell)[]
  primary?: true
  /** It is found by its key alone, and not by its type. */
  byKey?: true
}

export interface InjectionNote {
  /** The reference of the field's type, or -1. */
  type: number
  /** What it asks for outright, and the hash of the field's name. */
  key?: number | Cell
  name: number
  /** The calls of its methods: a reference, the place of the caller, and the method's name. */
  calls: [reference: number, owner: number, name: string][]
}

/** A method that runs before the actions of a controller. */
export interface HookNote {
  /** The place of the class. */
  controller: number
  method: string
  /** The reference of the call that says so, or -1. */
  site: number
  only?: string[]
  except?: string[]
}

/**
 * A URL, as far as one file tells. In its text `{}` is a part that is not known, and `0` stands for a value. It starts
 * with `@` if it is a route's name, and with `!` if it is on another host. Nothing after a `?` is kept.
 */
export type UrlNote = UrlPart[]

export type UrlPart =
  | string
  /** A constant, a field or a call. `name` has the names before it too; `own` marks a member of the object itself. */
  | { reference: number; name: string; args?: UrlNote[]; own?: true; wraps?: true }
  | { parameter: number }
  | { either: UrlNote[] }

/** A call, or a piece of markup, that may ask for a route. */
export interface RequestNote {
  /** The reference of the call, or -1, and the place of the node that makes it. */
  site: number
  owner: number
  /** Upper case, if the code says. One of `NAMED_METHODS` makes `url` a name. */
  method?: string
  url: UrlNote
  /** Which argument of the call it is. */
  position?: number
  /** `link` only builds the URL. `wrapped` is a request only if the function that it calls sends that argument. */
  kind?: 'link' | 'wrapped'
}

/** A call that has code run later or elsewhere: a job, or the listeners of a queue, a signal or a hook. */
export interface PostNote {
  site: number
  owner: number
  via: 'job' | 'signal' | 'hook'
  /** A function, a class or a module that does the work; or what the listeners listen to. */
  target: Cell
  /** The member of the target that runs, where it is not the usual one. */
  member?: string
  /** A job's name, as a hash, or the sender of a signal. */
  topic?: Cell
}

/** The channel of the callbacks that a model declares for itself. */
export const MODEL_EVENTS: Cell = 'gmodel'

export interface ListenerNote {
  channel: Cell
  handlers: HandlerNote[]
  /** It hears only the posts with this topic, and those that name none. */
  topic?: Cell
  /** A library calls it when this is done to a record of the topic's class, or with no topic to any record. */
  sentBy?: 'create' | 'update' | 'save' | 'upsert' | 'delete'
  site: number
}

export interface FrameworkNotes {
  routes: RouteNote[]
  mounts: MountNote[]
  /** Pairs that are one router. */
  same: [Cell, Cell][]
  /** The routers that are made here, each with its own prefix and the start of its routes' names. */
  routers: [cell: Cell, prefix: PathNote, name?: string][]
  /** Calls that may make a new router through the application's own class or function, with the prefix they pass. */
  instances: [Cell, PathNote][]
  /** What a cell stands for if it leads nowhere, as a call of a library's method may stand for its receiver. */
  fallbacks: [Cell, Cell][]
  /** Functions, by place, that accept only some HTTP methods. */
  accepts: [number, string[]][]
  flags: string[]
  /** Functions that are handed to a scheduler or a queue. */
  handlers: Cell[]
  hooks: HookNote[]
  beans: BeanNote[]
  injections: InjectionNote[]
  /** A call's reference, its owner's place, and the type of the message that it sends. */
  sends: [number, number, Cell][]
  /** A function's place, and the type of the message that it receives. */
  receives: [number, Cell][]
  /** Constants, by place, whose value is plainly a path. */
  constants: [number, PathNote][]
  requests: RequestNote[]
  posts: PostNote[]
  listeners: ListenerNote[]
  /** A variable or a field that holds a queue, and the cell of that queue's name. */
  queues: [Cell, Cell][]
  /** The URL that a constant or a field holds, or that a function returns, by its place and the keys that lead inside it. */
  urls: [place: number, keys: string, url: UrlNote][]
}

/** Whether a text file may list routes, as `config/routes.yaml` and `garden.routing.yml` do. */
export function listsRoutes(path: string): boolean {
  return /\.ya?ml$/.test(path) && /(^|[/._])rout(es|ing)[/._]/.test(path)
}
