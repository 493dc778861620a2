/**
 * The signatures through which a repository's own types pass. `__value` is what `?` gives and `__pointee` what `*`
 * gives; names that end in `_` stand for built-in types. `Outside` is declared nowhere, and so is external.
 */
export const prelude = `
trait Clone { fn clone(&self) -> Self; fn to_owned(&self) -> Self; }
trait Default { fn default() -> Self; }
trait PartialEq { fn eq(&self) -> bool; }
trait Ord { fn cmp(&self) -> Outside; fn max(self) -> Self; fn min(self) -> Self; }
trait Future { type Output; fn poll(self) -> Poll<Self::Output>; }
trait Deref { type Target; fn deref(&self) -> Self::Target; }
trait DerefMut: Deref { fn deref_mut(&self) -> Self::Target; }
trait AsRef<T> { fn as_ref(&self) -> T; }
trait AsMut<T> { fn as_mut(&self) -> T; }
trait Borrow<T> { fn borrow(&self) -> T; }
trait Into<T> { fn into(self) -> T; }
trait TryInto<T> { fn try_into(self) -> Result<T, Outside>; }
trait From<T> { fn from(value: T) -> Self; }
trait ToString { fn to_string(&self) -> String; }
trait Send {} trait Sync {} trait Sized {} trait Unpin {} trait Copy: Clone {}
trait IntoIterator { type Item; fn into_iter(self) -> impl Iterator<Item = Self::Item>; }

trait Iterator {
  type Item;
  ${each('next next_back last nth peek min max', '(self) -> Option<Self::Item>')}
  ${each('into_iter rev skip take step_by chain cloned copied peekable fuse cycle by_ref clone', '(self) -> impl Iterator<Item = Self::Item>')}
  ${each('filter take_while skip_while inspect', '(self, f: fn(Self::Item)) -> impl Iterator<Item = Self::Item>')}
  ${each('find rfind min_by_key max_by_key', '(self, f: fn(Self::Item)) -> Option<Self::Item>')}
  ${each('min_by max_by reduce', '(self, f: fn(Self::Item, Self::Item)) -> Option<Self::Item>')}
  ${each('any all position for_each try_for_each', '(self, f: fn(Self::Item)) -> Outside')}
  ${each('filter_map map_while', '<B>(self, f: fn(Self::Item) -> Option<B>) -> impl Iterator<Item = B>')}
  ${each('count sum len', '(self) -> Outside')}
  fn map<B>(self, f: fn(Self::Item) -> B) -> impl Iterator<Item = B>;
  fn find_map<B>(self, f: fn(Self::Item) -> Option<B>) -> Option<B>;
  fn flat_map<B>(self, f: fn(Self::Item) -> impl IntoIterator<Item = B>) -> impl Iterator<Item = B>;
  fn flatten(self) -> impl Iterator<Item = _>;
  fn enumerate(self) -> impl Iterator<Item = (usize, Self::Item)>;
  fn zip<B>(self, other: impl IntoIterator<Item = B>) -> impl Iterator<Item = (Self::Item, B)>;
  fn fold<B>(self, initial: B, f: fn(B, Self::Item) -> B) -> B;
  fn partition(self, f: fn(Self::Item)) -> (Vec<Self::Item>, Vec<Self::Item>);
  fn collect<B = Vec<Self::Item>>(self) -> B;
}
type DoubleEndedIterator<Item> = impl Iterator<Item = Item>; type ExactSizeIterator<Item> = impl Iterator<Item = Item>;
type Iter<T> = impl Iterator<Item = T>; type IterMut<T> = Iter<T>; type IntoIter<T> = Iter<T>; type Drain<T> = Iter<T>;
type Peekable<I> = I; type Rev<I> = I; type Cloned<I> = I;
fn once<T>(item: T) -> Iter<T>;

enum Option<T> { Some(T), None }
use Option::{None, Some};
impl<T> Option<T> {
  type Item = T; const __value: T;
  ${each('unwrap expect unwrap_or unwrap_or_else unwrap_or_default unwrap_unchecked insert get_or_insert get_or_insert_with', '(self) -> T')}
  ${each('as_ref as_mut as_deref as_deref_mut as_pin_mut take replace cloned copied clone or or_else xor', '(self) -> Self')}
  ${each('is_some is_none', '(self) -> bool')}
  ${each('ok_or ok_or_else context with_context', '(self) -> Result<T, _>')}
  ${each('iter iter_mut into_iter', '(self) -> Iter<T>')}
  ${each('filter inspect', '(self, f: fn(T)) -> Self')}
  ${each('is_some_and is_none_or', '(self, f: fn(T)) -> bool')}
  ${each('map_or map_or_else', '<U>(self, default: _, f: fn(T) -> U) -> U')}
  fn map<U>(self, f: fn(T) -> U) -> Option<U>;
  fn and_then<U>(self, f: fn(T) -> U) -> U;
  fn flatten(self) -> T;
}
enum Result<T, E> { Ok(T), Err(E) }
use Result::{Err, Ok};
impl<T, E> Result<T, E> {
  type Item = T; const __value: T;
  ${each('unwrap expect unwrap_or unwrap_or_default', '(self) -> T')}
  ${each('unwrap_err expect_err', '(self) -> E')}
  ${each('as_ref as_mut clone context with_context', '(self) -> Self')}
  ${each('is_ok is_err', '(self) -> bool')}
  ${each('or_else inspect_err', '(self, f: fn(E)) -> Self')}
  fn ok(self) -> Option<T>;
  fn err(self) -> Option<E>;
  fn unwrap_or_else(self, f: fn(E)) -> T;
  fn map<U>(self, f: fn(T) -> U) -> Result<U, E>;
  fn map_err<F>(self, f: fn(E) -> F) -> Result<T, F>;
  fn and_then<U>(self, f: fn(T) -> U) -> U;
}
enum Poll<T> { Ready(T), Pending }
impl<T> Poll<T> { const __value: T; fn map<U>(self, f: fn(T) -> U) -> Poll<U>; }

${['Box', 'Arc', 'Rc', 'Pin', 'ManuallyDrop', 'AssertUnwindSafe', 'Cow'].map(pointer).join('\n')}
${['MutexGuard', 'RwLockReadGuard', 'RwLockWriteGuard', 'Ref', 'RefMut'].map((name) => `struct ${name}<T>; impl<T> ${name}<T> { type Target = T; const __pointee: T; }`).join('\n')}
impl<T> Box<T> { fn pin(value: T) -> Pin<Box<T>>; fn leak(this: Self) -> T; fn into_raw(this: Self) -> Pointer_<T>; fn from_raw(raw: Pointer_<T>) -> Self; }
${['Arc', 'Rc'].map((name) => `impl<T> ${name}<T> { fn downgrade(this: Self) -> Weak<T>; fn into_raw(this: Self) -> Pointer_<T>; fn from_raw(raw: Pointer_<T>) -> Self; }`).join('\n')}
impl<T> Pin<T> { fn new_unchecked(value: T) -> Self; ${each('as_mut as_ref', '(self) -> Self')} ${each('get_mut get_ref get_unchecked_mut', '(self) -> T')} fn set(self); }
struct Weak<T>; impl<T> Weak<T> { fn upgrade(self) -> Option<Arc<T>>; fn clone(self) -> Self; }
struct Pointer_<T>;
impl<T> Pointer_<T> { const __pointee: T; ${each('as_ref as_mut', '(self) -> Option<T>')} ${each('add sub offset', '(self) -> Self')} fn read(self) -> T; fn cast<U>(self) -> Pointer_<U>; }
struct NonNull<T>;
impl<T> NonNull<T> {
  ${each('as_ref as_mut', '(self) -> T')} fn as_ptr(self) -> Pointer_<T>; fn cast<U>(self) -> NonNull<U>;
  fn new(raw: Pointer_<T>) -> Option<Self>; fn new_unchecked(raw: Pointer_<T>) -> Self; fn from(value: T) -> Self;
}
struct Mutex<T>; impl<T> Mutex<T> { fn new(value: T) -> Self; ${each('lock try_lock get_mut', '(self) -> Locked_<T>')} }
struct RwLock<T>; impl<T> RwLock<T> { fn new(value: T) -> Self; ${each('read write try_read try_write get_mut', '(self) -> Locked_<T>')} }
struct Locked_<T>;
impl<T> Locked_<T> { type Target = T; type Output = MutexGuard<T>; const __value: MutexGuard<T>; const Ok: (MutexGuard<T>,); ${each('unwrap expect unwrap_or_else', '(self) -> MutexGuard<T>')} }
struct RefCell<T>; impl<T> RefCell<T> { fn new(value: T) -> Self; ${each('borrow borrow_mut', '(self) -> Ref<T>')} ${each('get_mut into_inner take replace', '(self) -> T')} }
struct Cell<T>; impl<T> Cell<T> { fn new(value: T) -> Self; ${each('get take replace into_inner', '(self) -> T')} fn set(self); }
struct UnsafeCell<T>; impl<T> UnsafeCell<T> { fn new(value: T) -> Self; fn get(self) -> Pointer_<T>; ${each('get_mut into_inner', '(self) -> T')} }
struct OnceLock<T>; impl<T> OnceLock<T> { fn get(self) -> Option<T>; fn get_or_init(self) -> T; }
struct LazyLock<T>; impl<T> LazyLock<T> { type Target = T; }
type OnceCell<T> = OnceLock<T>; type Lazy<T> = LazyLock<T>;
struct LocalKey<T>; impl<T> LocalKey<T> { fn with<R>(self, f: fn(T) -> R) -> R; fn try_with<R>(self, f: fn(T) -> R) -> Result<R, Outside>; }
fn take<T>(place: T) -> T; fn replace<T>(place: T) -> T; fn drop();

struct Slice_<T>;
impl<T> Slice_<T> {
  type Item = T; type Output = T;
  ${each('iter iter_mut into_iter drain', '(self) -> Iter<T>')}
  ${each('get get_mut first last first_mut last_mut pop pop_front pop_back front back front_mut back_mut peek', '(self) -> Option<T>')}
  ${each('remove swap_remove get_unchecked get_unchecked_mut', '(self) -> T')}
  ${each('clone to_vec to_owned as_slice as_mut_slice as_ref split_off into_boxed_slice', '(self) -> Self')}
  ${each('chunks windows', '(self) -> Iter<Self>')}
  ${each('retain retain_mut sort_by_key sort_unstable_by_key binary_search_by binary_search_by_key', '(self, f: fn(T))')}
  ${each('sort_by sort_unstable_by dedup_by', '(self, f: fn(T, T))')}
  ${each('len is_empty contains push push_back insert extend clear join', '(self) -> Outside')}
  ${each('new with_capacity', '() -> Self')}
  fn split_first(self) -> Option<(T, Self)>;
}
${['Vec', 'VecDeque', 'HashSet', 'BTreeSet', 'BinaryHeap', 'LinkedList', 'IndexSet'].map((name) => `type ${name}<T> = Slice_<T>;`).join(' ')}
struct HashMap<K, V>;
impl<K, V> HashMap<K, V> {
  type Item = (K, V); type Output = V;
  ${each('iter iter_mut into_iter drain range', '(self) -> Iter<(K, V)>')}
  ${each('get get_mut remove insert', '(self) -> Option<V>')}
  ${each('values values_mut into_values', '(self) -> Iter<V>')}
  ${each('keys into_keys', '(self) -> Iter<K>')}
  fn entry(self) -> Entry<K, V>; fn retain(self, f: fn(K, V)); fn clone(self) -> Self; fn new() -> Self;
}
type BTreeMap<K, V> = HashMap<K, V>; type IndexMap<K, V> = HashMap<K, V>;
struct Entry<K, V>; impl<K, V> Entry<K, V> { ${each('or_insert or_insert_with or_default', '(self) -> V')} }
`

/** Declares several functions with one signature. */
function each(names: string, signature: string): string {
  return names
    .split(' ')
    .map((name) => `fn ${name}${signature};`)
    .join(' ')
}

function pointer(name: string): string {
  return `struct ${name}<T>${name === 'AssertUnwindSafe' ? '(T)' : ''}; impl<T> ${name}<T> { type Target = T; const __pointee: T; fn new(value: T) -> Self; fn clone(&self) -> Self; ${name === 'Pin' ? '' : each('as_ref as_mut', '(&self) -> T')} fn into_inner(this: Self) -> T; }`
}
