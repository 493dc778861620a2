/**
 * The signatures through which a repository's own types pass, and the hierarchy that overloads are chosen by. Names
 * with `$` stand for primitives and arrays; a primitive extends the one that it widens to. `Outside` is declared
 * nowhere, and so is external.
 */
export const prelude = `
class Object {
  String toString(); boolean equals(Object other); int hashCode(); Class<Object> getClass(); Outside clone();
  void wait(); void notify(); void notifyAll(); void finalize();
}
class $boolean {} class $double {} class $float extends $double {} class $long extends $float {}
class $int extends $long {} class $char extends $int {} class $short extends $int {} class $byte extends $short {}
int $arithmetic(int a, int b); long $arithmetic(long a, long b); double $arithmetic(double a, double b);
String $arithmetic(String a, Object b);
final class $Array<T> { T $element; int length; Iterator<T> iterator(); $Array<T> clone(); }
interface Serializable {} interface Cloneable {}
interface Comparable<T> { int compareTo(T other); }
interface AutoCloseable { void close(); } interface Closeable extends AutoCloseable {} interface Flushable { void flush(); }
class Number implements Serializable { int intValue(); long longValue(); double doubleValue(); float floatValue(); short shortValue(); byte byteValue(); }
final class Integer extends Number implements Comparable<Integer> { int MAX_VALUE, MIN_VALUE; Integer valueOf(); int parseInt(); }
final class Long extends Number implements Comparable<Long> { long MAX_VALUE, MIN_VALUE; Long valueOf(); long parseLong(); }
final class Double extends Number implements Comparable<Double> { double NaN, MAX_VALUE; Double valueOf(); double parseDouble(); }
final class Float extends Number implements Comparable<Float> { Float valueOf(); float parseFloat(); }
final class Short extends Number { Short valueOf(); } final class Byte extends Number { Byte valueOf(); }
class BigInteger extends Number {} class BigDecimal extends Number {}
class AtomicInteger extends Number { int get(); } class AtomicLong extends Number { long get(); } class AtomicBoolean { boolean get(); }
final class Boolean implements Serializable { Boolean TRUE, FALSE; Boolean valueOf(); boolean booleanValue(); boolean parseBoolean(); }
final class Character implements Serializable { Character valueOf(); char charValue(); }
interface CharSequence { int length(); char charAt(); boolean isEmpty(); }
interface Appendable { Appendable append(); }
final class String implements CharSequence, Comparable<String>, Serializable {
  String substring(); String trim(); String strip(); String replace(); String replaceAll(); String toLowerCase(); String toUpperCase();
  String format(); String formatted(); String valueOf(); String join(); String concat(); String intern(); String repeat();
  String[] split(); byte[] getBytes(); char[] toCharArray(); int indexOf(); int lastIndexOf();
  boolean startsWith(); boolean endsWith(); boolean contains(); boolean matches(); boolean equalsIgnoreCase();
}
final class StringBuilder implements CharSequence, Appendable { StringBuilder append(); String substring(); }
class Enum<E> implements Comparable<E>, Serializable { String name(); int ordinal(); E[] values(); E valueOf(String name); Class<E> getDeclaringClass(); }

class Throwable implements Serializable { String getMessage(); Throwable getCause(); }
class Exception extends Throwable {} class Error extends Throwable {} class RuntimeException extends Exception {}
class IOException extends Exception {} class SQLException extends Exception {} class InterruptedException extends Exception {}
class IllegalArgumentException extends RuntimeException {} class IllegalStateException extends RuntimeException {}
class NumberFormatException extends IllegalArgumentException {} class EOFException extends IOException {}
class InputStream implements Closeable { int read(); } class OutputStream implements Closeable, Flushable { void write(); }
class Reader implements Closeable { int read(); } class Writer implements Closeable, Flushable, Appendable { void write(); }
class StringReader extends Reader {} class InputStreamReader extends Reader {} class BufferedReader extends Reader { String readLine(); }
class StringWriter extends Writer {} class OutputStreamWriter extends Writer {} class PrintWriter extends Writer {}
class FileInputStream extends InputStream {} class ByteArrayInputStream extends InputStream {}
class FileOutputStream extends OutputStream {} class ByteArrayOutputStream extends OutputStream {}
class File { String getName(); String getPath(); String getAbsolutePath(); }

interface Type { String getTypeName(); }
interface ParameterizedType extends Type { Type getRawType(); Type getOwnerType(); Type[] getActualTypeArguments(); }
interface GenericArrayType extends Type { Type getGenericComponentType(); }
interface WildcardType extends Type { Type[] getUpperBounds(); Type[] getLowerBounds(); }
interface TypeVariable<D> extends Type { Type[] getBounds(); }
interface AnnotatedElement { <A> A getAnnotation(Class<A> type); <A> A getDeclaredAnnotation(Class<A> type); <A> A[] getAnnotationsByType(Class<A> type); }
class AccessibleObject implements AnnotatedElement { String getName(); Class<?> getDeclaringClass(); int getModifiers(); }
class Executable extends AccessibleObject { Class<?>[] getParameterTypes(); Type[] getGenericParameterTypes(); Parameter[] getParameters(); }
class Parameter implements AnnotatedElement { String getName(); Class<?> getType(); }
class Field extends AccessibleObject { Class<?> getType(); Type getGenericType(); Object get(); }
class Method extends Executable { Class<?> getReturnType(); Type getGenericReturnType(); Object invoke(); }
class Constructor<T> extends Executable { T newInstance(); }
final class Class<T> implements Type, AnnotatedElement, Serializable {
  String getName(); String getSimpleName(); String getCanonicalName(); Class<?> forName(); T newInstance(); T cast(); T[] getEnumConstants();
  Class<?> getSuperclass(); Class<?> getComponentType(); Class<?> getEnclosingClass(); Class<?> getDeclaringClass(); Class<?>[] getInterfaces();
  Type getGenericSuperclass(); Type[] getGenericInterfaces(); Constructor<T> getConstructor(); Constructor<T> getDeclaredConstructor();
  Field getDeclaredField(); Field[] getDeclaredFields(); Method getMethod(); Method getDeclaredMethod(); Method[] getMethods(); Method[] getDeclaredMethods();
}

interface Runnable { void run(); } interface Callable<V> { V call(); } interface Supplier<T> { T get(); }
interface Consumer<T> { void accept(T t); } interface BiConsumer<T, U> { void accept(T t, U u); }
interface Function<T, R> { R apply(T t); } interface BiFunction<T, U, R> { R apply(T t, U u); }
interface UnaryOperator<T> extends Function<T, T> {} interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Predicate<T> { boolean test(T t); } interface BiPredicate<T, U> { boolean test(T t, U u); }
interface Comparator<T> { int compare(T a, T b); }

interface Iterator<E> { E next(); boolean hasNext(); void remove(); } interface ListIterator<E> extends Iterator<E> { E previous(); }
interface Enumeration<E> { E nextElement(); }
interface Iterable<E> { Iterator<E> iterator(); void forEach(Consumer<E> action); }
interface Collection<E> extends Iterable<E> {
  int size(); boolean isEmpty(); boolean contains(Object item); boolean add(E item); boolean addAll(); boolean remove(Object item); void clear();
  boolean removeIf(Predicate<E> test); Stream<E> stream(); Stream<E> parallelStream(); <T> T[] toArray(T[] into);
}
interface Deque<E> extends Queue<E> { E pop(); E getFirst(); E getLast(); E peekFirst(); E peekLast(); E pollFirst(); E pollLast(); E removeFirst(); E removeLast(); }
interface Queue<E> extends Collection<E> { E poll(); E peek(); E element(); E remove(); E take(); }
interface List<E> extends Collection<E> {
  E get(int index); E set(int index, E item); E remove(int index); E getFirst(); E getLast(); int indexOf(); List<E> subList();
  ListIterator<E> listIterator(); void sort(Comparator<E> order); <T> List<T> of(T... items); <T> List<T> copyOf(Collection<T> items);
}
interface Set<E> extends Collection<E> { <T> Set<T> of(T... items); <T> Set<T> copyOf(Collection<T> items); }
interface SortedSet<E> extends Set<E> { E first(); E last(); }
${inheritors('List', 'E', 'Collection<E>', 'ArrayList AbstractList CopyOnWriteArrayList Vector ImmutableList')}
${inheritors('Set', 'E', 'Collection<E>', 'HashSet LinkedHashSet AbstractSet EnumSet CopyOnWriteArraySet ImmutableSet')}
${inheritors('SortedSet', 'E', 'Collection<E>', 'TreeSet NavigableSet')}
${inheritors('Deque', 'E', 'Collection<E>', 'ArrayDeque BlockingDeque ConcurrentLinkedDeque')}
${inheritors('Queue', 'E', 'Collection<E>', 'PriorityQueue BlockingQueue LinkedBlockingQueue ConcurrentLinkedQueue')}
class LinkedList<E> implements List<E>, Deque<E> {} class Stack<E> implements List<E>, Deque<E> {}
interface Entry<K, V> { K getKey(); V getValue(); V setValue(V value); }
interface Map<K, V> {
  interface Entry<K, V> { K getKey(); V getValue(); V setValue(V value); }
  int size(); boolean isEmpty(); boolean containsKey(); void putAll(); void clear();
  V get(Object key); V getOrDefault(); V put(K key, V value); V putIfAbsent(); V remove(Object key);
  V computeIfAbsent(K key, Function<K, V> make); V compute(K key, BiFunction<K, V, V> make); V computeIfPresent(K key, BiFunction<K, V, V> make);
  V merge(K key, V value, BinaryOperator<V> join); void forEach(BiConsumer<K, V> action);
  Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet();
}
${inheritors('Map', 'K, V', 'Map<K, V>', 'HashMap LinkedHashMap TreeMap SortedMap NavigableMap AbstractMap EnumMap WeakHashMap')}
${inheritors('Map', 'K, V', 'Map<K, V>', 'IdentityHashMap ConcurrentMap ConcurrentHashMap Hashtable ImmutableMap')}
class Properties implements Map<Object, Object> { String getProperty(); Set<String> stringPropertyNames(); }
final class Optional<T> {
  T get(); T orElse(T other); T orElseGet(Supplier<T> other); T orElseThrow(); boolean isPresent(); void ifPresent(Consumer<T> action);
  void ifPresentOrElse(Consumer<T> action, Runnable otherwise); Optional<T> filter(Predicate<T> test); Optional<T> or(); Stream<T> stream();
  <U> Optional<U> map(Function<T, U> change); <U> Optional<U> flatMap(Function<T, Optional<U>> change);
  <U> Optional<U> of(U value); <U> Optional<U> ofNullable(U value);
}
interface Stream<T> {
  Stream<T> filter(Predicate<T> test); Stream<T> peek(Consumer<T> action); Stream<T> sorted(Comparator<T> order);
  Stream<T> distinct(); Stream<T> limit(); Stream<T> skip(); List<T> toList(); Iterator<T> iterator(); List<T> collect();
  <R> Stream<R> map(Function<T, R> change); <R> Stream<R> flatMap(Function<T, Stream<R>> change); <R> Stream<R> of(R... items);
  Outside mapToInt(Function<T, Object> change); Outside mapToLong(Function<T, Object> change); Outside mapToDouble(Function<T, Object> change);
  void forEach(Consumer<T> action); boolean anyMatch(Predicate<T> test); boolean allMatch(Predicate<T> test); boolean noneMatch(Predicate<T> test);
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> order); Optional<T> max(Comparator<T> order); Optional<T> reduce(BinaryOperator<T> join);
}
class Reference<T> { T get(); T getAndSet(); }
${inheritors('Reference', 'T', 'T', 'WeakReference SoftReference AtomicReference ThreadLocal Future')}
class CompletableFuture<T> extends Future<T> {
  T join(); <U> CompletableFuture<U> thenApply(Function<T, U> next); Outside thenAccept(Consumer<T> next);
  <U> CompletableFuture<U> thenCompose(Function<T, CompletableFuture<U>> next);
}
class Objects { <T> T requireNonNull(T value); <T> T requireNonNullElse(T value, T other); }
class Preconditions { <T> T checkNotNull(T value); }
class Arrays { <T> List<T> asList(T... items); <T> Stream<T> stream(T[] items); <T> T[] copyOf(T[] items); }
class Collections {
  <T> List<T> singletonList(T item); <T> Set<T> singleton(T item); <T> List<T> emptyList(); <T> Set<T> emptySet(); <K, V> Map<K, V> emptyMap();
  <T> T unmodifiableList(T items); <T> T unmodifiableSet(T items); <T> T unmodifiableMap(T items); <T> T unmodifiableCollection(T items);
  <T> void sort(List<T> items, Comparator<T> order);
}
`

function inheritors(base: string, parameters: string, source: string, names: string): string {
  const declaration = (name: string): string =>
    `class ${name}<${parameters}> extends ${base}<${parameters}> { ${name}(${source} source) {} }`
  return names.split(' ').map(declaration).join('\n')
}
