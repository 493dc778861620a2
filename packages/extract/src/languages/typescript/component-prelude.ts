/**
 * The signatures of Vue, Pinia and Svelte through which a repository's own types pass. A template reads a ref without
 * `.value`, so a ref has its value's members too. React has a `Ref` as well, hence `current`. `$current` is what
 * Svelte's `$store` gives.
 */
export const componentPrelude = `
interface Ref<T> extends T, Outside { value: T; current: T }
type ComputedRef<T> = Ref<T>; type ShallowRef<T> = Ref<T>; type WritableComputedRef<T> = Ref<T>
type PropType<T> = () => T
declare function ref<T>(value: T): Ref<T>
declare function shallowRef<T>(value: T): Ref<T>
declare function computed<T>(get: () => T): Ref<T>
declare function reactive<T>(value: T): T
declare function toRefs<T>(value: T): T
declare function storeToRefs<T>(store: T): T
declare function defineComponent<T>(options: T): T
declare function defineProps<T>(): T
declare function withDefaults<T>(props: T, defaults: unknown): T
declare function defineStore<T>(id: string, setup: T | (() => T)): () => T

interface SvelteStore<T> extends Outside { $current: T; subscribe(run: (value: T) => void): Outside }
declare function writable<T>(value: T): SvelteStore<T>
declare function readable<T>(value: T): SvelteStore<T>
declare const $state: { <T>(value: T): T; raw<T>(value: T): T; snapshot<T>(value: T): T } & Outside
declare const $derived: { <T>(value: T): T; by<T>(get: () => T): T }
`
