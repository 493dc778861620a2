/**
 * The signatures through which a repository's own types pass. `$element` is what iteration gives, `$index` what
 * indexing gives, `$awaited` what `await` gives, and `=guarded` what a type guard proves.
 * `Outside` is declared nowhere, and so is external.
 */
export const prelude = `
type Readonly<T> = T; type Partial<T> = T; type Required<T> = T; type NonNullable<T> = T; type NoInfer<T> = T
type Pick<T, K> = T; type Omit<T, K> = T; type Exclude<T, U> = T; type Extract<T, U> = T
type ReadonlyArray<T> = Array<T>; type ArrayLike<T> = Array<T>; type ReadonlySet<T> = Set<T>; type PromiseLike<T> = Promise<T>
type ReadonlyMap<K, V> = Map<K, V>; type Iterable<T> = Generator<T>; type IterableIterator<T> = Generator<T>
type Iterator<T> = Generator<T>; type AsyncIterable<T> = Generator<T>; type AsyncGenerator<T> = Generator<T>
type AsyncIterableIterator<T> = Generator<T>
interface Guard<T> { '=guarded': T }
interface Record<K, V> { $index: V }
interface Generator<T> extends Outside { $element: T; next(): { value: T; done: Outside }; toArray(): T[] }
interface Function extends Outside { bind(): this; call(): unknown; apply(): unknown }

declare class Object {
  toString(): string; hasOwnProperty(): Outside; valueOf(): Outside
  static keys(): string[]
  static values<T>(source: Record<string, T>): T[]
  static entries<T>(source: Record<string, T>): [string, T][]
  static fromEntries<T>(entries: Iterable<[string, T]>): Record<string, T>
  static assign<T, U>(target: T, ...sources: U[]): T & U
  static freeze<T>(source: T): T
  static create<T>(prototype: T): T
}

declare class String extends Outside {
  $element: string; $index: string
  split(): string[]; trim(): string; slice(): string; replace(pattern, by: (match: string) => string): string
  startsWith(): Outside; endsWith(): Outside; match(): Outside; toLowerCase(): string; toUpperCase(): string
}

declare class Array<T> extends Outside {
  $element: T; $index: T
  static from<T, U>(items: Iterable<T>, map: (item: T) => U): U[]
  static from<T>(items: Iterable<T>): T[]
  static of<T>(...items: T[]): T[]
  at(): T; pop(): T; shift(): T; push(...items: T[]): Outside; unshift(...items: T[]): Outside
  slice(): T[]; splice(): T[]; concat(): T[]; reverse(): T[]; toReversed(): T[]; fill(): T[]; flat(): unknown[]
  join(): string; includes(): Outside; indexOf(): Outside
  values(): Generator<T>; keys(): Outside; entries(): Generator<[number, T]>
  sort(compare?: (a: T, b: T) => number): T[]
  toSorted(compare?: (a: T, b: T) => number): T[]
  filter(test: (item: T, index: number, all: T[]) => boolean): T[]
  find(test: (item: T, index: number) => boolean): T
  findLast(test: (item: T, index: number) => boolean): T
  findIndex(test: (item: T, index: number) => boolean): Outside
  findLastIndex(test: (item: T, index: number) => boolean): Outside
  some(test: (item: T, index: number) => boolean): Outside
  every(test: (item: T, index: number) => boolean): Outside
  forEach(visit: (item: T, index: number, all: T[]) => void): void
  map<U>(change: (item: T, index: number, all: T[]) => U): U[]
  flatMap<U>(change: (item: T, index: number) => U[]): U[]
  reduce<U>(step: (sum: U, item: T, index: number) => U, initial: U): U
  reduce(step: (sum: T, item: T, index: number) => T): T
  reduceRight<U>(step: (sum: U, item: T, index: number) => U, initial: U): U
}

declare class Set<T> extends Outside {
  $element: T
  constructor(items?: Iterable<T>)
  add(item: T): this; has(): Outside; delete(): Outside; clear(): void
  values(): Generator<T>; keys(): Generator<T>; forEach(visit: (item: T) => void): void
}

declare class Map<K, V> extends Outside {
  $element: [K, V]
  constructor(entries?: Iterable<[K, V]>)
  get(): V; set(key: K, value: V): this; has(): Outside; delete(): Outside; clear(): void
  keys(): Generator<K>; values(): Generator<V>; entries(): Generator<[K, V]>
  forEach(visit: (value: V, key: K) => void): void
}
declare class WeakMap<K, V> extends Map<K, V> {}
declare class WeakRef<T> { constructor(target: T); deref(): T }
declare class Proxy { constructor() }

declare class Promise<T> extends Outside {
  $awaited: T
  constructor(run: (resolve: Outside, reject: Outside) => void)
  static resolve<T>(value: T): Promise<T>
  static all<T>(values: Iterable<Promise<T>>): Promise<T[]>
  static race<T>(values: Iterable<Promise<T>>): Promise<T>
  then<U>(next: (value: T) => U): Promise<U>
  catch(recover: (error: unknown) => unknown): Promise<T>
  finally(): Promise<T>
}
declare function structuredClone<T>(value: T): T
declare class JSON { static parse(): unknown; static stringify(): string }

interface StateSetter<T> extends Outside { (change: (previous: T) => T): void }
type FC<P> = (props: P) => Outside; type FunctionComponent<P> = FC<P>; type PropsWithChildren<P> = P
interface RefObject<T> { current: T }
type MutableRefObject<T> = RefObject<T>
interface Context<T> extends Outside { $value: T }
declare class Component<P, S> extends Outside { props: P; state: S; setState(change: (state: S, props: P) => S): void }
declare class PureComponent<P, S> extends Component<P, S> {}
declare function createContext<T>(initial: T): Context<T>
declare function useContext<T>(context: Context<T>): T
declare function createRef<T>(): RefObject<T>
declare function useRef<T>(initial: T): RefObject<T>
declare function useState<T>(initial: T | (() => T)): [T, StateSetter<T>]
declare function useMemo<T>(make: () => T): T
declare function useCallback<T>(callback: T): T
declare function memo<T>(component: T): T
declare function forwardRef<R, P>(render: (props: P, ref: RefObject<R>) => Outside): FC<P>

interface CountedRows<T> { rows: T[]; count: Outside }
declare class Model extends Outside {
  scope(): this; unscoped(): this; build(): this
  findByPk(): Promise<this>; findOne(): Promise<this>; create(): Promise<this>; save(): Promise<this>; reload(): Promise<this>
  findAll(): Promise<this[]>; bulkCreate(): Promise<this[]>; findOrCreate(): Promise<[this, Outside]>
  findAndCountAll(): Promise<CountedRows<this>>
}

interface StoreApi<T> extends Outside { (): T; <U>(select: (state: T) => U): U; getState(): T }
declare function create<T>(make: (set: Outside, get: () => T) => T): StoreApi<T>
declare function create<T>(): (make: (set: Outside, get: () => T) => T) => StoreApi<T>
declare function createStore<T>(make: (set: Outside, get: () => T) => T): StoreApi<T>
`
